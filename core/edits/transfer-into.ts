// Puts the marks of another edition among those that a book already has.
import { halvesOf, type Halves } from './edit';
import { spell } from '../marks/excerpt';
import { isStop, pairKind, stopOf } from '../text/marks';
import type { Existing } from '../marks/givens';
import {
  sourceMarksAt,
  storedAt,
  type Decision,
  type PlacedMark,
  type Proof,
} from '../marks/proof';
import { BookPairs, endsOf, OwnPairs, type End } from '../marks/pairs';
import { byParagraph, type Passage } from '../text/book';

const isTransferred = ({ placed }: End): boolean => placed.origin === 'transfer';

/**
 * Takes out each transferred mark of a pair whose other end found no place, or that would cross a
 * pair of the book's own. The other edition's text may part from this one in mid-quotation.
 */
export function withWholePairs(
  proofs: readonly Proof[],
  redo: boolean,
): { proofs: readonly Proof[]; dropped: number } {
  const blocks = byParagraph(
    proofs.map(({ passage }) => passage),
    proofs,
  );
  const book = new BookPairs(
    blocks.map((block) => block.map((proof) => new OwnPairs(proof, redo))),
  );
  let dropped = 0;
  const mended = blocks.flatMap((block, at) =>
    block.map((proof, nth) => {
      const { pairs, strays } = book.in(at, nth);
      const broken = [
        ...strays,
        ...pairs
          .map(endsOf)
          .filter((ends) => !ends.every(isTransferred))
          .flat(),
        ...book.crossingIn(at, nth),
      ].filter((end) => {
        const own = proof.decisions.get(end.gap);
        return isTransferred(end) && own?.review === 'unread' && own.marks.includes(end.placed);
      });
      const decisions = new Map(proof.decisions);
      for (const { gap, placed } of broken) {
        const { marks, ...rest } = decisions.get(gap)!;
        dropped += Number(marks.includes(placed));
        decisions.set(gap, { ...rest, marks: marks.filter((other) => other !== placed) });
      }
      return broken.length > 0 ? { ...proof, decisions } : proof;
    }),
  );
  if (dropped === 0) return { proofs, dropped };
  const rest = withWholePairs(mended, redo);
  return { proofs: rest.proofs, dropped: dropped + rest.dropped };
}

/** Whether a gap, with whatever marks its source has there, may take these of another edition. */
export function mayTake(
  passage: Passage,
  gap: number,
  marks: readonly PlacedMark[],
  existing: Existing,
): boolean {
  const own = sourceMarksAt(passage, gap);
  const replaceable =
    existing === 'redo' ||
    (existing === 'upgrade' &&
      stopOf(marks) !== undefined &&
      own.every(({ mark }) => isStop(mark)));
  return !passage.gaps.get(gap)?.sealed && (own.length === 0 || replaceable);
}

/** What was confirmed stays, and so does an end of a pair that the scholar made, accepted or deleted. */
const stays = (own: Decision | undefined): boolean =>
  own?.review === 'confirmed' ||
  (own?.marks.some(
    ({ mark, origin, review }) => pairKind(mark) && (origin !== 'transfer' || review),
  ) ??
    false) ||
  own?.only !== undefined;

/** `given` has the other edition's decisions for each passage. */
export function transferInto(
  book: readonly Proof[],
  given: readonly ReadonlyMap<number, Decision>[],
  redo: boolean,
) {
  let [kept, untouched] = [0, 0];
  const laid = book.map((proof, index) => {
    const decisions = new Map(proof.decisions);
    for (const [gap, theirs] of given[index]!) {
      const own = storedAt(proof, gap);
      if (!stays(own)) decisions.set(gap, theirs);
      else kept += Number(spell(own!.marks) !== spell(theirs.marks));
    }
    const { kind, units } = proof.passage;
    if (kind !== 'heading')
      untouched += units.length - given[index]!.size + Number(given[index]!.has(0));
    return { ...proof, suggestion: null, decisions };
  });
  const { proofs, dropped } = withWholePairs(laid, redo);
  const changed = proofs.flatMap(({ passage, decisions }, index) =>
    [...decisions]
      .filter(([gap, decision]) => decision !== book[index]!.decisions.get(gap))
      .map(([gap, decision]) => ({ passage, gap, decision })),
  );
  return {
    gaps: changed.flatMap(({ passage, gap, decision }): Halves => halvesOf(passage, gap, decision)),
    /** How many marks came over. */
    marks: changed.reduce((sum, { decision }) => sum + decision.marks.length, 0),
    /** The gaps at which the scholar's own differing decision stayed. */
    kept,
    /** The gaps that the other edition could not speak for. */
    untouched,
    /** The ends of pairs that were left out. */
    dropped,
  };
}
