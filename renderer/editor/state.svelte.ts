import pLimit from 'p-limit';
import type { Command } from '../../core/edits/command';
import type { Made, Objection, Obstacle } from '../../core/edits/outcome';
import { excerpt, spell } from '../../core/marks/excerpt';
import type { Mark } from '../../core/text/marks';
import { marksAt } from '../../core/marks/proof';
import { addressOn } from '../../core/structure/segments';
import type { Address, Stretch } from '../../core/text/address';
import type { Opened, Unsaved } from '../../engine/api';
import { Disconnected } from '../../rpc/channel';
import type { BookSettings } from '../../rpc/schemas';
import { app } from '../shell/app.svelte';
import { engine, type WindowEvent } from '../shell/engine';
import { t, type Message } from '../shell/words';
import { Collating } from './collating.svelte';
import { MergeReview } from './merging/review.svelte';
import { Parallels } from './parallels/parallels.svelte';
import { Proofreading } from './proofreading/proofreading.svelte';
import { Repeats } from './review/repeats.svelte';
import { Review } from './review/review.svelte';
import type { Step } from './steps';
import { View, type Spot } from './view.svelte';

export type Panel =
  | 'outline'
  | 'search'
  | 'names'
  | 'remarks'
  | 'history'
  | 'compare'
  | 'merge'
  | 'variants'
  | 'parallels'
  | 'style'
  | 'scan'
  | 'analysis'
  | 'handIn'
  | 'legend';

const REMEMBER_MS = 300;

const OBJECTIONS: Record<Objection, Message> = {
  noPlaceForMark: 'That mark cannot stand here.',
  noPair: 'No pair has an end here.',
  noSelection: 'Select some text first, with Shift and an arrow key.',
  noPlaceForDivision: 'That cannot be done here.',
  acrossNote: 'A selection cannot run into a note or out of one.',
  wouldCross: 'That would cross another pair. Delete that one first, with Shift+X.',
  wouldChangeSpan:
    'That would change the characters of an underline, a comment or an emendation around it.',
  spanIsGone: 'It has been removed in another window.',
};

/** The open book as the window has it. A decision shows only once the engine has it on disk. */
export class EditorState {
  view = $state.raw<View>(undefined!);
  settings = $state.raw<BookSettings>(undefined!);
  unsaved = $state.raw<Unsaved>(null);
  cursor = $state<Address>(undefined!);
  /** The other end of the selection. Both are in one note, or both in the main text. */
  anchor = $state<Address | null>(null);
  /** Rises whenever the cursor is to be brought into view. */
  moves = $state(0);
  step = $state<Step>('punctuation');
  /** The text is shown as a finished book, and no key changes it. */
  inReadingView = $state(false);
  panel = $state<Panel | null>(null);
  reviewing = $state(false);
  /** Rises with each edit, for the lists that must then be read again. */
  edits = $state(0);
  /** A command that waits for leave to replace something. */
  asking = $state.raw<{ command: Command; obstacles: readonly Obstacle[] }>();
  /** The mark that was last moved to the cursor, which the next move takes on. */
  moving: Mark | null = null;
  /** This window is giving the book a new source, and goes to it in its own time. */
  revising = false;

  readonly collating = new Collating(this);
  readonly merging: MergeReview = new MergeReview(this);
  readonly parallels = new Parallels(this);
  readonly review: Review = new Review(this);
  readonly repeats = new Repeats(this);
  readonly proofreading: Proofreading = new Proofreading(this);
  readonly spot = $derived(this.view.spotAt(this.cursor));
  /** Whether suggested names are in view. No key acts on one that is not. */
  readonly naming = $derived(this.settings.names && this.step === 'names' && !this.inReadingView);
  readonly showsVariants = $derived(
    (this.step === 'collation' || this.panel === 'variants') && !this.inReadingView,
  );
  readonly selection: Stretch<Address> = $derived(
    this.anchor !== null && this.anchor < this.cursor
      ? { from: this.anchor, to: this.cursor }
      : { from: this.cursor, to: this.anchor ?? this.cursor },
  );
  readonly selected = $derived(
    this.selection.from < this.selection.to ? this.view.partsOf(this.selection) : [],
  );

  private readonly keys = pLimit(1);
  private remembering: ReturnType<typeof setTimeout> | undefined;

  constructor(opened: Opened) {
    this.cursor = opened.cursor;
    this.show(opened);
    void this.act(() => this.proofreading.begin());
  }

  get id(): number {
    return this.view.opened.id;
  }

  private show(opened: Opened): void {
    [this.view, this.settings, this.unsaved] = [new View(opened), opened.settings, opened.unsaved];
    this.edits++;
    void this.act(() => this.hold(this.cursor).then(() => this.keepToText()));
  }

  hear(event: WindowEvent): void {
    if (!('book' in event) || event.book !== this.id || event.kind === 'open') return;
    if (event.kind === 'opened') this.show(event.opened);
    else if (event.kind === 'configured') this.settings = event.settings;
    else if (event.kind === 'unsaved') this.unsaved = event.unsaved;
    else if (event.kind !== 'revised') this.view.hear(event);
    else if (!this.revising) app.go('book', event.to);
    if (event.kind === 'viewed' && event.splice) this.keepToText();
    // An engine that started anew has missed the moves made while it was down.
    if (event.kind === 'opened') this.rememberSoon();
    if (event.kind !== 'marked' || !event.edited) return;
    this.edits++;
    this.repeats.edited();
  }

