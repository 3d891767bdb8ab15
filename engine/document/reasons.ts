import { segmentsOver } from '../../core/edits/runs';
import { labelOf, stopOf } from '../../core/marks/marks';
import { isAnswered, marksAt } from '../../core/marks/proof';
import { GROUP_OF, UNTAUGHT } from '../../core/model/book-counts';
import { sliced } from '../../core/structure/cutting';
import { addressOf, type Address } from '../../core/text/address';
import type { Document } from './document';
import type { Suggester } from './suggester';

const REACH = 4;

/**
 * Where the scholar's earlier decisions changed the stop suggested at a gap: the confirmed gap
 * that is punctuated the same way and shares the most text with it.
 */
export async function precedentFor(
  { state }: Document,
  suggester: Suggester,
  address: Address,
): Promise<Address | undefined> {
  const at = state.locate(address);
  if (!at || !isAnswered(at.proof, at.gap) || at.proof.decisions.has(at.gap)) return undefined;
  const ref = segmentsOver(state, [{ from: address, to: address }]).find(
    ({ cut }) => cut.passage === at.proof.index && at.gap <= cut.to,
  )!;
  const gap = at.gap - ref.cut.from;
  const stop = stopOf(marksAt(at.proof, at.gap));
  const tokens = suggester.punctuator.vocabulary.tokensOf(
    sliced(at.proof.passage, ref.cut.from, ref.cut.to),
  );
  let best = { shared: 0, key: address, gap: 0 };
  for (const [key, lesson] of suggester.lessons.bySegment)
    lesson.labels.forEach((label, other) => {
      if (label === UNTAUGHT || GROUP_OF[label] !== GROUP_OF[labelOf(stop)]) return;
      let [before, after] = [0, 0];
      while (
        before < Math.min(REACH, gap, other) &&
        tokens[gap - before] === lesson.tokens[other - before]
      )
        before++;
      while (
        after < REACH &&
        gap + after + 2 < tokens.length &&
        tokens[gap + 1 + after] === lesson.tokens[other + 1 + after]
      )
        after++;
      if (before + after > best.shared) best = { shared: before + after, key, gap: other };
    });
  if (best.shared < 2) return undefined;
  const { proof, gap: first } = state.locate(best.key)!;
  const alone = await suggester.unfollowed(state, ref);
  return stopOf(alone.marks.get(gap) ?? []) === stop
    ? undefined
    : addressOf(proof.passage, first + best.gap);
}
