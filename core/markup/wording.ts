// The patch that makes some words read as the reader has them.
import type { BookState, Located } from '../edits/book-state';
import { Draft } from '../edits/draft';
import { halvesOf, type Halves, type Patch } from '../edits/edit';
import { planEmendation } from '../edits/emending';
import { addRemark } from '../edits/remarking';
import { spell } from '../marks/excerpt';
import { marksAt, storedAt } from '../marks/proof';
import { contentOf } from '../spans/placing';
import { isEmendation, type AuthorId, type Remark } from '../spans/span';
import { afterId, beforeId, gapsOf, isSupplied, type Stretch } from '../text/address';
import type { Rewording } from './changes';
import { gapIn, sameGapIn, type Reworded } from './places';
import type { Printed } from './printed';

export interface Replaced extends Stretch<Located> {
  /** The scholar has changed these words too since the export. */
  readonly contested: boolean;
}

/** What the book now has in place of the words that the reader changed, if that is in one passage. */
export function replacedBy(
  { passage, from, to }: Rewording,
  state: BookState,
  printed: Printed,
  isReworded: Reworded,
): Replaced | undefined {
  const ids = printed.passages[passage]!.ids.slice(from, to);
  if (!ids.every((id) => id !== null)) return undefined;
  const point = gapIn(state, printed, { passage, gap: from });
  const [start, end] =
    ids.length > 0
      ? [state.locate(beforeId(ids[0]!)), state.locate(afterId(ids.at(-1)!))]
      : [point, point];
  if (!start || start.proof !== end?.proof) return undefined;

  const own = start.proof.passage.ids;
  const printedIds = printed.passages[passage]!.ids;
  const isNew = (id: number | undefined): boolean =>
    id !== undefined && isSupplied(id) && !printedIds.includes(id);
  let [first, last] = [start.gap, end.gap];
  const isChanged = ids.some(isReworded) || ids.join() !== own.subarray(first, last).join();
  // Words that the scholar has since supplied beside the reader's change are no part of it.
  if (isChanged || ids.length === 0) {
    while (ids.length === 0 && from === 0 && isNew(own[first - 1])) first--;
    while (isNew(own[last])) last++;
  }
  const contested = isChanged || last - first !== ids.length;
  return { from: { ...start, gap: first }, to: { ...start, gap: last }, contested };
}

/**
 * Words that join another emendation's reading may move the marks in it. These halves put each back between
 * the same characters. `made` is the selection's first gap, once `count` units have replaced it.
 */
function marksKept(
  made: Located,
  { from, to }: Stretch<Located>,
  count: number,
  late: boolean,
): Halves {
  const [{ proof: old }, { proof }, end] = [from, made, made.gap + count];
  const within = gapsOf({ from: from.gap + 1, to: to.gap - 1 });
  const isMarkedWithin = within.some((gap) => marksAt(old, gap).length > 0);
  /** The old gaps that a new one stands for. Undefined where the reader's own marks will say. */
  const twinsOf = (gap: number): number[] | undefined => {
    if (gap < from.gap || to.gap === end) return [gap];
    if (gap > end) return [gap - end + to.gap];
    if (isMarkedWithin) return undefined;
    if (from.gap === to.gap) return gap === (late ? from.gap : end) ? [from.gap] : [];
    return [...(gap === from.gap ? [from.gap] : []), ...(gap === end ? [to.gap] : [])];
  };
  const readings = proof.remarks.filter(
    (part) => part.kind === 'emendation' && part.from <= end && made.gap <= part.to,
  );
  return [...readings, { from: made.gap, to: end }].flatMap(gapsOf).flatMap((gap) => {
    const twins = twinsOf(gap);
    const marks = twins?.flatMap((twin) => marksAt(old, twin));
    if (!twins || !marks || spell(marks) === spell(marksAt(proof, gap))) return [];
    const stored = twins.length === 1 ? storedAt(old, twins[0]!) : undefined;
    return halvesOf(proof.passage, gap, stored ?? { marks, review: 'unread', answered: null });
  });
}

export function wordingPatch(
  state: BookState,
  selection: Stretch<Located>,
  { words, late }: Rewording,
  author: AuthorId,
): Patch | undefined {
  const reading = words.join('');
  // The scholar's 校勘記 stays with a reading that the reader changes.
  const { absorbed } = planEmendation(state, selection, reading, late);
  const remark = {
    ...(absorbed[0] && contentOf(absorbed[0])),
    ...{
      kind: 'emendation',
      reading,
      collation: absorbed.map(({ collation }) => collation).join(''),
    },
    ...(selection.from.gap === selection.to.gap && { late }),
  } as Remark;
  const patch = addRemark(new Draft(state), selection, remark, true);
  if (!('action' in patch)) return undefined;
  const kept = marksKept(
    sameGapIn(state.trying(patch), selection.from),
    selection,
    words.length,
    late,
  );
  return {
    ...patch,
    add: patch.add?.map((span) => (isEmendation(span) ? { ...span, author } : span)),
    gaps: [...(patch.gaps ?? []), ...kept],
  };
}
