import { setImmediate } from 'node:timers/promises';
import { findingsOf } from '../../core/decode/adjustments';
import type { Request } from '../../core/decode/request';
import type { Terms } from '../../core/decode/terms';
import type { BookState, Step } from '../../core/edits/book-state';
import { refsOf, segmentAt, segmentsBetween, type SegmentRef } from '../../core/edits/runs';
import type { Given } from '../../core/marks/givens';
import type { Suggestion } from '../../core/marks/proof';
import { withAnswers, type SegmentSuggestion } from '../../core/marks/suggestion';
import type { Address, Stretch } from '../../core/text/address';
import { sha256 } from '../files';
import { StoredAnswers } from '../library/answers';
import type { Punctuator } from '../models/punctuator';
import type { Testifier } from '../references/testimony';
import { Driver } from '../suggesting/driver';
import type { Pack } from '../suggesting/packs';
import type { Document } from './document';
import { BookUsage } from './usage';

/** The engine answers other calls at least this often while it reads a book's decisions. */
const SLICE_MS = 8;

/** What a segment's suggestion was made from, and a hash of it. */
interface Stamp {
  /** A hash of the network's question, and of what is given in the segment. */
  readonly basis: string;
  /** The `changes` of the book's usage. */
  readonly usage: number;
  readonly digest: string;
}

const digestOf = ({ chances, marks, names }: Suggestion): string =>
  sha256(new Uint8Array(chances.buffer), JSON.stringify([[...marks], names]));

const spelt = ({ stop, pairs, marks, decided, partnered, within, stopAt, barred }: Given): string =>
  stop[0]! +
  pairs[0]! +
  Number(decided) +
  (barred?.join('') ?? '') +
  (marks.length > 0 || within ? JSON.stringify([marks, within, partnered, stopAt]) : '');

/** Runs the driver on whichever part of an open book is asked for, and keeps track of what is up to date. */
export class Suggester {
  /** Resolves once every decision of the book has been read. */
  readonly ready: Promise<void>;
  private readonly driver: Driver;
  private readonly usage: BookUsage;
  /** Of the suggestions that the book shows, by segment. Null while one is being made. */
  private readonly stamps = new Map<Address, Stamp | null>();
  /** The steps that came while the decisions were being read. */
  private backlog: Step[] | undefined = [];
  private stopped = false;

  constructor(
    private readonly document: Document,
    readonly punctuator: Punctuator,
    testifier: Testifier | undefined,
  ) {
    const { db, id, state, record } = document;
    const cache = new StoredAnswers(db, id);
    const isFinal = (address: Address): boolean => document.state.volumes.isFinal(address);
    this.driver = new Driver(punctuator, record.settings, {
      fold: state.fold,
      cache,
      testifier,
      isFinal,
    });
    this.usage = new BookUsage(state, punctuator.network.manifest.window);
    this.ready = this.readDecisions(state, record.settings.existing === 'redo');
  }

  get isReady(): boolean {
    return !this.backlog;
  }

  private async readDecisions({ blocks }: BookState, redo: boolean): Promise<void> {
    let until = 0;
    for (const block of blocks) {
      if (performance.now() > until) {
        await setImmediate();
        until = performance.now() + SLICE_MS;
      }
      if (this.stopped) return;
      block.pairs(redo);
      this.usage.teaching.replace([], block.proofs);
    }
    for (const step of this.backlog!) this.usage.update(step);
    this.backlog = undefined;
  }

  /** `touched` are the step's own segments. It returns the keys of others that the step bears on. */
  update(step: Step, touched: readonly SegmentRef[]): Address[] {
    if (this.backlog?.push(step)) return [];
    const named = this.usage.update(step);
    const gone = step.relaid?.before.flatMap((block) => refsOf(block, 0)) ?? [];
    for (const { key } of [...gone, ...touched]) this.stamps.delete(key);
    for (const key of named) this.stamps.delete(key);
    return named;
  }

  private packFor(keys: readonly Address[]): Pack {
    const { state } = this.document;
    return this.driver.pack(
      keys.map((key): Request => {
        const { at, block, cut } = segmentAt(state, key);
        const { pairs } = state.pairs.in(at, cut.passage);
        return this.driver.requests.of(block.proofs[cut.passage]!, cut, pairs);
      }),
    );
  }

