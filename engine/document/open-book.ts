import type { BookState, Step } from '../../core/edits/book-state';
import { outcomeOf, type Command } from '../../core/edits/command';
import { located } from '../../core/edits/selection';
import { withSpending } from '../../core/edits/spending';
import { isAnswered } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import type { Address } from '../../core/text/address';
import { bookSettings, type BookSettings, type Preferences } from '../../rpc/schemas';
import type { Jobs } from '../jobs/jobs';
import { BookStore } from '../library/books';
import type { Press } from '../library/journal';
import { Document, type Saved } from './document';
import { openedOf, type Opened } from './events';
import { Evidence, type ReferenceHost } from './evidence';
import { Suggestions, type ModelHost } from './suggestions';
import { Tallies } from './tallies';
import { Turns, type CommandResult, type Sent } from './turns';
import { Variants } from './variants';
import { Views, type Watcher } from './views';

export interface Host extends ModelHost {
  readonly jobs: Jobs;
  readonly references: ReferenceHost;
  preferences(): Pick<Preferences, 'threshold' | 'reading'>;
  /** Called when no window shows the book, and it has nothing left to do or to save. */
  idle(): void;
}

/** A book with all that is derived from it. It takes changes from however many windows. */
export class OpenBook {
  views!: Views;
  evidence!: Evidence;
  suggestions!: Suggestions;
  variants!: Variants;
  tallies!: Tallies;
  readonly turns: Turns;

  constructor(
    public document: Document,
    private readonly host: Host,
  ) {
    this.turns = new Turns({
      title: () => this.document.record.title,
      catchUp: () => this.catchUp(),
      carryOut: (sent) => this.carryOut(sent),
      unsavedChanged: (unsaved) => this.views.tell({ kind: 'unsaved', unsaved }),
      failed: host.failed,
      rested: () => this.restIfIdle(),
    });
    this.derive();
  }

  private derive(): void {
    const { document, host } = this;
    const state = (): BookState => document.state;
    const views = (this.views = new Views(state, (segment) => this.variants.addedTo(segment)));
    const tallies = (this.tallies = new Tallies(views, state, host.preferences));
    this.variants = new Variants(document, host, () => views.redraw());
    this.evidence = new Evidence(document, host.references);
    const testifier = () => this.evidence.testifier;
    this.suggestions = new Suggestions(document, views, host, testifier, (segments) => {
      views.mark(segments, false);
      tallies.renew(segments.map(({ key }) => views.chunkAt(key)));
    });
  }

  /** The references have changed, or what stands for this book among them. */
  consultAnew(): void {
    // In a turn, since a key may be waiting for the model.
    const renew = (): void => {
      const old = this.evidence;
      this.evidence = new Evidence(this.document, this.host.references);
      if (old.exists || this.evidence.exists) this.suggestions.restart();
    };
    this.turns.take(renew).catch(this.host.failed);
  }

  private update(step: Step | undefined): void {
    const { views, suggestions, variants, tallies } = this;
    if (step) for (const derived of [views, suggestions, variants, tallies]) derived.update(step);
  }

  private save(patch: Saved, press?: Press): void {
    const { document, tallies } = this;
    const { gaps } = withSpending(document.state, patch, tallies.budget);
    this.update(document.apply({ ...patch, gaps }, press));
  }

  /** Another process may have changed the book, or restored a backup. */
  private catchUp(): void {
    const { db, journal, record } = this.document;
    if (journal.isCurrent) return;
    if (!new BookStore(db).has(record))
      throw new Refusal('{0}: a backup without this book was restored', record.title);
    const { watchers } = this.views;
    this.document = new Document(db, record.id);
    this.close();
    this.derive();
    for (const watcher of watchers) this.join(watcher);
  }

  /** A window that joins is told of the book, and of every change from then on. */
  join(watcher: Watcher): Opened {
    const opened = openedOf(this.document, this.views.chunks, this.turns.unsaved);
    this.views.join(watcher);
    watcher({ kind: 'opened', opened });
    this.tallies.renew();
    this.variants.renewSoon();
    return opened;
  }

  leave(watcher: Watcher): void {
    this.views.leave(watcher);
    this.restIfIdle();
  }

  /** The addresses are of the chunks that a window wants, the most important first. */
  watch(watcher: Watcher, addresses: readonly Address[]): void {
    this.suggestions.seen(this.views.hold(watcher, addresses));
  }

  /** Saves the patch that is made of the book, as one step of undo. */
  apply<P extends Saved>(
    make: (state: BookState) => P | Promise<P>,
    { despiteFinal = false } = {},
  ): Promise<P> {
    return this.turns.changing(async () => {
      const patch = await make(this.document.state);
      if (despiteFinal) await this.document.despiteFinal(() => this.save(patch));
      else this.save(patch);
      return patch;
    });
  }

  /** What the model has yet to answer is waited for, and nobody can have read it. */
  private async onceAnswered(command: Command & { type: 'accept' }): Promise<Command> {
    const { block, proof, gap } = located(this.document.state, command.at);
    const { reach, runs, proofs } = this.document.state.blocks[block]!;
    const isShown = isAnswered(proof, Math.max(gap, 1));
    const stretch = command.scope === 'passage' ? reach : { from: command.at, to: command.at };
    if (
      !runs.every(({ cuts }) => cuts.every(({ passage, to }) => isAnswered(proofs[passage]!, to)))
    )
      await this.suggestions.reach(this.views.over(stretch));
    return isShown ? command : { ...command, seen: null };
  }

  private async carryOut({ command: sent, token }: Sent): Promise<CommandResult> {
    if (token && this.document.journal.hasTaken(token)) return {};
    const waits = sent.type === 'accept' && sent.scope !== 'gap';
    const command = waits ? await this.onceAnswered(sent) : sent;
    const outcome = outcomeOf(this.document.state, command);
    if (!('action' in outcome)) return outcome;
    const cursor = outcome.cursor ?? ('at' in command ? command.at : undefined);
    this.save(outcome, { token, cursor });
    return { cursor: outcome.cursor, moved: outcome.moved };
  }

  /** Where the undo or the redo happened, or null at the end of the history. */
  travel(way: 'undo' | 'redo'): Promise<Address | null | { readonly unsaved: true }> {
    return this.turns.take(async () => {
      const result = await this.turns.flush();
      if ('unsaved' in result) return result;
      const { step, address = null } = this.document.travel(way) ?? {};
      this.update(step);
      return address;
    });
  }

  configure(change: Partial<BookSettings>): Promise<void> {
    return this.turns.take(() => {
      const before = this.document.record.settings;
      // Another process may have changed the others.
      const stored = new BookStore(this.document.db).record(this.document.id).settings;
      const settings = bookSettings.parse({ ...stored, ...change });
      this.document.configure(settings);
      this.views.tell({ kind: 'configured', settings });
      const { quotes, scanOffset } = settings;
      if (JSON.stringify({ ...before, quotes, scanOffset }) !== JSON.stringify(settings))
        this.suggestions.restart();
    });
  }

  private restIfIdle(): void {
    if (this.views.watchers.length === 0 && this.turns.isIdle) this.host.idle();
  }

  close(): void {
    for (const derived of [this.suggestions, this.variants, this.tallies]) derived.stop();
  }
}
