// The command that keeps, adopts or dismisses what the witnesses have at one place.
import { overlap, partsIn } from '../spans/placing';
import { BY_SCHOLAR, keyOf, type Anchored, type Remark, type Span } from '../spans/span';
import {
  addressAfter,
  addressBefore,
  leansOnNext,
  type Address,
  type Stretch,
} from '../text/address';
import type { BookState } from './book-state';
import type { Outcome } from './outcome';
import { located, subjectOf } from './selection';

export type Verdict = Extract<Remark, { kind: 'variant' | 'emendation' }>;

export interface Settling extends Stretch<Address> {
  /** An emendation adopts a reading, and a variant keeps the base. */
  readonly verdict: Verdict;
  readonly dismissed?: boolean;
  readonly replacing?: boolean;
}

export const isVerdict = (span: Span): span is Verdict & Anchored =>
  span.kind === 'variant' || span.kind === 'emendation';

/** A span passes over the notes within it, so where they go with it each needs a deletion of its own. */
function notesWithin(state: BookState, { from, to }: Stretch<Address>): (Verdict & Anchored)[] {
  return state
    .blocksOver({ from, to })
    .flatMap((block) => state.blocks[block]!.passages.slice(1))
    .map((note) => ({
      from: addressBefore(note, 0),
      to: addressAfter(note, note.units.length - 1),
    }))
    .filter((note) => from < note.from && note.to < to)
    .map((note) => ({ kind: 'emendation', reading: '', collation: '', ...note, ...BY_SCHOLAR }));
}

/** Whether two spans share a character, or one is a gap inside the other. */
const meet = (state: BookState, a: Verdict & Anchored, b: Verdict & Anchored): boolean =>
  state.blocksOver(a).some((block) => {
    const [ours, theirs] = [a, b].map((span) => partsIn(state.blocks[block]!.passages, span));
    return ours!.some(([passage, own]) =>
      theirs!.some(([other, part]) => passage === other && overlap(own, part)),
    );
  });

/** Unlike a selection, a variant may begin in a note and end in the main text, as a lost leaf does. */
export function settle(
  state: BookState,
  { from, to, verdict, dismissed, replacing }: Settling,
): Outcome {
  for (const address of [from, to]) located(state, address);
  const isPoint = from === to;
  const adopts = verdict.kind === 'emendation';
  if (isPoint ? adopts && !verdict.reading : from > to || !leansOnNext(from) || leansOnNext(to))
    return { objection: 'noSelection' };
  const made: Verdict & Anchored = {
    ...verdict,
    from,
    to,
    ...BY_SCHOLAR,
    ...(dismissed && !adopts && { state: 'rejected' }),
  };
  const add = [made, ...(adopts ? notesWithin(state, made) : [])];
  const isRival = (span: Verdict & Anchored): boolean => {
    if (add.some((own) => keyOf(own) === keyOf(span))) return true;
    if (dismissed || !add.some((own) => meet(state, own, span))) return false;
    if (adopts && span.kind === 'emendation') return true;
    // What is said of a lost leaf leaves room for what the other witnesses have on it.
    return !span.long === !verdict.long && (span.kind === 'variant' || span.readings !== undefined);
  };
  const remove = state.spans.touching({ from, to }).filter(isVerdict).filter(isRival);
  const obstacles = remove
    .filter((span) => span.state !== 'rejected')
    .map((what) => ({ subject: subjectOf(state, what), what }));
  if (obstacles.length > 0 && !replacing) return { obstacles };
  return { action: adopts ? 'adopt' : dismissed ? 'dismiss' : 'keep', add, remove };
}
