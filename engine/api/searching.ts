import { z } from 'zod';
import { applyChoice } from '../../core/edits/applying';
import { excerpt, citedAt, spell } from '../../core/marks/excerpt';
import { sides } from '../../core/marks/marks';
import { marksAt, type Proof } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import { occurrences, phraseOf } from '../../core/search/concordance';
import { inconsistencies } from '../../core/search/consistency';
import { addressOf } from '../../core/text/address';
import type { Passage } from '../../core/text/book';
import { address, index, line } from '../../rpc/schemas';
import type { OpenBook } from '../document/open-book';
import { checked } from './checked';
import type { Connection } from './connection';

const MOST_LISTED = 2000;
const REACH = 6;

const folded = new WeakMap<object, WeakMap<Passage, Int32Array>>();

/** The book's passages, each with its units folded for search, and the way to fold a phrase. */
async function searchable(book: OpenBook) {
  const { vocabulary } = (await book.scheduler).suggester.punctuator;
  if (!folded.has(vocabulary)) folded.set(vocabulary, new WeakMap());
  const known = folded.get(vocabulary)!;
  const keysOf = (passage: Passage): Int32Array => {
    if (!known.has(passage)) known.set(passage, Int32Array.from(passage.units, vocabulary.fold));
    return known.get(passage)!;
  };
  const proofs = book.document.state.blocks.flatMap((block) => block.proofs);
  const keys = proofs.map(({ passage }) => keysOf(passage));
  const find = (phrase: Passage | undefined) =>
    Array.from(phrase ? occurrences(keys, keysOf(phrase)) : [], ({ passage, gap }) => ({
      ...{ proof: proofs[passage]!, gap, from: addressOf(proofs[passage]!.passage, gap) },
    }));
  return { proofs, keys, keysOf, find };
}

function hitAt(proof: Proof, gap: number, end: number) {
  const [[closing, opening], [ending, next]] = [
    sides(marksAt(proof, gap)),
    sides(marksAt(proof, end)),
  ];
  const title = opening.filter(({ mark }) => mark === '《');
  return {
    from: addressOf(proof.passage, gap),
    to: addressOf(proof.passage, end),
    page: citedAt(proof, gap + 1),
    before:
      excerpt(proof, gap - REACH, gap) +
      spell([...closing, ...opening.filter((placed) => !title.includes(placed))]),
    phrase: spell(title) + excerpt(proof, gap, end) + spell(ending),
    after: spell(next) + excerpt(proof, end, end + REACH),
  };
}

export const searchingApi = (connection: Connection) => ({
  /** Each place where a phrase occurs, whatever its marks and spelling, and how it is punctuated. */
  concordance: checked([index, z.string()], (id, typed) =>
    connection.inTurn(id, async (book) => {
      const phrase = phraseOf(typed);
      const found = (await searchable(book)).find(phrase);
      return {
        total: found.length,
        hits: found
          .slice(0, MOST_LISTED)
          .map(({ proof, gap }) => hitAt(proof, gap, gap + phrase!.units.length)),
      };
    }),
  ),

  /**
   * Punctuates a phrase as it is `typed`, in one step of undo: at `all` its places but the
   * `exceptions`, or else at those alone. Places where that would harm something are passed over.
   */
  applyChoice: checked(
    [
      index,
      z.string(),
      z.string(),
      line.nullable(),
      z.object({ all: z.boolean(), exceptions: z.array(address) }),
    ],
    (id, searched, typed, underline, { all, exceptions }) =>
      connection.inTurn(id, async (book) => {
        const { keysOf, find } = await searchable(book);
        const [phrase, choice] = [phraseOf(searched), phraseOf(typed)];
        if (!phrase || !choice || keysOf(phrase).join() !== keysOf(choice).join())
          throw new Refusal(
            '{0}: it is not the phrase that was searched for; change only its marks',
            typed,
          );
        const excepted = new Set(exceptions);
        const starts = find(choice).flatMap(({ from }) => (excepted.has(from) === all ? [] : from));
        const { skipped, ...patch } = applyChoice(book.document.state, starts, choice, underline);
        book.apply(patch);
        return { applied: starts.length - skipped.length, skipped: skipped.length };
      }),
  ),

  inconsistencies: checked([index], (id) =>
    connection.settled(id, false, async (book) => {
      const { proofs, keys } = await searchable(book);
      return inconsistencies(proofs, keys).slice(0, MOST_LISTED);
    }),
  ),
});
