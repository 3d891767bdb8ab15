// Completes a patch that changes emendations, so that the rest of the scholar's work follows the words.
import { withFormsOf } from '../editions/regularise';
import { isOpener, isStop, pairKind, sides, stopOf, type Mark } from '../text/marks';
import { survivors } from '../marks/merging';
import { marksAt, sourceMarksAt, storedAt, type PlacedMark } from '../marks/proof';
import { isEmendation, type Emendation, type Span } from '../spans/span';
import { afterId, beforeId, type Address } from '../text/address';
import { sourceGap } from '../text/book';
import { wordsOf } from '../text/typed';
import { endsClause } from '../text/units';
import type { BookState, Located } from './book-state';
import { admits, byScholar, Draft, pairingAt } from './draft';
import type { Patch } from './edit';
import { movedMarks } from './moving-marks';
import { movedSpans } from './moving-spans';
import { addressIn, located } from './selection';
import { idsOf } from './twins';

/** Where nothing says otherwise, supplied words begin a clause unless they read as the end of one. */
export function suppliesLate(typed: string): boolean {
  const { units, marks } = wordsOf(typed);
  if (endsClause(units[0] ?? '□') || marks[0]!.some((mark) => !isOpener(mark))) return false;
  return !endsClause(units.at(-1) ?? '□') || marks.at(-1)!.some(isStop);
}

/** Deleted words are shown where they stood: after the mark or the note that was before them, or that is likely to come there. */
function deletesLate(state: BookState, { from, to }: Emendation): boolean {
  const ends = [located(state, from), located(state, to)];
  const marks = ends.map(({ proof, gap }) => marksAt(proof, gap));
  const [first] = survivors(marks, ends[0]!.gap === 0);
  if (first) return first.gap === 0;
  const {
    proof: { passage },
    gap,
  } = ends[0]!;
  return sourceGap(passage, gap).notes.length > 0 || !endsClause(passage.units[gap] ?? '□');
}

/** As it is stored: with its characters alone, and on its side of the marks. */
function tidied(state: BookState, emendation: Emendation): Emendation {
  const { from, to } = emendation;
  const reading = wordsOf(emendation.reading).units.join('');
  const old = state.spans.find(emendation);
  const isPlaced = old && isEmendation(old) && !old.reading === !reading;
  const usual = (): boolean => {
    if (!reading) return deletesLate(state, emendation);
    return located(state, to).gap === 0 || suppliesLate(emendation.reading);
  };
  // Once it is made, its marks are moved by the keys.
  const late = (from === to || !reading) && (isPlaced ? old.late : (emendation.late ?? usual()));
  return { ...emendation, reading, late: late || undefined };
}

/** The ends of the pairs that are typed whole into a reading, and that the book does not have there. */
function newPairsIn(state: BookState, gaps: readonly Located[], typed: readonly PlacedMark[][]) {
  const [open, ends] = [[] as { placed: PlacedMark; from: Address }[], new Set<PlacedMark>()];
  gaps.forEach((at, nth) => {
    for (const placed of typed[nth]!.filter(({ mark }) => pairKind(mark))) {
      if (isOpener(placed.mark)) open.push({ placed, from: addressIn(at) });
      else if (open.length > 0) {
        const { placed: opener, from } = open.pop()!;
        const isThere = pairingAt(state, at).pairs.some(
          (pair) =>
            pair.from === from &&
            pair.to === addressIn(at) &&
            pair.closer.placed.mark === placed.mark,
        );
        if (!isThere) ends.add(opener).add(placed);
      }
    }
  });
  return ends;
}

/** Decides the marks that were typed into a reading. They stand nearer its words than any others. */
function putTyped(draft: Draft, emendation: Emendation, typed: readonly Mark[][]): void {
  if (typed.every(({ length }) => length === 0)) return;
  const { state } = draft;
  const ids = idsOf(state, emendation);
  const gaps = [ids.length > 0 ? beforeId(ids[0]!) : emendation.to, ...ids.map(afterId)].map(
    (address) => located(state, address),
  );
  const marks = gaps.map((at, nth) =>
    (typed[nth] ?? []).filter((mark) => admits(at, mark)).map(byScholar),
  );
  const added = newPairsIn(state, gaps, marks);
  gaps.forEach((at, nth) => {
    const own = marks[nth]!;
    if (own.length === 0) return;
    const there = (storedAt(at.proof, at.gap)?.marks ?? sourceMarksAt(at.proof.passage, at.gap))
      .filter(({ mark }) => !own.some((one) => one.mark === mark && !added.has(one)))
      .filter(({ mark }) => !(isStop(mark) && stopOf(own)));
    const [first, second] = nth === 0 ? [sides(there), sides(own)] : [sides(own), sides(there)];
    draft.confirm(at).set(at, [...first[0], ...second[0], ...first[1], ...second[1]]);
  });
}

/** The patch, with the spans and the decided marks that must move for it to take none away. */
function withWorkMoved<P extends Patch>(state: BookState, patch: P): P {
  const worded = state.after(state.editOf(patch));
  if (!worded.relaid) return patch;
  const { add = [], remove = [] } = movedSpans(worded);
  const spanned = {
    ...patch,
    add: [...(patch.add ?? []), ...add],
    remove: [...(patch.remove ?? []), ...remove],
  };
  const step = remove.length > 0 ? state.after(state.editOf(spanned)) : worded;
  return { ...spanned, gaps: [...movedMarks(step), ...(patch.gaps ?? [])] };
}

/** Every command that adds, rewords or removes an emendation ends here. */
export function reworded<P extends Patch>(state: BookState, patch: P): P {
  const typed = (patch.add ?? []).filter(isEmendation);
  if (typed.length === 0 && !patch.remove?.some(isEmendation)) return patch;
  const add = patch.add?.map((span): Span => (isEmendation(span) ? tidied(state, span) : span));
  const moved = withWorkMoved(state, { ...patch, add });
  const marks = typed.map(({ reading }) => wordsOf(reading).marks);
  const draft = new Draft(marks.flat(2).length > 0 ? state.trying(moved) : state);
  typed.forEach((one, nth) => putTyped(draft, one, marks[nth]!));
  return {
    ...moved,
    gaps: [...(moved.gaps ?? []), ...draft.gaps],
    editorial: withFormsOf(
      typed.map(({ reading }) => reading),
      state.editorial,
      state.base.passages,
    ),
  };
}
