import type { BookState, Located } from '../../core/edits/book-state';
import { segmentsOver } from '../../core/edits/runs';
import { labelOf, stopOf } from '../../core/text/marks';
import { isAnswered, marksAt, type PlacedMark } from '../../core/marks/proof';
import { GROUP_OF } from '../../core/model/book-counts';
import { addressOf, type Address } from '../../core/text/address';
import type { Passage } from '../../core/text/book';
import type { Suggester } from './suggester';

const REACH = 4;

const groupOf = (marks: readonly PlacedMark[]): number => GROUP_OF[labelOf(stopOf(marks))]!;

/** The confirmed gap that is punctuated like this one and shares the most text with it, two units at least. */
function likest({ blocks, fold }: BookState, { proof, gap }: Located): Address | undefined {
  const group = groupOf(marksAt(proof, gap));
  const shared = ({ units }: Passage, other: number, step: 1 | -1): number => {
    for (let count = 0; count < REACH; count++) {
      const far = step > 0 ? count : -1 - count;
      const [ours, theirs] = [proof.passage.units[gap + far], units[other + far]];
      if (!ours || !theirs || fold.keyOf(ours) !== fold.keyOf(theirs)) return count;
    }
    return REACH;
  };
  let best: { count: number; address?: Address } = { count: 1 };
  for (const { proofs } of blocks)
    for (const { passage, decisions } of proofs)
      for (const [other, { review, marks }] of decisions) {
        if (review !== 'confirmed' || groupOf(marks) !== group) continue;
        const count = shared(passage, other, -1) + shared(passage, other, 1);
        if (count > best.count) best = { count, address: addressOf(passage, other) };
      }
  return best.address;
}

/** Where the scholar's earlier decisions changed the stop suggested at a gap, the likest of them. */
export async function precedentFor(
  state: BookState,
  suggester: Suggester,
  address: Address,
): Promise<Address | undefined> {
  const at = state.locate(address);
  if (!at || !suggester.isReady || !isAnswered(at.proof, at.gap) || at.proof.decisions.has(at.gap))
    return undefined;
  const { key, cut } = segmentsOver(state, [{ from: address, to: address }]).find(
    (ref) => ref.cut.passage === at.proof.index && at.gap <= ref.cut.to,
  )!;
  const untaught = (await suggester.untaught(key)).marks.get(at.gap - cut.from) ?? [];
  return stopOf(untaught) === stopOf(marksAt(at.proof, at.gap)) ? undefined : likest(state, at);
}
