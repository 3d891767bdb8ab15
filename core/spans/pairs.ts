import type { Place } from '../text/book';
import { closerOf, isCloser, isOpener, pairKind, type Mark } from '../marks/marks';
import { marksAt, type Proof } from '../marks/proof';
import { quoteIn } from '../marks/style';

/** One of the marks in a gap. */
export interface Spot {
  readonly gap: number;
  readonly nth: number;
  readonly mark: Mark;
}

export interface Pairing {
  readonly pairs: readonly (readonly [opener: Spot, closer: Spot])[];
  /** In order. Their partners, if they have any, are in other passages. */
  readonly unpartnered: readonly Spot[];
}

const closes = (opener: Mark, closer: Mark): boolean =>
  quoteIn('corner', closerOf(opener)) === quoteIn('corner', closer);

const pairings = new WeakMap<Proof, Pairing>();

export function pairingOf(proof: Proof): Pairing {
  const known = pairings.get(proof);
  if (known) return known;
  const marked = new Set([
    ...proof.decisions.keys(),
    ...(proof.suggestion?.marks ?? proof.passage.gaps).keys(),
  ]);
  const pairs: [Spot, Spot][] = [];
  const unpartnered: Spot[] = [];
  for (const gap of [...marked].sort((a, b) => a - b))
    marksAt(proof, gap).forEach(({ mark }, nth) => {
      if (!pairKind(mark)) return;
      const opened = isCloser(mark)
        ? unpartnered.findLastIndex((spot) => isOpener(spot.mark) && closes(spot.mark, mark))
        : -1;
      if (opened < 0) unpartnered.push({ gap, nth, mark });
      else pairs.push([unpartnered.splice(opened, 1)[0]!, { gap, nth, mark }]);
    });
  pairings.set(proof, { pairs, unpartnered });
  return { pairs, unpartnered };
}

export function partnerOf(proof: Proof, gap: number, nth: number): Spot | undefined {
  const isIt = (spot: Spot): boolean => spot.gap === gap && spot.nth === nth;
  return pairingOf(proof)
    .pairs.find((pair) => pair.some(isIt))
    ?.find((spot) => !isIt(spot));
}

/**
 * The paired marks of a book that nothing opens or closes. A quotation may run over several
 * paragraphs, and may be opened again at the head of each. A note's marks pair within the note.
 */
export function straysIn(proofs: Iterable<Proof>): Place[] {
  const strays: Place[] = [];
  const open: (Place & Spot)[] = [];
  for (const proof of proofs) {
    const { pairs, unpartnered } = pairingOf(proof);
    const resumes = ([{ gap, mark }]: Pairing['pairs'][number]): boolean =>
      gap === 0 && mark === open.at(-1)?.mark;
    if (proof.passage.kind !== 'note' && pairs.some(resumes)) open.pop();
    for (const spot of unpartnered) {
      const here = { ...spot, passage: proof.index };
      const last = open.at(-1);
      if (proof.passage.kind === 'note' || pairKind(spot.mark) === 'title') strays.push(here);
      else if (isCloser(spot.mark)) {
        if (last && closes(last.mark, spot.mark)) open.pop();
        else strays.push(here);
      } else if (spot.gap > 0 || last?.mark !== spot.mark) open.push(here);
    }
  }
  return [...strays, ...open].map(({ passage, gap }) => ({ passage, gap }));
}
