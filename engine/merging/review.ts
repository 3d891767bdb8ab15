// The two lists that a merge leaves to be read: the conflicts, and what it changed.
import { changesIn, type TakenChange } from '../../core/merging/changes';
import { holds, readsAs, valuesIn } from '../../core/merging/deciding';
import {
  describe,
  describeAgainst,
  siteOfKeys,
  type Difference,
} from '../../core/merging/describing';
import type { Conflict, Intake } from '../../core/merging/exchange';
import { Refusal } from '../../core/messages/refusal';
import type { AuthorId } from '../../core/spans/span';
import type { Address } from '../../core/text/address';
import type { Document } from '../document/document';

export interface Place {
  readonly id: number;
  readonly address: Address;
}

export interface Item extends Difference {
  readonly id: number;
  /** Of each version. What a merge replaced has none. */
  readonly authors: readonly [AuthorId | null | undefined, AuthorId | null];
  /** Which version the book now reads as, if either. */
  readonly stands: 0 | 1 | null;
}

const inOrder = (a: Place, b: Place): number => a.address - b.address || a.id - b.id;

/** One is left out for as long as the book reads as it does, since there is nothing to choose. */
export const conflictsIn = ({ journal, state }: Document): Conflict[] =>
  journal.exchanges.conflicts().filter((conflict) => !readsAs(state, valuesIn(conflict)));

export const placesOfConflicts = (document: Document): Place[] =>
  conflictsIn(document)
    .map(({ id, cells }) => ({
      id,
      address: siteOfKeys(
        document.state,
        cells.map(({ key }) => key),
      ),
    }))
    .sort(inOrder);

export function conflictIn({ journal, record }: Document, id: number): Conflict {
  const found = journal.exchanges.conflicts().find((conflict) => conflict.id === id);
  if (found) return found;
  throw new Refusal('{0}: that conflict has been decided already', record.title);
}

export const conflictItems = ({ journal, state }: Document, ids: readonly number[]): Item[] =>
  journal.exchanges
    .conflicts()
    .filter(({ id }) => ids.includes(id))
    .map((conflict) => ({
      ...describeAgainst(state, valuesIn(conflict)),
      ...{ id: conflict.id, stands: 0 },
      authors: [conflict.against, conflict.cells.find(({ by }) => by)?.by?.author ?? null],
    }));

/** The merges that stand and that changed something, the latest first. */
export const mergesIn = ({ journal }: Document) =>
  journal.exchanges
    .standing()
    .flatMap(({ uid, madeAt, exchange: { intake } }) =>
      intake?.taken.length ? { uid, madeAt, file: intake.file, sender: intake.sender } : [],
    )
    .reverse();

const known = new WeakMap<Intake, TakenChange[]>();

/** A change's id is its place here. */
export function changesOf({ journal, record }: Document, merge: string): TakenChange[] {
  const { id, exchange } = journal.exchanges.standing().find(({ uid }) => uid === merge) ?? {};
  const intake = exchange?.intake;
  if (!intake) throw new Refusal('{0}: that merge has been undone', record.title);
  if (!known.has(intake)) known.set(intake, changesIn(journal.edit(id!), intake));
  return known.get(intake)!;
}

export const placesOfChanges = (document: Document, merge: string, all: boolean): Place[] =>
  changesOf(document, merge)
    .flatMap(({ after, isAcceptance }, id) =>
      isAcceptance && !all ? [] : { id, address: siteOfKeys(document.state, after.keys()) },
    )
    .sort(inOrder);

export function changeItems(document: Document, merge: string, ids: readonly number[]): Item[] {
  const [changes, { state }] = [changesOf(document, merge), document];
  return ids
    .filter((id) => id < changes.length)
    .map((id) => {
      const { before, after, author } = changes[id]!;
      const stands = holds(state, after) ? 1 : holds(state, before) ? 0 : null;
      return { ...describe(state, before, after), id, stands, authors: [undefined, author] };
    });
}
