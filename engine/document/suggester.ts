import { setImmediate } from 'node:timers/promises';
import type { Scores } from '../../core/decode/suggest';
import { LONGEST_TITLE, MARKED } from '../../core/decode/titles';
import type { BookState } from '../../core/edits/book-state';
import { refsOf, segmentsBetween, segmentsOver, type SegmentRef } from '../../core/edits/runs';
import type { Suggestion } from '../../core/marks/proof';
import { withAnswer, withoutLinedTitles } from '../../core/marks/suggestion';
import { END, type Address, type Stretch } from '../../core/text/address';
import { sha256 } from '../files';
import { packed, StoredScores, unpacked, type Stamp, type Stamped } from '../library/suggestions';
import type { Circumstances, Punctuator } from '../models/punctuator';
import type { Document, Saved } from './document';
import { BookLessons } from './lessons';
import { asker, type Asked } from './request';
import { BookUsage } from './usage';

/** The engine answers other calls at least this often while it reads a book's decisions. */
const SLICE_MS = 8;

/** What a segment's suggestion was made from, and a hash of it. */
interface Shown extends Stamp {
  /** The `changes` of the book's usage. */
  readonly usage: number;
  readonly digest: string;
}

const digestOf = ({ chances, marks, names }: Suggestion): string =>
  sha256(new Uint8Array(chances.buffer), JSON.stringify([[...marks], names]));

/** Makes one model's suggestions for a book, under its present settings. */
export class Suggester {
  /** Empty unless suggestions follow the book. */
  readonly lessons: BookLessons;
  /** Resolves once every decision of the book has been read. */
  readonly ready: Promise<void>;
  isReady = false;
  private readonly follows: boolean;
  private readonly ask;
  private readonly stored: StoredScores;
  /** Absent unless suggestions follow the book. */
  private readonly usage: BookUsage | undefined;
  private readonly circumstances: Circumstances;
  /** Of the suggestions that the book shows, by segment. Null while one is being made. */
  private readonly stamps = new Map<Address, Shown | null>();
  private stopped = false;

  constructor(
    private readonly document: Document,
    readonly punctuator: Punctuator,
  ) {
    const { settings } = document.record;
    this.follows = settings.follows && punctuator.network.can('bookCounts');
    this.lessons = new BookLessons(punctuator.vocabulary);
    this.ask = asker(punctuator, settings);
    this.stored = new StoredScores(document.db, document.id);
    this.circumstances = { stops: settings.stops, editor: settings.editor };
    this.usage = settings.follows ? new BookUsage(punctuator.vocabulary.fold) : undefined;
    this.usage?.teach(document.state, document.state.spans.all);
    this.ready = this.readDecisions();
  }

  private async readDecisions(): Promise<void> {
    for (let from = 0 as Address; from < END && !this.stopped; await setImmediate()) {
      const { state, record } = this.document;
      const until = performance.now() + SLICE_MS;
      for (
        let at = state.blocksOver({ from, to: from })[0]!;
        from < END && performance.now() < until;
        at++
      ) {
        const block = state.blocks[at]!;
        block.pairs(record.settings.existing === 'redo');
        if (this.follows) for (const ref of refsOf(block, at)) this.lessons.learn(ref);
        from = state.blocks[at + 1]?.first ?? END;
      }
    }
    this.isReady = true;
  }

  /** Call it with every edit, and the segments that it touched. It returns others that it bears on. */
  edited({ state, regrouped, edit }: Saved, touched: readonly SegmentRef[]): Address[] {
    const gone = regrouped?.before.flatMap((block) => refsOf(block, 0).map(({ key }) => key));
    if (gone) this.usage?.regrouped(gone);
    for (const key of gone ?? []) {
      this.stamps.delete(key);
      this.lessons.forget(key);
    }
    for (const ref of touched) {
      this.stamps.delete(ref.key);
      if (this.follows) this.lessons.learn(ref);
    }
    const named =
      this.usage?.teach(
        state,
        edit.spans.flatMap(({ after }) => after ?? []),
        edit.spans.flatMap(({ before }) => before ?? []),
      ) ?? [];
    for (const key of named) this.stamps.delete(key);
    return named;
  }

  /** What the model would say of a segment if it had not learned from the book's confirmed gaps. */
  async unfollowed(state: BookState, ref: SegmentRef): Promise<Suggestion> {
    const { request } = this.ask(state, ref);
    const [scores] = await this.punctuator.read([request], this.circumstances);
    return this.punctuator.decode(request, scores!, this.usage?.of(state, ref.key));
  }

