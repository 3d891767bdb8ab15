// The patch that makes some linked gaps read as the reader has them.
import type { BookState, Located } from '../edits/book-state';
import { admits, byScholar, Draft } from '../edits/draft';
import type { Patch } from '../edits/edit';
import { END_SORTS, overlaid, sortOf, sortsOf, withMarks, type EndSort } from '../marks/partial';
import { sourceMarksAt, storedAt, type PlacedMark } from '../marks/proof';
import { styled } from '../marks/style';
import { pairKind, type Mark } from '../text/marks';
import { carried, cornered, exportedAt, takeFirst } from './carrying';
import type { Marking } from './changes';
import type { Printed } from './printed';

/** A marking's first gap, in the book as it now is and once the reader's words are in it. */
export interface Placed {
  readonly marking: Marking;
  readonly present: Located;
  readonly reworded: Located;
}

/** The marks as the export's record would have them. */
function recorded({ style, lacksTitles }: Printed, marks: readonly PlacedMark[]): string {
  const isTitles = (mark: Mark): boolean => pairKind(mark) === 'title' || mark === '·';
  return styled(marks, style)
    .flatMap(({ mark }) => (lacksTitles && isTitles(mark) ? [] : cornered(mark)))
    .join('');
}

/** The marks that a gap had at the export, and those that the scholar has decided on since, if they differ. */
function gapAsExported(
  printed: Printed,
  { proof, gap }: Located,
  exported: readonly { mark: Mark }[],
) {
  const stored = storedAt(proof, gap);
  const own = [...(stored?.marks ?? sourceMarksAt(proof.passage, gap))];
  const shown = exported.map(
    ({ mark }): PlacedMark =>
      takeFirst(own, (one) => cornered(one.mark) === cornered(mark)) ?? {
        ...{ mark: cornered(mark), origin: 'model', confidence: 1 },
      },
  );
  const leftOut = own.filter((one) => recorded(printed, [one]) === '');
  const then = withMarks(shown, leftOut);
  const now = stored && (stored.only ? overlaid(then, stored) : stored.marks);
  const isChanged = now !== undefined && recorded(printed, now) !== recorded(printed, then);
  return isChanged ? { marks: then, since: recorded(printed, now) } : { marks: now ?? then };
}

const ofSort = (marks: readonly PlacedMark[], sort: EndSort): PlacedMark[] =>
  marks.filter(({ mark }) => sortOf(mark) === sort);

/** A copy, so that no pair of the present suggestions is decided along with it. */
const taken = (placed: PlacedMark): PlacedMark =>
  pairKind(placed.mark) && placed.origin === 'model'
    ? { ...placed, review: 'confirmed' }
    : { ...placed };

/** Fixes the ends in a gap that the reader left alone, and tells whether the book lacked any. */
function fixEnds(draft: Draft, at: Located, marks: readonly PlacedMark[]): boolean {
  const stored = storedAt(at.proof, at.gap);
  const own = draft.state.redo ? [] : sourceMarksAt(at.proof.passage, at.gap);
  const lacking = END_SORTS.filter((sort) => {
    const isDecided = stored && (!stored.only || sortsOf(stored).includes(sort));
    return ofSort(marks, sort).length > ofSort(isDecided ? stored.marks : own, sort).length;
  });
  for (const sort of lacking) draft.setEnds(at, sort, ofSort(marks, sort).map(taken));
  return lacking.length > 0;
}

/** Undefined if a new mark stands where none may. */
export function marksPatch(
  printed: Printed,
  state: BookState,
  linked: readonly Placed[],
): { patch: Patch; contested: boolean } | undefined {
  const draft = new Draft(state);
  let contested = false;
  for (const { marking, present, reworded } of linked) {
    const old = exportedAt(printed, marking).map((marks, nth) =>
      gapAsExported(printed, { ...present, gap: present.gap + nth }, marks),
    );
    const real = old.map(({ marks }) => marks);
    const since = old.flatMap(({ since }) => since ?? []);
    for (const [nth, marks] of carried(marking, real, byScholar).entries()) {
      const at = { ...reworded, gap: reworded.gap + nth };
      if (!marks.every((one) => real.flat().includes(one) || admits(at, one.mark)))
        return undefined;
      // Where the scholar has come to the same marks, there is nothing to contest.
      const disagrees = since.some((own) => own !== recorded(printed, marks));
      if (marking.by) draft.confirm(at).set(at, marks.map(taken));
      if (marking.by ?? fixEnds(draft, at, marks)) contested ||= disagrees;
    }
  }
  return { patch: { action: 'mark', gaps: draft.gaps }, contested };
}
