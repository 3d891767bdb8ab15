// The marks that a quotation takes from its source, when the scholar asks for them.
import { marksAt, type Decision, type Proof } from '../marks/proof';
import {
  closerOf,
  isOpener,
  isStop,
  MARKS,
  openerAt,
  pairKind,
  sides,
  stopOf,
  type Mark,
} from '../text/marks';
import type { LentGap } from './lending';
import { PARAGRAPH_END } from './shelf';

interface Lent {
  mark: Mark;
}

const ANY_MARK = new RegExp(MARKS.join('|'), 'g');

/** Where the texts part, a mark stays with the unit that it leans on. */
function marksOf({ marks: spelt, before, after }: LentGap): Lent[] {
  const marks = (spelt.match(ANY_MARK) ?? []).map((mark) => ({ mark: mark as Mark }));
  if (spelt.includes(PARAGRAPH_END) && !stopOf(marks)) marks.unshift({ mark: '。' });
  const [closing, opening] = sides(marks);
  return [...(before > 0 ? closing : []), ...(after > 0 ? opening : [])];
}

/** The ends that have no partner among these. The others are given the shapes of their depth. */
function straysAmong(marks: readonly Lent[]): Set<Lent> {
  const [strays, open, pairs] = [new Set<Lent>(), [] as Lent[], [] as [Lent, Lent, Lent[]][]];
  for (const end of marks.filter(({ mark }) => pairKind(mark)))
    if (isOpener(end.mark)) open.push(end);
    else if (open.length > 0 && pairKind(open.at(-1)!.mark) === pairKind(end.mark))
      pairs.push([open.pop()!, end, [...open]]);
    else strays.add(end);
  for (const end of open) strays.add(end);
  for (const [opener, closer, around] of pairs) {
    const kind = pairKind(opener.mark)!;
    const outer = around.filter((one) => !strays.has(one) && pairKind(one.mark) === kind);
    opener.mark = openerAt(kind, outer.length);
    closer.mark = closerOf(opener.mark);
  }
  return strays;
}

/**
 * `lent` is in the gaps of the proof. The gaps at a quotation's ends are also the quoting book's: they
 * keep their stop, and are left alone unless the source has something to add there.
 */
export function decisionsFrom(proof: Proof, lent: readonly LentGap[]): Map<number, Decision> {
  const byGap = new Map<number, Lent[]>();
  for (const [nth, one] of lent.entries()) {
    // Where the book has words of its own, the source cannot say on which side of them a mark goes.
    const beyond = one.after === 0 ? lent[nth + 1] : one.before === 0 ? lent[nth - 1] : undefined;
    if (beyond && beyond.gap !== one.gap) continue;
    const marks = marksOf(one);
    if (marks.length > 0 || (one.before > 0 && one.after > 0))
      byGap.set(one.gap, [...(byGap.get(one.gap) ?? []), ...marks]);
  }
  const strays = straysAmong([...byGap.values()].flat());
  const decisions = new Map<number, Decision>();
  for (const [gap, all] of byGap) {
    let marks = all.filter((one) => !strays.has(one)).map(({ mark }) => mark);
    const [isFirst, isLast] = [gap === lent[0]!.gap, gap === lent.at(-1)!.gap];
    if (isFirst || isLast) {
      const shown = marksAt(proof, gap);
      const [stop, kinds] = [stopOf(shown), marks.flatMap((mark) => pairKind(mark) ?? [])];
      const adds = kinds.length > 0 || (!stop && marks.some(isStop));
      const loses = shown.some(({ mark }) => !isStop(mark) && !kinds.includes(pairKind(mark)!));
      if (!adds || loses) continue;
      if (stop && marks.some(isStop)) marks = marks.map((mark) => (isStop(mark) ? stop : mark));
      else if (stop) marks = isFirst ? [stop, ...marks] : [...marks, stop];
    }
    decisions.set(gap, {
      marks: marks.map((mark) => ({ mark, origin: 'transfer', confidence: 1 })),
      ...{ review: 'unread', answered: null },
    });
  }
  return decisions;
}
