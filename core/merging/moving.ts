// Takes what a merge needs through a mapping, when a book is given a revised source or meets a copy
// that has another.
import type { BookState } from '../edits/book-state';
import type { Mapping } from '../edits/mapping';
import { BY_SCHOLAR, keyOf, type Span } from '../spans/span';
import { anchorsOf, isHalf, isSpan, spanKeyOf, type Key } from './cells';
import { cellIn, stateOf, type Copy } from './copy';
import type { Cell, Conflict, Exchange, Stamped } from './exchange';
import { fixedPairsIn } from './extents';

function movedKey(key: Key, mapping: Mapping): Key | null {
  if (isHalf(key)) return mapping.address(key);
  const anchors = anchorsOf(key);
  if (!anchors) return key;
  // Where a span goes depends on its kind and its ends alone.
  const span = mapping.span({ ...anchors, ...BY_SCHOLAR } as Span);
  return span && keyOf(span) + key.slice(spanKeyOf(key).length);
}

function movedCell(key: Key, { value, by }: Cell, mapping: Mapping) {
  const to = movedKey(key, mapping);
  if (to === null) return null;
  return { key: to, value: isSpan(value) ? ({ ...value, ...anchorsOf(to) } as Span) : value, by };
}

/** A reading that has lost a part could leave half a pair, so it goes whole or not at all. */
function movedConflict(conflict: Conflict, mapping: Mapping): Conflict | null {
  const moved = conflict.cells.map((cell) => movedCell(cell.key, cell, mapping));
  return moved.every((cell) => cell !== null) ? { ...conflict, cells: moved } : null;
}

export function movedExchange(exchange: Exchange, mapping: Mapping): Exchange {
  const { intake, raised, decided } = exchange;
  const moved = (cells: readonly Stamped[]): Stamped[] =>
    cells.flatMap(([key, stamp]) => {
      const to = movedKey(key, mapping);
      return to === null ? [] : [[to, stamp] as const];
    });
  return {
    ...exchange,
    intake: intake && {
      ...intake,
      taken: intake.taken.map(moved).filter((group) => group.length > 0),
      renewed: moved(intake.renewed),
    },
    raised: raised?.flatMap((conflict) => movedConflict(conflict, mapping) ?? []),
    decided: decided?.flatMap((key) => movedKey(key, mapping) ?? []),
  };
}

/** The halves that cannot go, because their pair has an end that finds no place. */
function strandedIn(state: BookState, mapping: Mapping): Set<Key> {
  return new Set(
    [...fixedPairsIn(state).values()]
      .map(({ ends }) => ends.map(({ half }) => half))
      .filter((halves) => halves.some((half) => mapping.address(half) === null))
      .flat(),
  );
}

/** Their copy on our base text, and those of its cells that we have never seen and that found no place. */
export function movedCopy(theirs: Copy, ours: Copy, mapping: Mapping) {
  const [cells, unplaced] = [new Map<Key, Cell>(), [] as Key[]];
  const stranded = strandedIn(theirs.state, mapping);
  for (const [key, cell] of theirs.cells) {
    const moved = stranded.has(key) ? null : movedCell(key, cell, mapping);
    if (moved) cells.set(moved.key, moved);
    else if (cell.value && cell.by && !ours.heard.has(cell.by.uid)) unplaced.push(key);
  }
  // Work of ours that their text has no place for is not work that they took away.
  for (const [key, cell] of ours.cells)
    if (cell.by && !cellIn({ cells }, key).by && theirs.heard.has(cell.by.uid))
      cells.set(key, cell);
  const conflicts = theirs.conflicts.flatMap((one) => movedConflict(one, mapping) ?? []);
  const { base, redo } = ours.state;
  const state = stateOf(base.blocks, cells, theirs.state.editorial).redoing(redo);
  return { theirs: { ...theirs, state, cells, conflicts }, unplaced };
}
