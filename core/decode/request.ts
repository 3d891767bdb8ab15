// What is given in one segment before the model is asked about it.
import { givensOf, type Existing, type Given } from '../marks/givens';
import { closeByStyle, isPunctuated, type Additions, type HouseStyle } from '../marks/house-style';
import { END_SORTS, isAmong } from '../marks/partial';
import { marksAt, type Proof } from '../marks/proof';
import { isName } from '../marks/names';
import { endsOf, type Pair } from '../marks/pairs';
import { sliced } from '../structure/cutting';
import { markingOf } from '../structure/segments';
import { addressOf, type Address, type Stretch } from '../text/address';
import type { Passage } from '../text/book';
import type { Fold } from '../text/folding';
import { wordsOf } from '../text/typed';
import { Terms } from './terms';

/** How much of its paragraph a segment is read with, on each side. */
const OVERLAP = 24;
const SHUT = { stop: 'settled', pairs: 'settled' } as const;

export interface Request {
  /** The address before the segment's first unit. */
  readonly key: Address;
  readonly passage: Passage;
  /** Its units, folded. */
  readonly keys: Int32Array;
  readonly givens: readonly Given[];
  /** For a segment of a longer paragraph, that paragraph's units on either side. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** The stretches that have a wavy line. */
  readonly titleLines: readonly Stretch[];
}

export interface RequestSettings extends Pick<HouseStyle, 'terms' | 'shortNotesStopped'> {
  readonly existing: Existing;
  readonly additions: Additions;
}

/** Tells the givens of the pairs that have both their ends, which may lie far outside the segment. */
function tellPairs(givens: Given[], proof: Proof, cut: Stretch, all: readonly Pair[]): void {
  const [first, last] = [addressOf(proof.passage, cut.from), addressOf(proof.passage, cut.to)];
  const pairs = all.filter(({ complete, from, to }) => complete && from <= last && to >= first);
  if (pairs.length === 0) return;
  const isOwn = (address: number): boolean =>
    (address > first || cut.from === 0) && address >= first && address <= last;
  const ends = pairs.flatMap(endsOf).filter(({ address }) => isOwn(address));
  for (const { gap } of ends) {
    // Beside a partial decision's ends, the gap may show suggested ones, which are not given.
    const { barred = END_SORTS } = givens[gap - cut.from]!;
    const partnered = marksAt(proof, gap).flatMap(({ mark }, nth) =>
      isAmong(barred, mark) ? ends.some((end) => end.gap === gap && end.nth === nth) : [],
    );
    givens[gap - cut.from] = { ...givens[gap - cut.from]!, partnered };
  }
  const within = pairs
    .filter(
      ({ opener, resumed, to }) =>
        ![opener, ...resumed].some(({ address }) => isOwn(address)) &&
        (to > first || cut.from === 0),
    )
    .sort((a, b) => a.from - b.from || a.opener.nth - b.opener.nth)
    .map(({ opener }) => opener.placed);
  givens[0] = { ...givens[0]!, within };
}

/** Makes the requests of one book, under its settings. */
export class Requests {
  private readonly terms = new Terms();
  private longestTerm = 0;

  constructor(
    private readonly settings: RequestSettings,
    private readonly fold: Fold,
  ) {
    for (const { units } of settings.terms.map(wordsOf)) {
      if (units.length > 1) this.terms.add(fold.keysOf(units), 1);
      this.longestTerm = Math.max(this.longestTerm, units.length);
    }
  }

  /** In the segment's own gaps. A term may begin before the segment, or end after it. */
  private termsIn({ units }: Passage, cut: Stretch): Stretch[] {
    if (this.terms.isEmpty) return [];
    const first = Math.max(cut.from - this.longestTerm, 0);
    return this.terms
      .in(this.fold.keysOf(units.slice(first, cut.to + this.longestTerm)))
      .map(({ from, to }) => ({ from: from + first - cut.from, to: to + first - cut.from }));
  }

  /** `pairs` are those that lie in the proof's passage or run through it. */
  of(proof: Proof, cut: Stretch, pairs: readonly Pair[]): Request {
    const { settings } = this;
    const whole = proof.passage;
    const passage = sliced(whole, cut.from, cut.to);
    const { key, decisions, partial, remarks } = markingOf({ ...proof, suggestion: null }, cut);
    let givens = givensOf(passage, decisions, settings.existing, partial);
    closeByStyle(givens, passage, settings, this.termsIn(whole, cut));
    const additions = settings.existing === 'keep' ? settings.additions : 'everywhere';
    const isEmpty = whole.units.length === 0;
    if (isEmpty || additions === 'nowhere' || (additions === 'bare' && isPunctuated(whole)))
      givens = givens.map((given) => ({ ...given, ...SHUT }));
    for (const { from, to } of proof.remarks.filter(isName))
      for (let gap = Math.max(from + 1 - cut.from, 0); gap < to - cut.from && givens[gap]; gap++)
        if (givens[gap]!.stop === 'open') givens[gap] = { ...givens[gap]!, stop: 'settled' };
    // The gap at a cut is the earlier segment's to answer.
    if (cut.from > 0) givens[0] = { ...SHUT, marks: [], decided: false };
    tellPairs(givens, proof, cut, pairs);
    return {
      ...{ key, passage, givens, keys: this.fold.keysOf(passage.units) },
      before: whole.units.slice(Math.max(cut.from - OVERLAP, 0), cut.from),
      after: whole.units.slice(cut.to, cut.to + OVERLAP),
      titleLines: remarks
        .filter((remark) => remark.kind === 'underline' && remark.line === 'title')
        .map(({ from, to }) => ({ from, to })),
    };
  }
}
