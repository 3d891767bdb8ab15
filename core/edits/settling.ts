// The command that keeps, adopts or dismisses what the witnesses have at one place.
import { overlap, partsIn } from '../spans/placing';
import { BY_SCHOLAR, keyOf, type Anchored, type Remark, type Span } from '../spans/span';
import {
  addressAfter,
  addressBefore,
  afterId,
  beforeId,
  idAt,
  isSupplied,
  leansOnNext,
  type Address,
  type Stretch,
} from '../text/address';
import { withoutMarks } from '../text/typed';
import type { BookState } from './book-state';
import { division } from './dividing';
import type { Patch } from './edit';
import type { Outcome } from './outcome';
import { reworded } from './rewording';
import { located, subjectOf } from './selection';
import { idsOf } from './twins';

export type Ruling = Extract<Remark, { kind: 'variant' | 'emendation' }>;

export interface Settling extends Stretch<Address> {
  /** An emendation adopts a reading, and a variant keeps the base. */
  readonly verdict: Ruling;
  readonly dismissed?: boolean;
  /** The verdict that the scholar is changing into this one, which goes unasked. */
  readonly instead?: Span;
  /** Words that it supplies are a paragraph or a note of their own. */
  readonly as?: 'paragraph' | 'note';
  readonly replacing?: boolean;
}

export const isVerdict = (span: Span): span is Ruling & Anchored =>
  span.kind === 'variant' || span.kind === 'emendation';

/** A span passes over the notes within it, so where they go with it each needs a deletion of its own. */
function notesWithin(state: BookState, { from, to }: Stretch<Address>): (Ruling & Anchored)[] {
  return state
    .blocksOver({ from, to })
    .flatMap((block) => state.blocks[block]!.layout.base().slice(1))
    .filter(({ units }) => units.length > 0)
    .map((note) => ({
      from: addressBefore(note, 0),
      to: addressAfter(note, note.units.length - 1),
    }))
    .filter((note) => from < note.from && note.to < to)
    .map((note) => ({ kind: 'emendation', reading: '', collation: '', ...note, ...BY_SCHOLAR }));
}

/** Whether two spans share a character, or one is a gap inside the other. */
const meet = (state: BookState, a: Ruling & Anchored, b: Ruling & Anchored): boolean =>
  state.blocksOver(a).some((block) => {
    const [ours, theirs] = [a, b].map((span) => partsIn(state.blocks[block]!.layout.base(), span));
    return ours!.some(([passage, own]) =>
      theirs!.some(([other, part]) => passage === other && overlap(own, part)),
    );
  });

/** The patch, with the divisions that make a paragraph or a note of the words that it supplies. */
function setApart(state: BookState, patch: Patch, supply: Span, as: 'paragraph' | 'note'): Patch {
  const next = state.trying(patch);
  const ids = idsOf(next, supply);
  if (ids.length === 0) return patch;
  const [from, to] = [beforeId(ids[0]!), afterId(ids.at(-1)!)];
  const { proof, gap } = located(next, from);
  const { ids: all, kind } = proof.passage;
  const following = all[gap + ids.length];
  const divisions =
    as === 'note'
      ? [division('note', from, to)]
      : [
          ...(gap > 0 ? [division('split', from)] : []),
          ...(following ? [division('split', beforeId(following))] : []),
          ...(kind === 'heading' ? [division('paragraph', from)] : []),
        ];
  return proof.index > 0 ? patch : { ...patch, add: [...(patch.add ?? []), ...divisions] };
}

/** Unlike a selection, a variant may begin in a note and end in the main text, as a lost leaf does. */
export function settle(
  state: BookState,
  { from, to, verdict, dismissed, replacing, as, instead }: Settling,
): Outcome {
  for (const address of [from, to]) located(state, address);
  const isPoint = from === to;
  const adopts = verdict.kind === 'emendation';
  if (
    isPoint
      ? adopts && !withoutMarks(verdict.reading)
      : from > to || !leansOnNext(from) || leansOnNext(to)
  )
    return { objection: 'noSelection' };
  if (adopts && [from, to].map(idAt).some(isSupplied)) return { objection: 'noPlaceForDivision' };
  const made: Ruling & Anchored = {
    ...verdict,
    from,
    to,
    ...BY_SCHOLAR,
    ...(dismissed && !adopts && { state: 'rejected' }),
  };
  const add = [made, ...(adopts ? notesWithin(state, made) : [])];
  const isRival = (span: Ruling & Anchored): boolean => {
    if (add.some((own) => keyOf(own) === keyOf(span))) return true;
    if (!add.some((own) => meet(state, own, span))) return false;
    // Dismissing a variant withdraws only what was decided of the witnesses there.
    if (dismissed && !span.readings) return false;
    if (adopts && span.kind === 'emendation') return true;
    // What is said of a lost leaf leaves room for what the other witnesses have on it.
    return !span.long === !verdict.long && (span.kind === 'variant' || span.readings !== undefined);
  };
  const isInstead = (span: Span): boolean =>
    instead !== undefined && keyOf(span) === keyOf(instead);
  const remove = state.spans
    .touching({ from, to })
    .filter(isVerdict)
    .filter((span) => isInstead(span) || isRival(span));
  const obstacles = remove
    .filter((span) => span.state !== 'rejected' && !isInstead(span))
    .map((what) => ({ subject: subjectOf(state, what), what }));
  if (obstacles.length > 0 && !replacing) return { obstacles };
  const action = adopts ? (verdict.silent ? 'correct' : 'adopt') : dismissed ? 'dismiss' : 'keep';
  const patch = reworded<Patch>(state, { action, add, remove });
  return as && adopts && isPoint ? setApart(state, patch, made, as) : patch;
}
