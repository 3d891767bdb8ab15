import { addressOf } from '../../core/text/address';
import type { Stretch } from '../../core/spans/span';
import type { Place } from '../../core/text/book';
import type { Patch } from '../../core/edits/edit';
import { messageOf } from '../../core/messages/refusal';
import type { Proof } from '../../core/marks/proof';
import type { BookSettings } from '../../rpc/schemas';
import type { Opened, Outcome } from '../../engine/api';
import { app } from '../shell/app.svelte';
import { engine, type WindowEvent } from '../shell/engine';
import { View } from './view.svelte';

export type Panel =
  | 'outline'
  | 'search'
  | 'remarks'
  | 'history'
  | 'compare'
  | 'style'
  | 'scan'
  | 'analysis'
  | 'legend';

const REMEMBER_MS = 300;

/** What was still unsaved in each book when the scholar left it. */
const leftUnsaved: Record<number, EditorState['unsaved']> = {};

/** The open book as the window has it. A decision shows only once the engine has it on disk. */
export class EditorState {
  leaves = $state.raw<View>(undefined!);
  settings = $state.raw<BookSettings>(undefined!);
  cursor = $state.raw<Place>(undefined!);
  /** The other end of the selection, a gap of the cursor's sheet. */
  anchor = $state<number | null>(null);
  panel = $state<Panel | null>(null);
  reviewing = $state(false);
  /** Rises with each edit, for the lists that must then be read again. */
  edits = $state(0);
  /** Patches that could not be saved, oldest first, and why not. */
  unsaved = $state.raw<{ patches: readonly Patch[]; cause: string } | null>(null);

  readonly proof = $derived(this.leaves.proofAt(this.cursor.passage));
  readonly selection: Stretch = $derived({
    from: Math.min(this.anchor ?? Infinity, this.cursor.gap),
    to: Math.max(this.anchor ?? 0, this.cursor.gap),
  });

  private queue: Promise<unknown> = Promise.resolve();
  private remembering: ReturnType<typeof setTimeout> | undefined;

  constructor(opened: Opened) {
    this.queue = app.attempt(() => this.layOut(opened));
    this.unsaved = leftUnsaved[opened.id] ?? null;
  }

  async leave(): Promise<void> {
    const { id } = this;
    void this.remember().catch(() => undefined);
    await this.queue;
    leftUnsaved[id] = this.unsaved;
    await engine.closeBook(id).catch(() => undefined);
  }

  get id(): number {
    return this.leaves.opened.id;
  }

  /** Keys are taken in turn, so each acts on what the one before it left. */
  act(step: (proof: Proof, gap: number) => unknown, evenUnloaded = false): Promise<unknown> {
    return (this.queue = this.queue.then(() =>
      app.attempt(
        async () => (this.proof || evenUnloaded) && (await step(this.proof!, this.cursor.gap)),
      ),
    ));
  }

  private async layOut(opened: Opened): Promise<void> {
    [this.leaves, this.settings, this.cursor, this.anchor] = [
      new View(opened, () => void this.reopen()),
      opened.settings,
      opened.cursor,
      null,
    ];
    await this.leaves.hold([this.leaves.leafOf(opened.cursor.passage)]);
  }

  /** After the engine has restarted. What it could not save is tried again. */
  private reopen(): Promise<unknown> {
    return this.act(async () => {
      await this.remember();
      await this.layOut(await engine.openBook(this.id));
      await this.save();
    }, true);
  }

  readonly hear = (event: WindowEvent): void => {
    if (event.kind === 'connected') void this.reopen();
    else if (event.kind === 'marked' || event.kind === 'tallied') this.leaves.hear(event);
  };

  async remember(): Promise<void> {
    clearTimeout(this.remembering);
    if (this.proof)
      await engine.noteCursor(this.id, addressOf(this.proof.passage, this.cursor.gap));
  }

  /** With `extending`, the selection grows to the place, if that is on the same sheet. */
  async moveTo(place: Place, extending = false): Promise<void> {
    if (extending && place.passage !== this.cursor.passage) return;
    const [from, to] = [this.leaves.leafOf(this.cursor.passage), this.leaves.leafOf(place.passage)];
    if (from !== to || !this.leaves.loaded.has(to)) await this.leaves.hold([to, from]);
    [this.anchor, this.cursor] = [extending ? (this.anchor ?? this.cursor.gap) : null, place];
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => void this.remember().catch(() => undefined), REMEMBER_MS);
  }

  /** Goes to a place from a list, with the `length` units before it selected. */
  goTo(place: Place, length = 0): Promise<unknown> {
    return this.act(async () => {
      await this.moveTo({ ...place });
      if (length > 0) this.anchor = Math.max(place.gap - length, 0);
    }, true);
  }

  async show({ markings, opened, place }: Outcome): Promise<void> {
    if (opened) await this.layOut(opened);
    else this.leaves.mark(markings);
    this.edits++;
    if (place) await this.moveTo(place);
  }

  /** Whether it is now saved. If not it is kept, and tried again before any later one. */
  rule(patch: Patch): Promise<boolean> {
    return this.save([...(this.unsaved?.patches ?? []), patch]);
  }

  async save(patches = this.unsaved?.patches ?? []): Promise<boolean> {
    for (const [at, patch] of patches.entries()) {
      try {
        if (patch.action === 'divide') await this.remember();
        await this.show(await engine.rule(this.id, patch));
      } catch (error) {
        this.unsaved = { patches: patches.slice(at), cause: messageOf(error) };
        return false;
      }
    }
    this.unsaved = null;
    return true;
  }

  async configure(change: Partial<BookSettings>): Promise<void> {
    const before = this.settings;
    this.settings = { ...before, ...change };
    if (!(await app.attempt(() => engine.configureBook(this.id, this.settings).then(() => true))))
      this.settings = before;
  }
}
