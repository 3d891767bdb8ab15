import { setImmediate } from 'node:timers/promises';
import type { BookState } from '../../core/edits/book-state';
import { refsOf, segmentsBetween, segmentsOver, type SegmentRef } from '../../core/edits/runs';
import type { Suggestion } from '../../core/marks/proof';
import { withAnswer, withoutLinedTitles } from '../../core/marks/suggestion';
import { END, type Address, type Stretch } from '../../core/text/address';
import { asStored, StoredSuggestions, type Stamp, type Stamped } from '../library/suggestions';
import type { Punctuator } from '../models/punctuator';
import type { Document, Saved } from './document';
import { BookLessons } from './lessons';
import { asker } from './request';

/** The engine answers other calls at least this often while it reads a book's decisions. */
const SLICE_MS = 8;

/** Makes one model's suggestions for a book, under its present settings. */
export class Suggester {
  /** Empty unless suggestions follow the book. */
  readonly lessons: BookLessons;
  /** Resolves once every decision of the book has been read. */
  readonly ready: Promise<void>;
  isReady = false;
  private readonly follows: boolean;
  private readonly ask;
  private readonly stored: StoredSuggestions;
  /** Of the suggestions that the book shows, by segment. Null while one is being made. */
  private readonly stamps = new Map<Address, Stamp | null>();
  private stopped = false;

  constructor(
    private readonly document: Document,
    readonly punctuator: Punctuator,
  ) {
    const { settings } = document.record;
    this.follows = settings.follows && punctuator.network.can('bookCounts');
    this.lessons = new BookLessons(punctuator.vocabulary);
    this.ask = asker(punctuator, settings);
    this.stored = new StoredSuggestions(document.db, document.id);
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

  /** Call it with every edit, and the segments that it touched. */
  edited({ regrouped }: Saved, touched: readonly SegmentRef[]): void {
    for (const { key } of regrouped?.before.flatMap((block) => refsOf(block, 0)) ?? []) {
      this.stamps.delete(key);
      this.lessons.forget(key);
    }
    for (const ref of touched) {
      this.stamps.delete(ref.key);
      if (this.follows) this.lessons.learn(ref);
    }
  }

  /** What the model would say of a segment if it did not follow the book. */
  async unfollowed(state: BookState, ref: SegmentRef): Promise<Suggestion> {
    const { request } = this.ask(state, ref);
    return (
      await this.punctuator.suggest([request], { stops: this.document.record.settings.stops })
    )[0]!;
  }

  /**
   * Gives the segments that begin in a stretch suggestions that agree with their decisions. With
   * `current`, they also take in everything confirmed elsewhere. It returns those that changed, and
   * whether an edit overtook any. One call must end before the next begins.
   */
  async refresh(
    stretch: Stretch<Address>,
    current: boolean,
  ): Promise<{ changed: SegmentRef[]; overtaken: boolean }> {
    await this.ready;
    if (this.stopped) return { changed: [], overtaken: true };
    const { document, stamps } = this;
    const { stamp: lessons, changes, counts, bySegment } = this.lessons;
    const stands = (stamp: Stamp | null | undefined, basis: string): boolean =>
      stamp?.basis === basis && (!current || stamp.lessons === lessons);
    const answers = new Map<Address, Stamped>();
    const wanted = segmentsBetween(document.state, stretch).flatMap((ref) => {
      const asked = this.ask(document.state, ref);
      if (stands(stamps.get(ref.key), asked.basis)) return [];
      stamps.set(ref.key, null);
      const kept = this.stored.find(ref.key, asked.basis);
      if (!stands(kept, asked.basis)) return { key: ref.key, ...asked };
      answers.set(ref.key, kept!);
      return [];
    });

    const suggestions = await this.punctuator.suggest(
      wanted.map(({ request }) => request),
      { stops: document.record.settings.stops, counts: bySegment.size > 0 ? counts : undefined },
    );
    if (this.stopped) return { changed: [], overtaken: true };
    const fresh = wanted.map(({ key, request, basis, lines }, at): [Address, Stamped] => [
      key,
      {
        basis,
        // The counts are read as the network runs, so a change meanwhile may have been half taken in.
        lessons: this.lessons.changes === changes ? lessons : 'mixed',
        suggestion: asStored(withoutLinedTitles(request.passage, suggestions[at]!, lines)),
      },
    ]);
    if (fresh.length > 0) this.stored.keep(fresh);
    for (const [key, stamped] of fresh) answers.set(key, stamped);
    const standing = [...answers].filter(([key]) => stamps.get(key) === null);
    return { changed: this.show(new Map(standing)), overtaken: standing.length < answers.size };
  }

  private show(answers: ReadonlyMap<Address, Stamped>): SegmentRef[] {
    if (answers.size === 0) return [];
    const { document } = this;
    const stretches = Array.from(answers.keys(), (key) => ({ from: key, to: key }));
    const answered = (): SegmentRef[] =>
      segmentsOver(document.state, stretches).filter(({ key }) => answers.has(key));
    const proofs = new Map<number, SegmentRef['block']['proofs'][number][]>();
    for (const { key, at, block, cut } of answered()) {
      const { suggestion, ...stamp } = answers.get(key)!;
      if (!proofs.has(at)) proofs.set(at, [...block.proofs]);
      proofs.get(at)![cut.passage] = withAnswer(proofs.get(at)![cut.passage]!, cut, suggestion);
      this.stamps.set(key, stamp);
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
