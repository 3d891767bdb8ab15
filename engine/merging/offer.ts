// A merge into a book of the library: which book a file is a copy of, and what it would bring.
import { changesIn } from '../../core/merging/changes';
import { copyOf } from '../../core/merging/copy';
import { kindOf, KINDS, type Kind } from '../../core/merging/describing';
import type { Phrase } from '../../core/messages/phrase';
import type { Document, Saved } from '../document/document';
import { AuthorStore } from '../library/authors';
import type { BookRecord, BookStore } from '../library/books';
import { WitnessStore } from '../library/witnesses';
import type { Incoming, Plan } from './incoming';

export interface Offer {
  readonly book: number;
  readonly title: string;
  readonly file: string;
  /** The names of those whose changes it brings, the busiest first. One who gave none has ''. */
  readonly authors: readonly string[];
  /** How many changes it brings, and how many of those only accept what was shown. */
  readonly taken: number;
  readonly accepted: number;
  /** The others, by kind. */
  readonly kinds: readonly (readonly [Kind, number])[];
  /** Those that it raises, and those of ours that it ends. */
  readonly conflicts: number;
  readonly closed: number;
  readonly isCarried: boolean;
  readonly unplaced: readonly Phrase[];
}

/**
 * The book that a file seems to be a copy of: one with its id, or else its source, or else its title.
 * Among several, it is the one that is shown, or else the scholar's own that was last opened.
 */
export function bookFor(store: BookStore, incoming: Incoming, isShown: (id: number) => boolean) {
  const rank = ({ id, imported }: BookRecord): number => (isShown(id) ? 0 : 1 + imported);
  const books = store
    .cards()
    .filter(({ removedAt }) => removedAt === null)
    .map(({ id }) => store.record(id))
    .sort((a, b) => rank(a) - rank(b));
  for (const field of ['uid', 'fingerprint', 'title'] as const) {
    const found = books.find((book) => book[field] === incoming[field]);
    if (found) return found.id;
  }
  return undefined;
}

export function planIn({ state, journal, record, files }: Document, incoming: Incoming): Plan {
  const history = { edits: journal.edits(), turns: journal.exchanges.turns() };
  const copy = copyOf({ base: state.base.blocks, redo: state.redo, ...history });
  return incoming.planFor({ name: record.title, copy, files: files.map(({ name }) => name) });
}

function tallied<T>(items: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function offerOf({ db, id, state, record }: Document, plan: Plan): Offer {
  const { intake, raised, closed } = plan.patch.exchange;
  const changes = changesIn(state.editOf(plan.patch), intake);
  const made = changes.filter(({ isAcceptance }) => !isAcceptance);
  const kinds = tallied(made.map(({ before, after }) => kindOf(before, after)));
  const known = [...plan.authors, ...new AuthorStore(db).all()];
  const authors = tallied([
    ...changes.map(({ author }) => author),
    ...raised.map(({ cells }) => cells.find(({ by }) => by)?.by?.author ?? intake.sender),
  ]);
  return {
    ...{ book: id, title: record.title, file: intake.file },
    authors: [...authors]
      .sort((a, b) => b[1] - a[1])
      .map(([author]) => known.find((one) => one.id === author)?.name ?? ''),
    ...{ taken: changes.length, accepted: changes.length - made.length },
    kinds: KINDS.filter((kind) => kinds.has(kind)).map((kind) => [kind, kinds.get(kind)!]),
    ...{ conflicts: raised.length, closed: closed.length },
    ...{ isCarried: plan.isCarried, unplaced: plan.unplaced },
  };
}

export const savingOf = ({ db, id }: Document, { patch, witnesses, authors }: Plan): Saved => ({
  ...patch,
  alongside() {
    new WitnessStore(db, id).add(witnesses);
    new AuthorStore(db).learn(authors);
  },
});