  /** The cursor, or the other end of the selection, may have been on words that are gone. */
  private keepToText(): void {
    const { view, anchor } = this;
    const spot = view.spotAt(view.nearest(this.cursor));
    if (spot) this.cursor = addressOn(spot.segment, spot.gap);
    if (anchor !== null && view.nearest(anchor) !== anchor) this.anchor = null;
  }

  /** Keys are taken in turn, so each acts on what the one before it left. */
  act(step: () => unknown): Promise<unknown> {
    return this.keys(() => app.attempt(async () => step()));
  }

  /** For a key that needs the text at the cursor. */
  actAt(step: (spot: Spot) => unknown): Promise<unknown> {
    return this.act(async () => {
      if (!this.spot) await this.hold(this.cursor);
      return this.spot && step(this.spot);
    });
  }

  /** Resolves once every key has been dealt with. The screen is not left before. */
  async finish(): Promise<void> {
    do await this.keys(() => undefined);
    while (this.keys.pendingCount > 0);
    await this.remember().catch(() => undefined);
  }

  async remember(): Promise<void> {
    clearTimeout(this.remembering);
    await engine.noteCursor(this.id, this.cursor);
  }

  /** Holds the text at an address, at the cursor and between it and `anchor`. */
  async hold(address: Address, anchor: Address | null = null): Promise<void> {
    const { view } = this;
    const [first, last] = [address, anchor ?? address]
      .map((at) => view.indexOf(at))
      .sort((a, b) => a - b);
    const between = view.chunks.slice(first, last! + 1).map((chunk) => chunk.first);
    const answer = view.hold([address, ...between, this.cursor]);
    if (view.spotAt(address)) answer.catch(() => undefined);
    else await answer;
  }

  /** Puts the cursor at an address, and brings it into view. */
  async moveTo(address: Address, extending = false): Promise<void> {
    await this.place(address, extending);
    this.moves++;
  }

  /**
   * Puts the cursor at an address, and leaves the page still, as the pointer needs it. With
   * `extending`, the selection grows to the address, unless that is in or out of a note.
   */
  async place(address: Address, extending = false): Promise<void> {
    const [from, anchor] = [this.spot?.segment, extending ? (this.anchor ?? this.cursor) : null];
    await this.hold(address, anchor);
    const to = this.view.spotAt(address);
    const isNote = [from, to?.segment].some((segment) => segment?.passage.kind === 'note');
    if (!to || (extending && isNote && from?.key !== to.segment.key)) return;
    const cursor = addressOn(to.segment, to.gap);
    if (cursor !== address) await this.hold(cursor, anchor);
    [this.anchor, this.cursor, this.moving] = [anchor, cursor, null];
    this.rememberSoon();
  }

  private rememberSoon(): void {
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => void this.remember().catch(() => undefined), REMEMBER_MS);
  }

  /** Goes to a place from a list, with the text since `from` selected. */
  goTo(address: Address, from = address): Promise<unknown> {
    return this.act(async () => {
      await this.moveTo(from);
      if (from !== address) await this.moveTo(address, true);
    });
  }

  /** The selected text, with the marks inside it or without. */
  selectedText(marked = false): string {
    return this.selected
      .map(({ segment, from, to }, nth) =>
        marked
          ? (nth === 0 ? '' : segment.seam === null ? '\n' : '') +
            (nth > 0 && segment.seam === null ? spell(marksAt(segment, from)) : '') +
            excerpt(segment, from, to) +
            (nth < this.selected.length - 1 ? spell(marksAt(segment, to)) : '')
          : segment.passage.units.slice(from, to).join(''),
      )
      .join('');
  }

  /** Accepting a gap that is one side of a choice takes the reading that is shown, at both. */
  instead(command: Command): Command {
    return (
      (command.type === 'accept' && command.scope === 'gap' && this.review.taking(0)) || command
    );
  }

  /** Gives the engine a command. Undefined unless it is now saved; the scholar is then told why. */
  async send(command: Command): Promise<Pick<Made, 'cursor' | 'moved'> | undefined> {
    const token = crypto.getRandomValues(new Uint32Array(3)).join('-');
    const sent = () => engine.command(this.id, command, token);
    const result = await sent().catch((error: unknown) => {
      if (error instanceof Disconnected) return sent();
      throw error;
    });
    if ('objection' in result) app.say(t(OBJECTIONS[result.objection]));
    else if ('obstacles' in result) [this.asking, app.dialog] = [{ command, ...result }, 'replace'];
    else if (!('unsaved' in result)) return (this.repeats.noted(command, result.cursor), result);
    return undefined;
  }

  /** Long work starts after the keys before it, and later ones do not wait for it. */
  async start<T>(work: () => Promise<T>, title: Message): Promise<T | undefined> {
    await this.act(() => undefined);
    return app.attempt(work, title);
  }

  async configure(change: Partial<BookSettings>): Promise<void> {
    const before = this.settings;
    this.settings = { ...before, ...change };
    if (!(await app.attempt(() => engine.configureBook(this.id, change).then(() => true))))
      this.settings = before;
  }
}
