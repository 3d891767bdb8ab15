import { outcomeOf, type Command } from '../../core/edits/command';
import type { Action, Patch } from '../../core/edits/edit';
import type { Made, Outcome } from '../../core/edits/outcome';
import { segmentsOver, type SegmentRef } from '../../core/edits/runs';
import { located } from '../../core/edits/selection';
import { pairKind } from '../../core/marks/marks';
import { isAnswered } from '../../core/marks/proof';
import { phraseOf, Refusal } from '../../core/messages/refusal';
import { isName, teachesName } from '../../core/spans/names';
import type { LongPair } from '../../core/spans/pairs';
import { addressOf, type Address } from '../../core/text/address';
import { OPENING } from '../../core/text/book';
import { languageOf } from '../../formats/write/writer';
import { bookSettings, type BookSettings } from '../../rpc/schemas';
import { BookStore } from '../library/books';
import { isSqliteError } from '../library/sqlite';
import { OutOfDate, type Press } from '../library/journal';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';
import { Document, type Saved } from './document';
import type { Opened, Unsaved } from './events';
import { Scheduler } from './scheduler';
import { Suggester } from './suggester';
import { Tallies } from './tallies';
import { Variants } from './variants';
import { Views, type Watcher } from './views';

export interface Surroundings {
  punctuator(id: string | null): Promise<Punctuator>;
  threshold(): number;
  failed(error: unknown): void;
  /** Called when no window shows the book, and it has nothing left to do or to save. */
  idle(): void;
}

/** What became of a command. One that is `unsaved` is kept, and tried again before any later one. */
export type Result =
  Pick<Made, 'cursor' | 'moved'> | Exclude<Outcome, Made> | { readonly unsaved: true };

/** Accepting what was offered tells the model nothing new about its neighbours. */
const TELLS_NOTHING_NEW: readonly Action[] = [
  'accept',
  'acceptSentence',
  'acceptPassage',
  'acceptAbove',
  'comment',
  'emend',
  'correct',
  'keep',
  'adopt',
  'dismiss',
];

const nameOf = ({ from, to, opener }: LongPair): string => `${from} ${to} ${opener.placed.mark}`;

/** A book with the model at work on it. It takes changes one at a time, from however many windows. */
export class OpenBook {
  views!: Views;
  tallies!: Tallies;
  variants!: Variants;
  scheduler!: Promise<Scheduler>;
  private started: Scheduler | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  private waiting: { command: Command; token: string | null }[] = [];
  private unsaved: Unsaved = null;
  private closed = false;

  constructor(
    public document: Document,
    private readonly surroundings: Surroundings,
  ) {
    this.layOut();
  }

  private layOut(): void {
    this.views = new Views(
      () => this.document.state,
      (segment) => this.variants.dress(segment),
    );
    this.variants = new Variants(
      () => this.document,
      () => this.views.redraw(),
    );
    this.tallies = new Tallies(this.views, () => this.document.state, this.surroundings.threshold);
    this.restart();
  }

  /** Starts the suggestions over, as a new model or new settings require. */
  restart(): void {
    this.started?.stop();
    this.started = undefined;
    const { document, views, surroundings } = this;
    const host = {
      get chunks() {
        return views.chunks;
      },
      get inView() {
        return views.inView;
      },
      stretchOf: views.stretchOf.bind(views),
      suggested: (segments: readonly SegmentRef[]) => this.show(segments, false),
      failed: surroundings.failed,
    };
    const starting = (this.scheduler = surroundings
      .punctuator(document.record.settings.model)
      .then((punctuator) => {
        const scheduler = new Scheduler(host, new Suggester(document, punctuator));
        if (this.scheduler === starting) this.started = scheduler;
        else scheduler.stop();
        return scheduler;
      }));
    starting
      .then(async (scheduler) => {
        await scheduler.suggester.ready;
        if (this.started === scheduler) document.recount();
      })
      .catch((error: unknown) => this.scheduler === starting && surroundings.failed(error));
  }

  /** A window that joins is told of the book, and of every change from then on. */
  join(watcher: Watcher): Opened {
    const { document, views, unsaved } = this;
    const { id, title, settings, cursor } = new BookStore(document.db).record(document.id);
    const { state } = document;
    const prose =
      state.blocks.find(({ passages }) => passages[0]!.kind !== 'heading') ?? state.blocks[0]!;
    const opened = {
      ...{ id, title, settings, chunks: views.chunks, unsaved },
      language: languageOf(state.blocks.slice(0, OPENING).flatMap(({ passages }) => passages)),
      files: document.files.map(({ name, format, encoding, lines }) => ({
        name,
        format,
        encoding,
        lines,
      })),
      cursor: cursor !== null && state.locate(cursor) ? cursor : addressOf(prose.passages[0]!, 0),
    };
    views.join(watcher);
    watcher({ kind: 'opened', opened });
    this.tallies.renew();
    this.collate();
    return opened;
  }

