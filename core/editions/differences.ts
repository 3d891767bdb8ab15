// From an alignment's hunks to the stretches in which an editor would say that two texts differ.
import { hunksOf, sizeOf, trimmed, type Hunk, type Sides } from '../text/align';

/** More characters in a row than this agree by descent, not by chance. */
const SOLID = 5;

const spanning = ({ aFrom, bFrom }: Hunk, { aTo, bTo }: Hunk): Hunk => ({ aFrom, aTo, bFrom, bTo });

/** Whether these hunks together only put the same characters in another order. */
function reorders({ a, b }: Sides, hunks: readonly Hunk[]): boolean {
  if (hunks.reduce((sum, hunk) => sum + hunk.aTo - hunk.aFrom - hunk.bTo + hunk.bFrom, 0) !== 0)
    return false;
  const ofA = hunks.flatMap(({ aFrom, aTo }) => [...a.subarray(aFrom, aTo)]);
  const ofB = hunks.flatMap(({ bFrom, bTo }) => [...b.subarray(bFrom, bTo)]);
  // Equal keys in one order are two characters that simplified script merges.
  if (hunks.every(({ aFrom, bFrom }) => a[aFrom] === b[bFrom]) && ofA.join() === ofB.join())
    return false;
  return ofA.sort().join() === ofB.sort().join();
}

/**
 * The hunks in order, with those joined that a transposition leaves or that only a chance agreement
 * parts. Between them the texts agree, character for character.
 */
export function differences(sides: Sides): Hunk[] {
  const all: Hunk[] = [];
  for (let hunk of hunksOf(sides)) {
    for (let last = all.at(-1); last; last = all.at(-1)) {
      const between = hunk.aFrom - last.aTo;
      if (between > SOLID || 3 * between > Math.min(sizeOf(last), sizeOf(hunk))) break;
      hunk = spanning(all.pop()!, hunk);
    }
    const isNear = (first: Hunk, nth: number, group: Hunk[]): boolean =>
      nth === group.length - 1 ||
      (!first.transposed && group[nth + 1]!.aFrom - first.aTo <= 4 * sizeOf(first));
    const group = [0, 1, 2]
      .map((earlier) => [...all.slice(Math.max(all.length - earlier, 0)), hunk])
      .find((some) => some.every(isNear) && reorders(sides, some));
    if (group) all.length -= group.length - 1;
    all.push(group ? { ...spanning(group[0]!, hunk), transposed: true } : hunk);
  }
  return all.map((hunk) => trimmed(sides, hunk));
}
