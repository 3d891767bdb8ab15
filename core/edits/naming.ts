// The commands that confirm, move and reject a name.
import type { Marked, SuggestedName } from '../marks/proof';
import { isName, NAME, namesOf, spanOfName, unrejected, type Underline } from '../marks/names';
import { overlap } from '../spans/placing';
import { BY_SCHOLAR, type Span } from '../spans/span';
import type { Stretch } from '../text/address';
import type { BookState, Located } from './book-state';
import type { Outcome } from './outcome';
import { addressIn, anchorsOf, isOver, isPoint, overlapped, partsOf, subjectOf } from './selection';

/** The names shown in a passage that `reviewOf` takes. What was confirmed is never demoted. */
export const acceptedNames = (
  state: BookState,
  proof: Marked,
  reviewOf: (name: SuggestedName) => 'confirmed' | 'unread' | undefined,
): Span[] =>
  namesOf(proof, state.naming).flatMap((name) => {
    const review = name.state === 'confirmed' ? undefined : reviewOf(name);
    if (!review || review === name.state) return [];
    if (name.stored) return { ...name.stored, state: 'confirmed' };
    return spanOfName(proof, name, review === 'unread' ? 'suggested' : review);
  });

/** The name line that is over just the selection. */
const nameOver = (state: BookState, selection: Stretch<Located>) =>
  overlapped(state, selection, 'underline').find(
    (span) => isName(span) && isOver(state, span, selection),
  );

/** Puts a name in place of `old`. It takes the place of no other line unasked. */
function put(
  state: BookState,
  selection: Stretch<Located>,
  made: Span,
  old: Span | undefined,
  replacing: boolean,
): Outcome {
  const others = overlapped(state, selection, 'underline').filter((span) => span !== old);
  if (others.length > 0 && !replacing)
    return { obstacles: others.map((what) => ({ subject: subjectOf(state, what), what })) };
  return { action: 'underline', add: [made], remove: old ? [old, ...others] : others };
}

const drawnOn = (selection: Stretch<Located>, line: Underline['line'] = 'name'): Span => ({
  ...{ ...NAME, line },
  ...anchorsOf(selection),
  ...BY_SCHOLAR,
});

/** The selection becomes a confirmed name, even if the model has stopped suggesting it meanwhile. */
export function confirmName(
  state: BookState,
  selection: Stretch<Located>,
  replacing = false,
): Outcome {
  if (isPoint(selection)) return { objection: 'noSelection' };
  const { from, to } = selection;
  const old = nameOver(state, selection);
  if (old) return { action: 'underline', add: [{ ...old, state: 'confirmed' }] };
  const offered = from.proof.suggestion?.names?.find(
    (name) => from.proof === to.proof && name.from === from.gap && name.to === to.gap,
  );
  const made = offered ? spanOfName(from.proof, offered, 'confirmed') : drawnOn(selection);
  return put(state, selection, made, undefined, replacing);
}

/** Rejections of the suggested names that would show once a line over the selection is gone. */
export const rejectionsUnder = (state: BookState, selection: Stretch<Located>): Span[] =>
  state.naming
    ? partsOf(state, selection).flatMap((part) =>
        unrejected(part.proof)
          .filter((name) => overlap(name, part))
          .map((name) => spanOfName(part.proof, name, 'rejected')),
      )
    : [];

/** Records that the selection is no name, in place of its line if it has one. */
export function rejectName(state: BookState, selection: Stretch<Located>): Outcome {
  if (isPoint(selection)) return { objection: 'noSelection' };
  const old = nameOver(state, selection);
  // Another line is there now, so the name was shown before that was drawn.
  if (!old && overlapped(state, selection, 'underline').length > 0)
    return { objection: 'spanIsGone' };
  const own: Span = { ...(old ?? drawnOn(selection)), state: 'rejected' };
  return { action: 'underline', add: [...(old ? rejectionsUnder(state, selection) : []), own] };
}

/**
 * Moves one end of the selected name, or wavy line, by a unit, which confirms it. The cursor is that
 * end. The model's name is rejected where it was, so that it does not come back once the line is gone.
 */
export function moveName(
  state: BookState,
  selection: Stretch<Located>,
  end: 'from' | 'to',
  step: 1 | -1,
  replacing = false,
): Outcome {
  if (isPoint(selection)) return { objection: 'noSelection' };
  const at = { ...selection[end], gap: selection[end].gap + step };
  const moved = { ...selection, [end]: at };
  const size = at.proof.passage.units.length;
  // A name keeps a unit in the passage of each of its ends.
  const [least, most] = end === 'from' ? [0, size - 1] : [1, size];
  if (at.gap < least || at.gap > most || isPoint(moved)) return { objection: 'noPlaceForDivision' };
  const old = overlapped(state, selection, 'underline').find((span) =>
    isOver(state, span, selection),
  );
  const line = old && 'line' in old ? old.line : 'name';
  const outcome = put(state, moved, drawnOn(moved, line), old, replacing);
  if (!('action' in outcome)) return outcome;
  const left: Span[] =
    old?.origin === 'scholar' ? [] : [{ ...(old ?? drawnOn(selection)), state: 'rejected' }];
  return { ...outcome, add: [...left, ...outcome.add!], cursor: addressIn(at) };
}
