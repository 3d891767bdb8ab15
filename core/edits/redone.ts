// Where the model replaces the source's marks, those are not shown, and a decision may fall on one
// end of a pair of the source's unawares. The other end must not then be written out alone.
import { BookPairs, endsOf, OwnPairs, type End } from '../marks/pairs';
import { sortOf, sortsOf } from '../marks/partial';
import { freshProof, marksAt, type Proof } from '../marks/proof';
import type { BookState } from './book-state';

/** Where a mark of the source's stands among a gap's marks with no model, or -1 if it was decided away. */
const placeOf = (proof: Proof, { gap, placed }: End): number =>
  marksAt({ ...proof, suggestion: null }, gap).findIndex(
    ({ mark, origin }) => origin === 'source' && mark === placed.mark,
  );

function without(proof: Proof, end: End): Proof {
  const [{ gap }, nth] = [end, placeOf(proof, end)];
  if (nth < 0) return proof;
  const marks = marksAt({ ...proof, suggestion: null }, gap).filter((_, at) => at !== nth);
  const whole = proof.decisions.get(gap);
  if (whole) return { ...proof, decisions: new Map(proof.decisions).set(gap, { ...whole, marks }) };
  const old = proof.partial?.get(gap);
  const only = [...(old ? sortsOf(old) : []), sortOf(end.placed.mark)!];
  const partial = new Map(proof.partial).set(gap, {
    marks,
    review: 'unread',
    answered: null,
    only,
  });
  return { ...proof, partial };
}

/** For an export with no suggestions: the book without the source's pairs that have lost an end. */
export function withoutBrokenSourcePairs(state: BookState): BookState {
  if (!state.redo) return state;
  const source = new BookPairs(
    state.blocks.map(({ passages }) =>
      passages.map((passage, index) => new OwnPairs(freshProof(index, passage), false)),
    ),
  );
  const blocks = state.blocks.map(({ proofs }) => [...proofs]);
  const pairs = new Set(
    blocks.flatMap((proofs, at) => proofs.flatMap(({ index }) => source.in(at, index).pairs)),
  );
  for (const ends of Array.from(pairs, endsOf)) {
    const placed = ends.map((end) => ({ end, ...state.locate(end.address)! }));
    if (placed.every(({ proof, end }) => placeOf(proof, end) >= 0)) continue;
    for (const {
      block,
      proof: { index },
      end,
    } of placed)
      blocks[block]![index] = without(blocks[block]![index]!, end);
  }
  return state.withBlocks(blocks.map((proofs, at) => [at, state.blocks[at]!.with(proofs)]));
}
