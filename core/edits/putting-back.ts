// Puts back a column that the recogniser set aside. It is supplied silently, so that no address moves
// and one undo takes it out. Nothing records which column it was: its words, at its place, tell that.
import { charactersOf, charactersOfPart, type ScannedCharacter } from '../scans/page';
import { NO_UNIT, type Aside } from '../scans/tied';
import { isEmendation, keyOf } from '../spans/span';
import {
  afterId,
  beforeId,
  END,
  gapsWithin,
  isSupplied,
  type Address,
  type Stretch,
} from '../text/address';
import { align } from '../text/align';
import { wordsOf } from '../text/typed';
import type { BookState, Located } from './book-state';
import { outcomeOf } from './command';
import { Draft } from './draft';
import type { Patch } from './edit';
import type { Outcome } from './outcome';
import { addRemark } from './remarking';
import { located } from './selection';

const isUnit = ({ text }: ScannedCharacter): boolean => wordsOf(text).units.length === 1;
const keysOf = (units: readonly string[]) => Int32Array.from(units, (unit) => unit.codePointAt(0)!);

function suppliedIn(state: BookState, stretch: Stretch<Address>) {
  if (!state.spans.touching(stretch).some(isEmendation)) return [];
  return state
    .blocksOver(stretch)
    .flatMap((block) => state.blocks[block]!.passages)
    .flatMap((passage) => {
      const { from, to } = gapsWithin(passage, stretch);
      return passage.units
        .slice(from, to)
        .map((unit, nth) => ({ unit, id: passage.ids[from + nth]! }));
    })
    .filter(({ id }) => isSupplied(id))
    .sort((a, b) => a.id - b.id);
}

/** The id of the unit that each character has become. Empty unless most of the column is in the text. */
export function unitsPutBack(state: BookState, aside: Aside): Map<ScannedCharacter, number> {
  const to = aside.before === NO_UNIT ? END : beforeId(aside.before);
  const supplied = suppliedIn(state, { from: afterId(aside.after), to });
  if (supplied.length === 0) return new Map();
  const characters = charactersOf(aside.column).filter(isUnit);
  const texts = characters.map(({ text }) => state.forms.unit(text));
  const twins = Array.from(
    align(keysOf(supplied.map(({ unit }) => unit)), keysOf(texts)),
    (at) => supplied[at],
  );
  const same = twins.filter((twin, at) => twin?.unit === texts[at]).length;
  if (2 * same < characters.length) return new Map();
  return new Map(twins.flatMap((twin, at) => (twin ? [[characters[at]!, twin.id]] : [])));
}

/** The gap that a column goes in, and whether it stands after the marks and notes there. */
function placeFor(state: BookState, aside: Aside, others: readonly Aside[]) {
  const earlier = others
    .slice(0, others.indexOf(aside))
    .filter(({ after, leads }) => after === aside.after && leads === aside.leads)
    .flatMap((other) => [...unitsPutBack(state, other).values()]);
  const leads = aside.leads && aside.before !== NO_UNIT;
  const later = others
    .slice(others.indexOf(aside) + 1)
    .filter(({ before }) => before === aside.before)
    .flatMap((other) => [...unitsPutBack(state, other).values()]);
  let at: Located = located(
    state,
    leads ? beforeId(later[0] ?? aside.before) : afterId(earlier.at(-1) ?? aside.after),
  );
  let late = leads;
  // Within a note it is more of that note, and at a note's edge it is main text.
  while (at.proof.passage.parent && at.gap === (leads ? 0 : at.proof.passage.units.length)) {
    const { passage, gap } = at.proof.passage.parent;
    at = { block: at.block, proof: state.blocks[at.block]!.proofs[passage]!, gap };
    late = !leads;
  }
  return { at, late };
}

/** One patch that does what two would do in turn. */
function inTurn(first: Patch, second: Patch): Patch {
  const gone = new Set(second.remove?.map(keyOf));
  return {
    ...first,
    gaps: [...(first.gaps ?? []), ...(second.gaps ?? [])],
    add: [...(first.add ?? []).filter((span) => !gone.has(keyOf(span))), ...(second.add ?? [])],
    remove: [...(first.remove ?? []), ...(second.remove ?? [])],
  };
}

/** The patch, with each 夾注 of the column made a note where the text allows one. */
function withNotes(state: BookState, aside: Aside, supply: Patch): Patch {
  const units = unitsPutBack(state.trying(supply), aside);
  return aside.column.parts.reduce((patch, part) => {
    const ids = charactersOfPart(part).flatMap((character) => units.get(character) ?? []);
    if ('main' in part || ids.length === 0) return patch;
    const stretch = { from: beforeId(ids[0]!), to: afterId(ids.at(-1)!) };
    const noted = outcomeOf(state.trying(patch), { type: 'divide', how: 'note', ...stretch });
    return 'action' in noted ? inTurn(patch, noted) : patch;
  }, supply);
}

/** `others` are all the book's columns that are set aside, this one among them. */
export function putBack(state: BookState, aside: Aside, others: readonly Aside[]): Outcome {
  if (unitsPutBack(state, aside).size > 0) return { action: 'correct' };
  const { at, late } = placeFor(state, aside, others);
  const reading = charactersOf(aside.column)
    .filter(isUnit)
    .map(({ text }) => text)
    .join('');
  const remark = { kind: 'emendation', reading, collation: '', silent: true, late } as const;
  const supply = (replacing: boolean): Outcome =>
    addRemark(new Draft(state), { from: at, to: at }, remark, replacing);
  let outcome = supply(false);
  // It may join other silent words, but an emendation with a 校勘記 stays as the scholar made it.
  if (
    'obstacles' in outcome &&
    outcome.obstacles.every(({ what }) => 'silent' in what && what.silent)
  )
    outcome = supply(true);
  if (!('action' in outcome)) return outcome;
  const patch = at.proof.passage.parent ? outcome : withNotes(state, aside, outcome);
  const [first] = unitsPutBack(state.trying(patch), aside).values();
  return { ...patch, cursor: first === undefined ? undefined : afterId(first) };
}
