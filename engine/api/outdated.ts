import { setImmediate } from 'node:timers/promises';
import { Bans, outdatedNames, redoOutdated, type OutdatedMark } from '../../core/edits/outdated';
import type { Span } from '../../core/spans/span';
import { index, type BookSettings } from '../../rpc/schemas';
import type { OpenBook } from '../document/open-book';
import { checked } from './checked';
import type { Connection } from './connection';

/** Keys are answered at least this often while a book is looked through. */
const SLICE_MS = 8;

const bansOf = new WeakMap<BookSettings, Bans>();

async function outdatedIn({ document, suggestions }: OpenBook) {
  const taught = await (await suggestions.suggester()).taughtNames();
  const { state, record } = document;
  if (bansOf.get(record.settings)?.fold !== state.fold)
    bansOf.set(record.settings, new Bans(record.settings, state.fold));
  const bans = bansOf.get(record.settings)!;
  const [marks, names]: [OutdatedMark[][], Span[][]] = [[], []];
  let until = performance.now() + SLICE_MS;
  for (const { proofs, first } of state.blocks) {
    if (state.volumes.isFinal(first)) continue;
    for (const proof of proofs) {
      marks.push(bans.in(proof));
      if (!taught.isEmpty) names.push(outdatedNames(proof, taught, state.fold));
    }
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
  return { marks: marks.flat(), names: [...new Set(names.flat())] };
}

/** What was accepted unread, and goes against a later ban or rejection. */
export const outdatedApi = (connection: Connection) => ({
  /** No key waits for it. */
  outdated: checked([index], async (id) => {
    const { book } = connection.showing(id) ?? {};
    const { marks = [], names = [] } = book ? await outdatedIn(book) : {};
    return { marks: marks.length, names: names.length };
  }),

  /** In one step of undo. It returns how many there were. */
  redoOutdated: checked([index], async (id) => {
    const book = connection.services.books.get(id);
    const { count } = await book.apply(async (state) => {
      const { marks, names } = await outdatedIn(book);
      return { ...redoOutdated(state, marks, names), count: marks.length + names.length };
    });
    return count;
  }),
});
