// What a book's history keeps of its dealings with other copies. It goes with an edit, so it is undone,
// backed up and exported as that edit is.
import type { Action, Edit } from '../edits/edit';
import type { AuthorId } from '../spans/span';
import type { Key, Value } from './cells';

/** The edit that gave a cell its value. It stays with the value through every merge. */
export interface Stamp {
  readonly uid: string;
  readonly author: AuthorId | null;
  readonly madeAt: string;
  readonly action: Action;
  /** How many halves and spans the edit changed. */
  readonly size: number;
}

export interface Cell {
  readonly value: Value | null;
  readonly by: Stamp | null;
}

/** Another reading of some cells, which are taken or left together. The book shows its own meanwhile. */
export interface Conflict {
  /** No other conflict of this copy's history has it. */
  readonly id: number;
  /** Whose reading the book showed when it arose. */
  readonly against: AuthorId | null;
  /** Only those that the other side had changed have a stamp. */
  readonly cells: readonly (Cell & { readonly key: Key })[];
}

/**
 * For each edit that a copy has heard of, how often it has been undone or redone. So an odd number
 * says that it was withdrawn, and the greater of two numbers is the later news.
 */
export type Turns = ReadonlyMap<string, number>;

/** A cell, and the place of its stamp in a list of them, or -1 for none. */
export type Stamped = readonly [key: Key, stamp: number];

/** What a merge took in. */
export interface Intake {
  /** The file's name, and who saved it. */
  readonly file: string;
  readonly sender: AuthorId | null;
  /** The edits that were news. */
  readonly heard: readonly (readonly [uid: string, turns: number])[];
  readonly stamps: readonly Stamp[];
  /** The cells that it changed, in groups that go together. */
  readonly taken: readonly (readonly Stamped[])[];
  /** The cells that the other side had decided anew, and to the same effect. */
  readonly renewed: readonly Stamped[];
}

export interface Exchange {
  readonly intake?: Intake;
  /** The conflicts that the edit leaves to be decided, and the ids of those that it ends. */
  readonly raised?: readonly Conflict[];
  readonly closed?: readonly number[];
  /** The cells that count as decided by the edit, even where it leaves their values alone. */
  readonly decided?: readonly Key[];
}

/** An edit as a history holds it. */
export interface PastEdit extends Edit, Pick<Stamp, 'uid' | 'author' | 'madeAt'> {
  readonly exchange?: Exchange;
}

/** The conflicts that a history's exchanges leave undecided, and an id that none of them has used. */
export function conflictsAfter(exchanges: Iterable<Exchange>) {
  const open = new Map<number, Conflict>();
  let nextId = 1;
  for (const { raised = [], closed = [] } of exchanges) {
    for (const id of closed) open.delete(id);
    for (const conflict of raised) {
      open.set(conflict.id, conflict);
      nextId = Math.max(nextId, conflict.id + 1);
    }
  }
  return { conflicts: [...open.values()], nextId };
}

/** The stamp of each cell that a merge changed or renewed. */
export function* stampsIn({ taken, renewed, stamps }: Intake): Generator<[Key, Stamp | null]> {
  for (const group of [...taken, renewed])
    for (const [key, stamp] of group) yield [key, stamps[stamp] ?? null];
}
