// Puts back a column that the recogniser set aside. It is supplied silently, so that no address moves
// and one undo takes it out. Nothing records which column it was: its words, at its place, tell that.
import { charactersOf, charactersOfPart, type ScannedCharacter } from '../scans/page';
import { NO_UNIT, type Aside, type Omission } from '../scans/tied';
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
import type { Made, Outcome } from './outcome';
import { addRemark } from './remarking';

/** So many units more than a column has are taken for the scholar's corrections of it. */
const FEW = 3;

const isUnit = ({ text }: ScannedCharacter): boolean => wordsOf(text).units.length === 1;
const wordsIn = ({ column }: Aside): ScannedCharacter[] => charactersOf(column).filter(isUnit);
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

type Supplied = ReturnType<typeof suppliedIn>[number];

/** The id of the unit that each character of a column has become. */
export type UnitsOfColumn = ReadonlyMap<ScannedCharacter, number>;

/** Where among some supplied units a column's words fit best, and the share of them that is there. */
function fitOf({ forms }: BookState, aside: Aside, supplied: readonly Supplied[]) {
  const characters = wordsIn(aside);
  const texts = characters.map(({ text }) => forms.unit(text));
  const sameFrom = (start: number): number =>
    texts.filter((text, at) => supplied[start + at]?.unit === text).length;
  let start = 1 - texts.length;
  for (let at = start; at < supplied.length; at++) if (sameFrom(at) > sameFrom(start)) start = at;
  const isAlone = supplied.length <= texts.length + FEW;
  const near = isAlone ? supplied : supplied.slice(Math.max(start, 0), start + texts.length);
  const twins = Array.from(
    align(keysOf(near.map(({ unit }) => unit)), keysOf(texts)),
    (at) => near[at],
  );
  const same = twins.filter((twin, at) => twin?.unit === texts[at]).length;
  const pairs = twins.flatMap((twin, at) => (twin ? [[characters[at]!, twin.id] as const] : []));
  return { aside, share: same / (texts.length || 1), units: new Map(pairs) };
}

/** The columns of an omission that are in the text, or at least half of whose words are. */
export function columnsPutBack(
  state: BookState,
  { after, before, asides }: Omission,
): Map<Aside, UnitsOfColumn> {
  const found = new Map<Aside, UnitsOfColumn>();
  let free = suppliedIn(state, {
    from: afterId(after),
    to: before === NO_UNIT ? END : beforeId(before),
  });
  // The two halves of a 版心 read much alike, so the best fit chooses first.
  while (free.length > 0) {
    const [best] = asides
      .filter((aside) => !found.has(aside))
      .map((aside) => fitOf(state, aside, free))
      .sort((a, b) => b.share - a.share);
    if (!best || best.share < 0.5) break;
    found.set(best.aside, best.units);
    const taken = new Set(best.units.values());
    free = free.filter(({ id }) => !taken.has(id));
  }
  return found;
}

/** The ids of the columns that are in the text, in the order of the scan. */
const idsIn = (back: ReadonlyMap<Aside, UnitsOfColumn>, asides: readonly Aside[]): number[] =>
  asides.flatMap((aside) => [...(back.get(aside)?.values() ?? [])]);

/** The same gap in the main text, if it is at the edge of a note. Within a note, a column is more of it. */
function outOfNote(state: BookState, at: Located): Located {
  const { parent, units } = at.proof.passage;
  if (!parent || (at.gap > 0 && at.gap < units.length)) return at;
  const proof = state.blocks[at.block]!.proofs[parent.passage]!;
  return outOfNote(state, { block: at.block, proof, gap: parent.gap });
}

/** The gaps where a column could go, the best first. `late` is after the gap's marks and notes. */
function placesFor(state: BookState, omission: Omission, aside: Aside) {
  const [back, nth] = [columnsPutBack(state, omission), omission.asides.indexOf(aside)];
  const previous = idsIn(back, omission.asides.slice(0, nth)).at(-1) ?? omission.after;
  const next = idsIn(back, omission.asides.slice(nth + 1))[0] ?? omission.before;
  const ends = [afterId(previous), beforeId(next)];
  const gaps = (aside.leads ? ends.reverse() : ends).flatMap((end) => state.locate(end) ?? []);
  return [...gaps.map((at) => outOfNote(state, at)), ...gaps].flatMap((at) =>
    [aside.leads, !aside.leads].map((late) => ({ at, late })),
  );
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
function withNotes(state: BookState, supply: Patch, aside: Aside, units: UnitsOfColumn): Patch {
  return aside.column.parts.reduce((patch, part) => {
    const ids = charactersOfPart(part).flatMap((character) => units.get(character) ?? []);
    if ('main' in part || ids.length === 0) return patch;
    const stretch = { from: beforeId(ids[0]!), to: afterId(ids.at(-1)!) };
    const noted = outcomeOf(state.trying(patch), { type: 'divide', how: 'note', ...stretch });
    return 'action' in noted ? inTurn(patch, noted) : patch;
  }, supply);
}

/** It may join other silent words, but an emendation with a 校勘記 stays as the scholar made it. */
function supplied(state: BookState, reading: string, at: Located, late: boolean): Outcome {
  const remark = { kind: 'emendation', reading, collation: '', silent: true, late } as const;
  const supply = (replacing: boolean): Outcome =>
    addRemark(new Draft(state), { from: at, to: at }, remark, replacing);
  const outcome = supply(false);
  const joins =
    'obstacles' in outcome &&
    outcome.obstacles.every(({ what }) => 'silent' in what && what.silent);
  return joins ? supply(true) : outcome;
}

/** Undefined where no gap takes the column whole, and in its order among the others that are back. */
export function putBack(state: BookState, omission: Omission, aside: Aside): Made | undefined {
  if (columnsPutBack(state, omission).has(aside)) return { action: 'correct' };
  const words = wordsIn(aside).map(({ text }) => text);
  for (const { at, late } of placesFor(state, omission, aside)) {
    const outcome = supplied(state, words.join(''), at, late);
    if (!('action' in outcome)) continue;
    const back = columnsPutBack(state.trying(outcome), omission);
    const [units, ids] = [back.get(aside), idsIn(back, omission.asides)];
    if (units?.size !== words.length || ids.some((id, nth) => id < ids[nth - 1]!)) continue;
    const patch = at.proof.passage.parent ? outcome : withNotes(state, outcome, aside, units);
    return { ...patch, cursor: afterId(Math.min(...units.values())) };
  }
  return undefined;
}
