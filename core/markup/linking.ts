// A gap is decided whole, and so is a pair. So a changed gap goes with every gap that its pairs reach.
import { closes } from '../marks/merging';
import { isOpener, pairKind, type Mark } from '../text/marks';
import { exportedAt, returnedAt } from './carrying';
import type { Marking } from './changes';
import type { Printed } from './printed';

export interface Linked {
  /** The first was changed. */
  readonly markings: readonly Marking[];
  /** The reader added or deleted one end of a pair without the other. */
  readonly breaksPair: boolean;
}

export function linked(printed: Printed, markings: readonly Marking[]): Linked[] {
  const partners = new Map<Marking, Marking[]>();
  const link = (one: Marking, other: Marking): unknown =>
    partners.get(one)?.push(other) ?? partners.set(one, [other]);
  const inOrder = [...markings].sort((a, b) => a.passage - b.passage);

  /** Links the ends that pair, and counts those that do not. A note's marks pair within it. */
  const straysAmong = (marksAt: typeof exportedAt): Map<Marking, number> => {
    const strays = new Map<Marking, number>();
    const count = (marking: Marking, by: number): unknown =>
      strays.set(marking, (strays.get(marking) ?? 0) + by);
    const open = new Map<number | 'main', { marking: Marking; mark: Mark }[]>();
    for (const marking of inOrder)
      for (const { mark } of marksAt(printed, marking).flat()) {
        if (!pairKind(mark)) continue;
        const text = printed.passages[marking.passage]!.parent ? marking.passage : 'main';
        const openers = open.get(text) ?? open.set(text, []).get(text)!;
        const at = isOpener(mark) ? -1 : openers.findLastIndex((one) => closes(one.mark, mark));
        if (isOpener(mark)) openers.push({ marking, mark });
        if (at < 0) count(marking, 1);
        else {
          const opener = openers.splice(at, 1)[0]!.marking;
          count(opener, -1);
          link(opener, marking);
          link(marking, opener);
        }
      }
    return strays;
  };
  const [before, after] = [straysAmong(exportedAt), straysAmong(returnedAt)];

  const seen = new Set<Marking>();
  return inOrder.flatMap((first) => {
    if (!first.by || seen.has(first)) return [];
    const reached = new Set([first]);
    let gained = 0;
    for (const marking of reached) {
      seen.add(marking);
      gained += (after.get(marking) ?? 0) - (before.get(marking) ?? 0);
      for (const partner of partners.get(marking) ?? []) reached.add(partner);
    }
    return { markings: [...reached], breaksPair: gained > 0 };
  });
}
