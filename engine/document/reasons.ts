import type { Place } from '../../core/text/book';
import { labelOf, stopOf } from '../../core/marks/marks';
import { GROUP_OF, UNTAUGHT } from '../../core/model/book-counts';
import { marksAt } from '../../core/marks/proof';
import type { Document } from './document';
import type { Suggester } from './suggester';

const REACH = 4;

/**
 * Where the scholar's earlier decisions changed the stop suggested at a gap: the confirmed gap
 * that is punctuated the same way and shares the most text with it.
 */
export async function precedentFor(
  document: Document,
  suggester: Suggester,
  { passage: sheet, gap }: Place,
): Promise<Place | undefined> {
  const proof = document.proofs[sheet];
  if (!proof?.suggestion || proof.decisions.has(gap)) return undefined;
  const stop = stopOf(marksAt(proof, gap));
  const tokens = suggester.punctuator.vocabulary.tokensOf(proof.passage);
  let best = { shared: 0, passage: 0, gap: 0 };
  for (const [passage, lesson] of suggester.followed)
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
      if (before + after > best.shared) best = { shared: before + after, passage, gap: other };
    });
  if (best.shared < 2) return undefined;
  const alone = await suggester.unfollowed(sheet);
  return stopOf(alone.marks.get(gap) ?? []) === stop
    ? undefined
    : { passage: best.passage, gap: best.gap };
}
