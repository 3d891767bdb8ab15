// Moves the model's scores towards the marks that other books have for the same words. The weights
// were fitted on dev for the likelihood of its marks, so that confidence stays calibrated.
import { LABELS } from '../marks/proof';
import type { Decoding } from '../model/manifest';
import type { Testimony } from '../references/testimony';
import type { Stretch } from '../text/address';
import { isOpener, pairKind } from '../text/marks';
import { COLUMNS, PAIR_SCORES } from './pairs';
import type { Request } from './request';
import type { Scores } from './suggest';

/** `yields` is how much of the model's own say gives way to the votes, and the rest are their powers. */
const BREAK = { yields: 0.47, for: 0.66, against: 1.8 };
const KIND = { yields: 0.14, for: 0.53 };
/** What the odds of a paired mark are multiplied by where another book has it. */
const PAIR_ODDS = { quote: 3, title: 15 };
const END_SHARE = 0.7;

const sum = (values: ArrayLike<number> & Iterable<number>): number =>
  [...values].reduce((all, value) => all + value, 0);

function followVotes(row: Float32Array, [against = 0, ...kinds]: readonly number[]): void {
  const [breaks, stops] = [sum(kinds), row.subarray(1)];
  const own = 1 - (BREAK.yields * (breaks + against)) / (breaks + against + 1);
  const none = row[0]! ** own * (1 + against) ** BREAK.against;
  const any = sum(stops) ** own * (1 + breaks) ** BREAK.for;
  const ownOfKind = 1 - (KIND.yields * breaks) / (breaks + 1);
  const shares = stops.map((chance, nth) => chance ** ownOfKind * (1 + kinds[nth]!) ** KIND.for);
  const total = sum(shares);
  if (total === 0) return;
  row[0] = none / (none + any);
  shares.forEach((share, nth) => (stops[nth] = ((1 - row[0]!) * share) / total));
}

function multiplyOdds(pairs: Float32Array, gap: number, column: number, by: number): void {
  const score = pairs[gap * PAIR_SCORES + column]!;
  pairs[gap * PAIR_SCORES + column] = (by * score) / (by * score + 1 - score);
}

/** Where the model opens the quotation too, its ends within the source's words give way to the source's. */
function followQuotation(
  pairs: Float32Array,
  { from, to }: Stretch,
  testimony: Testimony,
  { quoteAbove }: Decoding,
): void {
  const { open, close } = COLUMNS.quote;
  const cell = (gap: number, column: number): number => gap * PAIR_SCORES + column;
  if (pairs[cell(from, open)]! < quoteAbove) return;
  const lent = new Set(testimony.pairs.map(({ gap }) => gap));
  let best = 0;
  for (let gap = from + 1; gap < to; gap++) {
    if (lent.has(gap)) continue;
    best = Math.max(best, pairs[cell(gap, close)]!);
    for (const column of [open, close]) pairs[cell(gap, column)]! *= 1 - END_SHARE;
  }
  // The model's own end may lie beyond the source's.
  for (let gap = to; best < quoteAbove && cell(gap, close) < pairs.length; gap++)
    best = Math.max(best, pairs[cell(gap, close)]!);
  pairs[cell(to, close)]! += END_SHARE * Math.max(best - pairs[cell(to, close)]!, 0);
}

/** It changes the scores in place. A passage's last stop is its own, wherever the source goes on. */
export function borrow(
  { stops, pairs }: Scores,
  { givens, after }: Request,
  testimony: Testimony,
  decoding: Decoding,
): void {
  const last = after.length > 0 ? givens.length : givens.length - 1;
  for (const [gap, votes] of testimony.votes)
    if (gap > 0 && gap < last && givens[gap]!.stop !== 'settled')
      followVotes(stops.subarray(gap * LABELS, (gap + 1) * LABELS), votes);
  for (const { gap, mark } of testimony.pairs) {
    const kind = pairKind(mark)!;
    multiplyOdds(pairs, gap, COLUMNS[kind][isOpener(mark) ? 'open' : 'close'], PAIR_ODDS[kind]);
  }
  for (const quotation of testimony.quotations)
    followQuotation(pairs, quotation, testimony, decoding);
}
