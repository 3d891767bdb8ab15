// What the model is asked about one segment of an open book.
import type { BookState } from '../../core/edits/book-state';
import type { SegmentRef } from '../../core/edits/runs';
import { givensOf, type Given } from '../../core/marks/givens';
import { closeByStyle, isPunctuated } from '../../core/marks/house-style';
import { pairKind } from '../../core/marks/marks';
import { marksAt } from '../../core/marks/proof';
import { phraseOf } from '../../core/search/concordance';
import { isName } from '../../core/spans/names';
import { endsOf } from '../../core/spans/pairs';
import { segmentOf } from '../../core/structure/segments';
import { addressOf, type Stretch } from '../../core/text/address';
import type { BookSettings } from '../../rpc/schemas';
import { sha256 } from '../files';
import type { Punctuator, Request } from '../models/punctuator';

/** How much of its paragraph a segment is read with, on each side. */
const OVERLAP = 24;
const SHUT = { stop: 'settled', pairs: 'settled' } as const;

export interface Asked {
  readonly request: Request;
  /** The stretches that have a wavy line. */
  readonly lines: readonly Stretch[];
  /** A hash of all that the scores depend on, but for the book's confirmed gaps elsewhere. */
  readonly basis: string;
}

/** Tells the givens of the pairs that have both their ends, which may lie far outside the segment. */
function tellPairs(givens: Given[], state: BookState, { at, block, cut }: SegmentRef): void {
  const proof = block.proofs[cut.passage]!;
  const [first, last] = [addressOf(proof.passage, cut.from), addressOf(proof.passage, cut.to)];
  const pairs = state.pairs
    .in(at, cut.passage)
    .pairs.filter(({ complete, from, to }) => complete && from <= last && to >= first);
  const isOwn = (address: number): boolean =>
    (address > first || cut.from === 0) && address >= first && address <= last;
  const ends = pairs.flatMap(endsOf).filter(({ address }) => isOwn(address));
  for (const { gap } of ends) {
    const partnered = marksAt(proof, gap).flatMap(({ mark }, nth) =>
      pairKind(mark) ? ends.some((end) => end.gap === gap && end.nth === nth) : [],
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

const spelt = ({ stop, pairs, marks, decided, partnered, within, stopAt }: Given): string =>
  stop[0]! +
  pairs[0]! +
  Number(decided) +
  (marks.length > 0 || within
    ? JSON.stringify([
        [marks, within ?? []].map((all) => all.map(({ mark, origin }) => mark + origin)),
        partnered,
        stopAt,
      ])
    : '');

/** Asks as one model, under a book's settings. */
export function asker(
  punctuator: Punctuator,
  settings: BookSettings,
): (state: BookState, ref: SegmentRef) => Asked {
  const { fold } = punctuator.vocabulary;
  const terms = new Map<number, Int32Array[]>();
  for (const typed of settings.terms) {
    const term = Int32Array.from(phraseOf(typed)?.units ?? [], fold);
    if (term.length > 1) terms.set(term[0]!, [...(terms.get(term[0]!) ?? []), term]);
  }
  const additions = settings.existing === 'keep' ? settings.additions : 'everywhere';

  return (state, ref) => {
    const { block, cut } = ref;
    const whole = block.passages[cut.passage]!;
    const { passage, decisions, remarks } = segmentOf(block.proofs, cut);
    let givens = givensOf(passage, decisions, settings.existing);
    closeByStyle(
      givens,
      passage,
      settings,
      Int32Array.from(terms.size > 0 ? passage.units : [], fold),
      terms,
    );
    if (additions === 'nowhere' || (additions === 'bare' && isPunctuated(whole)))
      givens = givens.map((given) => ({ ...given, ...SHUT }));
    for (const { from, to } of remarks.filter(isName))
      for (let gap = from + 1; gap < to; gap++)
        if (givens[gap]!.stop === 'open') givens[gap] = { ...givens[gap]!, stop: 'settled' };
    // The gap at a cut is the earlier segment's to answer.
    if (cut.from > 0) givens[0] = { ...SHUT, marks: [], decided: false };
    tellPairs(givens, state, ref);

    const before = whole.units.slice(Math.max(cut.from - OVERLAP, 0), cut.from);
    const after = whole.units.slice(cut.to, cut.to + OVERLAP);
    const lines = remarks
      .filter((remark) => remark.kind === 'underline' && remark.line === 'title')
      .map(({ from, to }) => ({ from, to }));
    const { kind, verse, tune, gaps } = passage;
    const pauses = [...gaps].flatMap(([gap, { pause }]) => (pause ? gap + pause : [])).sort();
    const basis = sha256(
      JSON.stringify([
        punctuator.fingerprint,
        settings.stops,
        settings.editor,
        kind,
        verse,
        tune,
        pauses,
        before,
        after,
        lines,
      ]),
      passage.units.join(''),
      givens.map(spelt).join(''),
    );
    return { request: { passage, givens, before, after }, lines, basis };
  };
}