  /** Each name that the scholar has decided, weighed as its confirmations less its rejections. */
  async taughtNames(): Promise<Terms> {
    await this.ready;
    return this.usage.teaching.names;
  }

  /** What would be suggested in a segment if the scholar's work elsewhere had taught nothing. Only once it is ready. */
  async untaught(key: Address): Promise<Suggestion> {
    const keys = this.usage.packOf(key);
    const [pack, nth, usage] = [this.packFor(keys), keys.indexOf(key), this.usage.of(key)];
    const [scores] = await this.driver.read([pack]);
    const alone = usage && { ...usage, teaching: undefined };
    return this.driver.decode(pack.requests[nth]!, scores![nth]!, alone);
  }

  /** Has the network read the segments that begin in a stretch, so that `refresh` finds its answers cached. */
  async readAhead(stretch: Stretch<Address>): Promise<void> {
    if (this.stopped || !this.isReady) return;
    const segments = segmentsBetween(this.document.state, stretch);
    const packs = new Set(segments.map(({ key }) => this.usage.packOf(key)));
    await this.driver.answers(Array.from(packs, (keys) => this.packFor(keys)));
  }

  /** The segments that begin in a stretch, each with its request and its place in its pack. */
  private asked(stretch: Stretch<Address>) {
    const packs = new Map<readonly Address[], { pack: Pack; basis: string }>();
    return segmentsBetween(this.document.state, stretch).map(({ key }) => {
      const keys = this.usage.packOf(key);
      if (!packs.has(keys)) {
        const pack = this.packFor(keys);
        packs.set(keys, { pack, basis: this.driver.basisOf(pack) });
      }
      const [{ pack, basis }, nth] = [packs.get(keys)!, keys.indexOf(key)];
      const request = pack.requests[nth]!;
      const given = request.givens.map(spelt).join('') + JSON.stringify(request.titleLines);
      return { key, pack, nth, request, basis: sha256(basis, given) };
    });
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
    const { stamps, usage, driver } = this;
    const due = this.asked(stretch)
      .map((one) => {
        const stamp = stamps.get(one.key);
        return { ...one, shown: stamp?.basis === one.basis ? stamp : undefined };
      })
      .filter(({ shown }) => !shown || (current && shown.usage !== usage.changes));
    for (const { key } of due) stamps.set(key, null);
    const packs = [...new Set(due.map(({ pack }) => pack))];
    const read = await driver.read(packs);
    if (this.stopped) return { changed: [], overtaken: true };

    const stillWanted = due
      .filter(({ key }) => stamps.get(key) === null)
      .map((one) => ({ ...one, scores: read[packs.indexOf(one.pack)]![one.nth]! }));
    for (const { key, request, scores, shown } of stillWanted)
      if (!shown) usage.record(key, findingsOf(request, scores));
    const answers = new Map<Address, Suggestion>();
    for (const { key, request, scores, basis, shown } of stillWanted) {
      const suggestion = driver.decode(request, scores, usage.of(key));
      const digest = digestOf(suggestion);
      stamps.set(key, { basis, usage: usage.changes, digest });
      if (digest !== shown?.digest) answers.set(key, suggestion);
    }
    return { changed: this.show(answers), overtaken: stillWanted.length < due.length };
  }

  private show(suggestions: ReadonlyMap<Address, Suggestion>): SegmentRef[] {
    const { document } = this;
    const { state } = document;
    const byBlock = new Map<number, SegmentSuggestion[][]>();
    for (const [key, suggestion] of suggestions) {
      const { at, cut } = segmentAt(state, key);
      if (!byBlock.has(at)) byBlock.set(at, []);
      (byBlock.get(at)![cut.passage] ??= []).push([cut, suggestion]);
    }
    if (byBlock.size === 0) return [];
    document.state = state.withBlocks(
      Array.from(byBlock, ([at, answers]) => {
        const block = state.blocks[at]!;
        const answered = block.proofs.map((proof, index) =>
          answers[index] ? withAnswers(proof, answers[index]) : proof,
        );
        return [at, block.with(answered)] as const;
      }),
    );
    return Array.from(suggestions.keys(), (key) => segmentAt(document.state, key));
  }

  stop(): void {
    this.stopped = true;
  }
}
