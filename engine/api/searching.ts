import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { applyChoice } from '../../core/edits/applying';
import { excerpt, citedAt, spell } from '../../core/marks/excerpt';
import { sides } from '../../core/marks/marks';
import { marksAt, type Proof } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import { previewOf } from '../../core/review/preview';
import { occurrences, phraseOf } from '../../core/search/concordance';
import { inconsistencies } from '../../core/search/consistency';
import { isCorrected, repeatsOf } from '../../core/search/repeats';
import { addressOf } from '../../core/text/address';
import type { Passage } from '../../core/text/book';
import { address, index, line } from '../../rpc/schemas';
import type { OpenBook } from '../document/open-book';
import { checked } from './checked';
import type { Connection } from './connection';

const MOST_LISTED = 2000;
const REACH = 6;
/** No more are offered than can be looked over. */
const MOST_OFFERED = 100;
const OFFER_REACH = 5;
/** Keys are answered at least this often while a book is first folded. */
const SLICE_MS = 8;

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
  const keys: Int32Array[] = [];
  let until = performance.now() + SLICE_MS;
  for (const { passage } of proofs) {
    keys.push(keysOf(passage));
    if (keys.length % 64 > 0 || performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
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

  /** Where else to make the fix that was made at these gaps of one passage. No key waits for it. */
  repeats: checked([index, z.array(address).min(1)], async (id, fix) => {
    const { book } = connection.showing(id) ?? {};
    if (!book) return [];
    const sites = fix.flatMap((at) => book.document.state.locate(at) ?? []);
    if (!sites.some(({ proof, gap }) => isCorrected(proof, gap))) return [];
    const { proofs, keys } = await searchable(book);
    const { passage } = sites[0]!.proof;
    const source = proofs.findIndex((proof) => proof.passage === passage);
    const gaps = sites.filter(({ proof }) => proof.passage === passage).map(({ gap }) => gap);
    return (source < 0 ? [] : repeatsOf(proofs, keys, source, gaps))
      .slice(0, MOST_OFFERED)
      .map(({ passage: nth, reading }) => {
        const [proof, first] = [proofs[nth]!, Math.min(...reading.keys())];
        return {
          address: addressOf(proof.passage, first),
          page: citedAt(proof, first),
          preview: previewOf(proof, reading, OFFER_REACH),
          stops: Array.from(reading, ([gap, stop]) => ({
            at: addressOf(proof.passage, gap),
            stop,
          })),
        };
      });
  }),

  inconsistencies: checked([index], (id) =>
    connection.settled(id, false, async (book) => {
      const { proofs, keys } = await searchable(book);
      return inconsistencies(proofs, keys).slice(0, MOST_LISTED);
    }),
  ),
});