  leave(watcher: Watcher): void {
    this.views.leave(watcher);
    this.restIfIdle();
  }

  /** The addresses are of the chunks that a window wants, the most important first. */
  watch(watcher: Watcher, addresses: readonly Address[]): void {
    const added = this.views.hold(watcher, addresses);
    this.started?.add([], added);
  }

  /** The text is drawn first. */
  private collate(): void {
    setImmediate(() => this.closed || this.variants.renew().catch(this.surroundings.failed));
  }

  private show(segments: readonly SegmentRef[], edited: boolean): void {
    this.views.mark(segments, edited);
    this.tallies.renew(segments.map(({ key }) => this.views.chunkAt(key)));
  }

  /** Runs some work once all that was asked for earlier is done. Nothing else changes the book meanwhile. */
  inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    this.queued++;
    const turn = this.queue.then(() => {
      if (!this.document.journal.isCurrent) this.reread();
      return work();
    });
    this.queue = turn.catch(() => undefined).then(() => (this.queued--, this.restIfIdle()));
    return turn;
  }

  /** Another process has changed the book. */
  private reread(): void {
    const { watchers } = this.views;
    this.document = new Document(this.document.db, this.document.id);
    this.tallies.stop();
    this.layOut();
    for (const watcher of watchers) this.join(watcher);
  }

  /** Makes a change, and tells the model and the windows of it. Only in a turn. */
  private change<T extends { saved: Saved | undefined } | undefined>(make: () => T): T {
    const earlier = this.document.state;
    const made = make();
    if (!made?.saved) return made;
    const { state, regrouped, reaches, changed, edit } = made.saved;
    const { views, started } = this;
    const regroupedChunks = regrouped ? views.regroup(regrouped) : [];
    const touched = segmentsOver(state, reaches);
    const named = started?.suggester.edited(made.saved, touched) ?? [];
    const same = new Set(
      [...changed.before, ...(regrouped?.after ?? [])].flatMap(({ proofs }) => proofs),
    );
    this.show(
      touched.filter(({ block, cut }) => !same.has(block.proofs[cut.passage]!)),
      true,
    );
    this.tallies.renew(regroupedChunks);

    // A dismissed variant changes no proof, and yet it must leave the page.
    const spans = edit.spans.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    if (edit.editorial ?? spans.some((span) => span.state === 'rejected' && !isName(span)))
      views.redraw();
    if (edit.editorial ?? regrouped) this.collate();

    if (!started) return made;
    const isAccepted =
      TELLS_NOTHING_NEW.includes(edit.action) &&
      edit.gaps.every(({ after }) => after) &&
      !spans.some(teachesName);
    if (!isAccepted)
      started.corrected([...touched.map(({ key }) => views.chunkAt(key)), ...regroupedChunks]);
    started.add(named.map((key) => views.chunkAt(key)));
    // A quotation of several paragraphs bears on all the text between its ends.
    if (started.suggester.isReady && (regrouped ?? edit.gaps.some(holdsPairs))) {
      const [before, after] = [earlier.pairs.long, state.pairs.long];
      const [old, now] = [new Set(before.map(nameOf)), new Set(after.map(nameOf))];
      const differing = [...before, ...after].filter(
        (pair) => !old.has(nameOf(pair)) || !now.has(nameOf(pair)),
      );
      started.add(differing.flatMap((pair) => views.over(pair)));
    }
    return made;
  }

  /** Saves a patch as one step of undo. Only in a turn. */
  apply(patch: Patch, press?: Press): void {
    this.change(() => ({ saved: this.document.apply(patch, press) }));
  }

  private async carryOut(command: Command, token: string | null): Promise<Result> {
    if (token && this.document.journal.hasTaken(token)) return {};
    if (command.type === 'accept' && command.scope !== 'gap') {
      // What the model has yet to answer is waited for, and nobody has read it.
      const { block, proof, gap } = located(this.document.state, command.at);
      const { reach, runs, proofs } = this.document.state.blocks[block]!;
      if (!isAnswered(proof, Math.max(gap, 1))) command = { ...command, seen: null };
      const stretch = command.scope === 'passage' ? reach : { from: command.at, to: command.at };
      if (
        !runs.every(({ cuts }) => cuts.every(({ passage, to }) => isAnswered(proofs[passage]!, to)))
      )
        await (await this.scheduler).reach(this.views.over(stretch));
    }
    const outcome = outcomeOf(this.document.state, command);
    if (!('action' in outcome)) return outcome;
    const cursor = outcome.cursor ?? ('at' in command ? command.at : undefined);
    this.apply(outcome, { token, cursor });
    return { cursor: outcome.cursor, moved: outcome.moved };
  }

  /** Carries out the commands that wait, oldest first, as far as the library will take them. */
  private async flush(asked?: Command): Promise<Result> {
    let [result, unsaved]: [Result, Unsaved] = [{}, null];
    try {
      for (let next; (next = this.waiting[0]); this.waiting.shift()) {
        result = await this.carryOut(next.command, next.token);
        // The window that sent an earlier command is no longer waiting for its result.
        if (next.command !== asked && ('objection' in result || 'obstacles' in result))
          this.surroundings.failed(
            new Refusal(
              '{0}: an unsaved edit was not made, because it clashes with an earlier one',
              this.document.record.title,
            ),
          );
      }
    } catch (error) {
      if (!(error instanceof OutOfDate || isSqliteError(error)))
        throw (this.waiting.shift(), error);
      [result, unsaved] = [
        { unsaved: true },
        { count: this.waiting.length, cause: phraseOf(error) },
      ];
    } finally {
      if (this.unsaved ?? unsaved) this.views.tell({ kind: 'unsaved', unsaved });
      this.unsaved = unsaved;
    }
    return result;
  }

  /** A command that is sent again with its `token`, as after a crash, is carried out once. */
  command(command: Command, token: string | null = null): Promise<Result> {
    return this.inTurn(() => (this.waiting.push({ command, token }), this.flush(command)));
  }

  /** Tries the unsaved commands again, or gives them up. */
  retry(discarding: boolean): Promise<Result> {
    return this.inTurn(() => (discarding && (this.waiting = []), this.flush()));
  }

  /** Where the undo or the redo happened, or null at the end of the history. */
  travel(way: 'undo' | 'redo'): Promise<Address | null | { readonly unsaved: true }> {
    return this.inTurn(async () => {
      const result = await this.flush();
      return 'unsaved' in result
        ? result
        : (this.change(() => this.document.travel(way))?.address ?? null);
    });
  }

  configure(change: Partial<BookSettings>): Promise<void> {
    return this.inTurn(() => {
      const before = this.document.record.settings;
      const settings = bookSettings.parse({ ...before, ...change });
      this.document.configure(settings);
      this.views.tell({ kind: 'configured', settings });
      const { quotes, scanOffset } = settings;
      if (JSON.stringify({ ...before, quotes, scanOffset }) !== JSON.stringify(settings))
        this.restart();
    });
  }

  /**
   * Resolves once every gap has its suggestion. With `current`, they are those that the source, the
   * decisions, the settings and the model give, whatever was on a screen before. Only in a turn.
   */
  async settle(current: boolean, progress: Progress = unwatched): Promise<void> {
    for (let settled = false, passes = 0; !settled; passes++) {
      const [scheduler, { chunks }] = [await this.scheduler, this.views];
      settled = true;
      for (const [at, chunk] of chunks.entries()) {
        if (!current) await scheduler.reach([chunk]);
        else if (!(await scheduler.refresh(chunk, true))) settled = false;
        await progress(passes > 0 ? 1 : (at + 1) / chunks.length);
      }
      if (this.closed) throw new Refusal('cancelled');
      settled &&= this.started === scheduler;
    }
  }

  /** For work that would leave them behind. */
  refuseIfUnsaved(): void {
    if (this.unsaved)
      throw new Refusal(
        '{0}: some edits are not saved; retry or discard them first',
        this.document.record.title,
      );
  }

  private restIfIdle(): void {
    if (this.views.watchers.length + this.queued + this.waiting.length === 0)
      this.surroundings.idle();
  }

  close(): void {
    this.closed = true;
    this.tallies.stop();
    this.started?.stop();
    this.started = undefined;
    this.scheduler = this.scheduler.then((scheduler) => (scheduler.stop(), scheduler));
    this.scheduler.catch(() => undefined);
  }
}

const holdsPairs = ({ before, after }: Saved['edit']['gaps'][number]): boolean =>
  [before, after].some((half) =>
    [...(half?.marks ?? []), ...(half?.answered?.marks ?? [])].some(({ mark }) => pairKind(mark)),
  );
