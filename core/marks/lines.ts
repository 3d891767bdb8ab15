// Turns what a passage suggests, and its 《》, into the lines that an edition prints.
import { namesOf, spanOfName } from './names';
import { pairingOf } from './pairs';
import type { PlacedRemark } from '../spans/placing';
import { anchorsIn } from '../text/address';
import { pairKind } from '../text/marks';
import { marksAt, type PlacedMark, type Proof } from './proof';

/** With a 專名線 under each suggested name. */
export function withNameLines(proof: Proof): Proof {
  const lines = namesOf(proof).flatMap((name): PlacedRemark[] => {
    if (name.stored) return [];
    const stored = spanOfName(proof, name, 'suggested');
    return [{ ...stored, from: name.from, to: name.to, stored }];
  });
  return { ...proof, remarks: [...proof.remarks, ...lines] };
}

/**
 * With a 書名線 in place of each 《》 or 〈〉 that closes within the passage. A dot parts the line and
 * goes. A title within a title has the outer one's line, and so has a name.
 */
export function withTitleLines(proof: Proof): Proof {
  const titles = pairingOf(proof)
    .pairs.filter(
      ({ opener, closer }) => pairKind(opener.placed.mark) === 'title' && opener.gap < closer.gap,
    )
    .sort((a, b) => a.from - b.from || b.to - a.to);
  const gone = new Map<number, Set<number>>();
  const drop = (gap: number, nth: number): unknown =>
    gone.get(gap)?.add(nth) ?? gone.set(gap, new Set([nth]));
  const lines: PlacedRemark[] = [];
  const draw = (from: number, to: number, { origin }: PlacedMark): void => {
    const anchors = anchorsIn(proof.passage, { from, to });
    const stored = {
      kind: 'underline',
      line: 'title',
      ...anchors,
      origin,
      state: 'confirmed',
    } as const;
    lines.push({ ...stored, from, to, stored });
  };
  for (const { opener, closer } of titles) {
    for (const { gap, nth } of [opener, closer]) drop(gap, nth);
    let from = Math.max(opener.gap, lines.at(-1)?.to ?? 0);
    for (let gap = from + 1; gap <= closer.gap; gap++) {
      const dot = gap < closer.gap ? marksAt(proof, gap).findIndex(({ mark }) => mark === '·') : -1;
      if (dot >= 0) drop(gap, dot);
      else if (gap < closer.gap) continue;
      draw(from, gap, opener.placed);
      from = gap;
    }
  }
  const decisions = new Map(proof.decisions);
  for (const [gap, dropped] of gone) {
    const marks = marksAt(proof, gap).filter((_, nth) => !dropped.has(nth));
    decisions.set(gap, { review: 'unread', answered: null, ...decisions.get(gap), marks });
  }
  return { ...proof, decisions, remarks: [...proof.remarks, ...lines] };
}