  /**
   * Gives the segments that begin in a stretch suggestions that agree with their decisions. With
   * `current`, they also take in all that is known of the rest. It returns those that changed, and
   * whether an edit overtook any. One call must end before the next begins.
   */
  async refresh(
    stretch: Stretch<Address>,
    current: boolean,
  ): Promise<{ changed: SegmentRef[]; overtaken: boolean }> {
    await this.ready;
    if (this.stopped) return { changed: [], overtaken: true };
    const { document, stamps, usage, punctuator } = this;
    const { stamp: lessons, changes, counts, bySegment } = this.lessons;
    const stands = (stamp: Stamp | null | undefined, basis: string): boolean =>
      stamp?.basis === basis && (!current || stamp.lessons === lessons);
    const all = segmentsBetween(document.state, stretch).map((ref) => {
      const [asked, shown] = [this.ask(document.state, ref), stamps.get(ref.key)];
      return { key: ref.key, ...asked, shown: stands(shown, asked.basis) ? shown! : undefined };
    });
    const isDue = ({ shown }: (typeof all)[number]): boolean =>
      !shown || (current && shown.usage !== (usage?.changes ?? 0));
    const due = all.filter(isDue).map((one) => {
      stamps.set(one.key, null);
      const kept = this.stored.find(one.key, one.basis);
      return { ...one, stamped: stands(kept, one.basis) ? kept : undefined };
    });

    const unread = due.filter(({ stamped }) => !stamped);
    const read = await punctuator.read(
      unread.map(({ request }) => request),
      { ...this.circumstances, counts: bySegment.size > 0 ? counts : undefined },
    );
    if (this.stopped) return { changed: [], overtaken: true };
    // The counts are read as the network runs, so a change meanwhile may have been half taken in.
    const taken = this.lessons.changes === changes ? lessons : 'mixed';
    const fresh = unread.map((one, at): [Address, Stamped] => [
      one.key,
      (one.stamped = { basis: one.basis, lessons: taken, ...packed(read[at]!) }),
    ]);
    if (fresh.length > 0) this.stored.keep(fresh);

    const standing = due
      .filter(({ key }) => stamps.get(key) === null)
      .map((one) => ({ ...one, scores: unpacked(one.stamped!) }));
    for (const one of standing) if (!one.shown) this.tell(one.key, one, one.scores);
    const answers = new Map<Address, Suggestion>();
    for (const { key, request, lines, scores, stamped, shown } of standing) {
      const decoded = punctuator.decode(request, scores, usage?.of(document.state, key));
      const suggestion = withoutLinedTitles(request.passage, decoded, lines);
      const [{ basis, lessons }, digest] = [stamped!, digestOf(suggestion)];
      stamps.set(key, { basis, lessons, usage: usage?.changes ?? 0, digest });
      if (digest !== shown?.digest) answers.set(key, suggestion);
    }
    return { changed: this.show(answers), overtaken: standing.length < due.length };
  }

  /** A wavy line marks a title as 《》 do. */
  private tell(key: Address, { request, lines }: Asked, scores: Scores): void {
    if (!this.usage) return;
    const own = this.punctuator.telling(request, scores);
    const lined = lines.map(({ from, to }) => ({
      word: own.keys.subarray(from, to),
      weight: MARKED,
    }));
    this.usage.tell(key, {
      ...own,
      titles: [...own.titles, ...lined.filter(({ word }) => word.length <= LONGEST_TITLE)],
    });
  }

  private show(answers: ReadonlyMap<Address, Suggestion>): SegmentRef[] {
    if (answers.size === 0) return [];
    const { document } = this;
    const stretches = Array.from(answers.keys(), (key) => ({ from: key, to: key }));
    const answered = (): SegmentRef[] =>
      segmentsOver(document.state, stretches).filter(({ key }) => answers.has(key));
    const proofs = new Map<number, SegmentRef['block']['proofs'][number][]>();
    for (const { key, at, block, cut } of answered()) {
      if (!proofs.has(at)) proofs.set(at, [...block.proofs]);
      proofs.get(at)![cut.passage] = withAnswer(
        proofs.get(at)![cut.passage]!,
        cut,
        answers.get(key)!,
      );
    }
    const { state } = document;
    document.state = state.withBlocks(
      Array.from(proofs, ([at, own]) => [at, state.blocks[at]!.with(own)] as const),
    );
    return answered();
  }

  stop(): void {
    this.stopped = true;
  }
}
