// One copy of a book as a merge sees it: what each cell holds, which edit put it there, and which
// edits the copy has heard of.
import { UNEDITED, type Editorial } from '../editions/editorial';
import { BookState } from '../edits/book-state';
import type { Edit } from '../edits/edit';
import type { StoredHalves } from '../edits/marked-block';
import type { Decision } from '../marks/proof';
import { signed } from '../spans/authorship';
import { firstWhere, type Address } from '../text/address';
import type { Block } from '../text/blocks';
import {
  cellsOfEditorial,
  cellsOfSpan,
  changesBetween,
  isHalf,
  isSetting,
  spanKeyOf,
  spanOfCells,
  type Key,
  type Value,
} from './cells';
import {
  conflictsAfter,
  stampsIn,
  type Cell,
  type Conflict,
  type Exchange,
  type PastEdit,
  type Stamp,
  type Turns,
} from './exchange';

export interface Copy {
  /** It has no suggestions. */
  readonly state: BookState;
  readonly cells: ReadonlyMap<Key, Cell>;
  readonly heard: Turns;
  readonly conflicts: readonly Conflict[];
  /** For the next conflict. */
  readonly nextId: number;
}

const EMPTY: Cell = { value: null, by: null };

export const cellIn = ({ cells }: Pick<Copy, 'cells'>, key: Key): Cell => cells.get(key) ?? EMPTY;

/** What an edit leaves in the cells that it changes. */
export function* writtenBy({ gaps, spans, editorial }: Edit): Generator<[Key, Value | null]> {
  for (const { address, after } of gaps) yield [address, after];
  for (const { before, after } of spans)
    yield* changesBetween(cellsOfSpan(before), cellsOfSpan(after));
  if (editorial)
    yield* changesBetween(cellsOfEditorial(editorial.before), cellsOfEditorial(editorial.after));
}

function halvesIn(cells: Copy['cells']): StoredHalves {
  const at = (address: Address) => (cells.get(address)?.value ?? undefined) as Decision | undefined;
  const sorted = Float64Array.from([...cells.keys()].filter(isHalf).filter(at)).sort();
  const firstAbove = (bound: number): number =>
    firstWhere(sorted.length, (n) => sorted[n]! > bound);
  return {
    at,
    within: ({ from, to }) =>
      new Map(
        Array.from(sorted.subarray(firstAbove(from - 1), firstAbove(to)), (address) => [
          address as Address,
          at(address as Address)!,
        ]),
      ),
  };
}

export function stateOf(base: readonly Block[], cells: Copy['cells'], editorial: Editorial) {
  const parts = new Map<string, Value[]>();
  for (const [key, { value }] of cells)
    if (value && !isHalf(key) && !isSetting(key) && !parts.get(spanKeyOf(key))?.push(value))
      parts.set(spanKeyOf(key), [value]);
  const spans = [...parts.values()].flatMap((values) => spanOfCells(values) ?? []);
  return BookState.open(base, { halves: halvesIn(cells), spans, editorial });
}

/** Words from before authors were kept are those of the edit that holds them. */
const withAuthors = (edit: PastEdit): Edit => ({
  ...edit,
  spans: edit.spans.map(({ before, after }) => ({
    before,
    after: after && signed(after, edit.author),
  })),
});

export interface History {
  readonly base: readonly Block[];
  /** Those that stand, oldest first. */
  readonly edits: Iterable<PastEdit>;
  /** Of its own edits that were ever undone. */
  readonly turns: Turns;
  /** Whether the model replaces the source's marks. */
  readonly redo: boolean;
}

export function copyOf({ base, edits, turns, redo }: History): Copy {
  const [cells, heard] = [new Map<Key, Cell>(), new Map(turns)];
  const exchanges: Exchange[] = [];
  let editorial = UNEDITED;
  const hear = (uid: string, times: number) => heard.set(uid, Math.max(heard.get(uid) ?? 0, times));
  const stamp = (key: Key, by: Stamp | null) => cells.set(key, { ...cellIn({ cells }, key), by });
  for (const edit of edits) {
    const { uid, author, madeAt, action, exchange } = edit;
    const own = { uid, author, madeAt, action, size: edit.gaps.length + edit.spans.length };
    const intake = exchange?.intake;
    for (const [key, value] of writtenBy(edit.spans.length > 0 ? withAuthors(edit) : edit))
      cells.set(key, { value, by: intake ? null : own });
    editorial = edit.editorial?.after ?? editorial;
    if (exchange) exchanges.push({ raised: exchange.raised, closed: exchange.closed });
    for (const key of exchange?.decided ?? []) stamp(key, own);
    // A merge decides nothing of its own, so it is no news to any other copy.
    if (!intake) hear(uid, 0);
    else {
      for (const [other, times] of intake.heard) hear(other, times);
      for (const [key, by] of stampsIn(intake)) stamp(key, by);
    }
  }
  const state = stateOf(base, cells, editorial).redoing(redo);
  return { state, cells, heard, ...conflictsAfter(exchanges) };
}
