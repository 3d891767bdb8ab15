import type { Given } from '../marks/givens';
import { isOpener, labelOf, pairKind, stopOf, type Mark } from '../text/marks';
import { LABELS } from '../marks/proof';

const KNOWN_BREAK = LABELS + 1;

function pairBit(mark: Mark): number {
  const kind = pairKind(mark);
  return kind ? (kind === 'quote' ? 1 : 4) << (isOpener(mark) ? 0 : 1) : 0;
}

/** The model's `known` input: two ids for each token, of which 0 tells it nothing. */
export function knownOf(givens: readonly Given[]): Int32Array {
  const known = new Int32Array(2 * (givens.length + 1));
  givens.forEach(({ marks, stop, pairs }, gap) => {
    if (stop === 'break') known[2 * gap] = KNOWN_BREAK;
    else if (stop === 'settled') known[2 * gap] = 1 + labelOf(stopOf(marks));
    if (pairs === 'settled')
      known[2 * gap + 1] = 1 + marks.reduce((bits, { mark }) => bits | pairBit(mark), 0);
  });
  return known;
}
