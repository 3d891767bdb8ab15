import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { applyChoice } from '../../core/edits/applying';
import type { BookState } from '../../core/edits/book-state';
import { correctAll } from '../../core/edits/correcting';
import { located } from '../../core/edits/selection';
import { excerpt, spell } from '../../core/marks/excerpt';
import { pairKind, sides } from '../../core/text/marks';
import { pairingOf } from '../../core/marks/pairs';
import { freshProof, marksAt, type Proof } from '../../core/marks/proof';
import { Refusal } from '../../core/messages/refusal';
import { previewOf } from '../../core/review/preview';
import { occurrences, phraseOf } from '../../core/search/concordance';
import { inconsistencies } from '../../core/search/consistency';
import { isCorrected, repeatsOf } from '../../core/search/repeats';
import { markingOver, waysOf, type Marking } from '../../core/search/ways';
import { addressOf, gapsOf, type Address } from '../../core/text/address';
import type { Passage } from '../../core/text/book';
import { citedAt } from '../../core/text/citing';
import type { Fold } from '../../core/text/folding';
import { address, index, line } from '../../rpc/schemas';
import { checked } from './checked';
import type { Connection } from './connection';

const MOST_LISTED = 2000;
const REACH = 6;
/** The window shows these a few at a time, and asks again after each fix. */
const MOST_OFFERED = 100;
const OFFER_REACH = 5;
/** Keys are answered at least this often while a book is first folded. */
const SLICE_MS = 8;

const folded = new WeakMap<Fold, WeakMap<Passage, Int32Array>>();

/** The book's passages, each with its units folded for search, and the way to find a phrase. */
async function searchable({ blocks, fold }: BookState) {
  if (!folded.has(fold)) folded.set(fold, new WeakMap());
  const known = folded.get(fold)!;
  const proofs = blocks.flatMap((block) => block.proofs);
  const keys: Int32Array[] = [];
  let until = performance.now() + SLICE_MS;
  for (const { passage } of proofs) {
    if (!known.has(passage)) known.set(passage, fold.keysOf(passage.units));
    keys.push(known.get(passage)!);
    if (keys.length % 64 > 0 || performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
  const find = (units: readonly string[]) =>
    Array.from(
      units.length > 0 ? occurrences(keys, fold.keysOf(units)) : [],
      ({ passage, gap }) => {
        const proof = proofs[passage]!;
        const isCertain = units.every(
          (unit, nth) => fold.standardOf(unit) === fold.standardOf(proof.passage.units[gap + nth]!),
        );
        return { proof, gap, from: addressOf(proof.passage, gap), isCertain };
      },
    );
  return { proofs, keys, find };
}

/** Every place is ticked, or none is, but for the exceptions. */
const ticks = z.object({ all: z.boolean(), exceptions: z.array(address) });

async function ticked(
  state: BookState,
  units: readonly string[],
  { all, exceptions }: z.infer<typeof ticks>,
) {
  const excepted = new Set(exceptions);
  const found = (await searchable(state)).find(units);
  return found.flatMap(({ from }) => (excepted.has(from) === all ? [] : from));
}

const unitsIn = (typed: string): readonly string[] => phraseOf(typed)?.units ?? [];

function hitAt(proof: Proof, gap: number, end: number) {
  const [closing, opening] = sides(marksAt(proof, gap));
  const ending = marksAt(proof, end);
  // The ends of a pair around the phrase are the nearest marks to it.
  const marking = markingOver(proof, gap, end);
  const opens = opening.length - marking[0]!.length;
  const closes = marking.at(-1)!.at(-1)?.mark;
  const ends = ending.findIndex(({ mark }) => mark === closes) + 1;
  return {
    from: addressOf(proof.passage, gap),
    to: addressOf(proof.passage, end),
    page: citedAt(proof.passage, gap + 1),
    before: excerpt(proof, gap - REACH, gap) + spell([...closing, ...opening.slice(0, opens)]),
    phrase: spell(opening.slice(opens)) + excerpt(proof, gap, end) + spell(ending.slice(0, ends)),
    after: spell(ending.slice(ends)) + excerpt(proof, end, end + REACH),
  };
}

/** The marks that would suit the phrase in any sentence: not a quotation's, nor part of a longer title. */
const portable = (marking: Marking): Marking =>
  marking.map((marks) => marks.filter(({ mark, lone }) => !lone && pairKind(mark) !== 'quote'));

/** All the marks and lines at one place of a phrase. */
function lookAt(state: BookState, start: Address, size: number): string {
  const { proof, gap } = located(state, start);
  const lines = proof.remarks.filter(
    ({ kind, from, to }) => kind === 'underline' && from < gap + size && gap < to,
  );
  const marks = gapsOf({ from: gap, to: gap + size }).map((at) => spell(marksAt(proof, at)));
  return [...marks, lines.length].join();
}

export const searchingApi = (connection: Connection) => ({
  /**
   * Each place where a phrase occurs, whatever its marks and spelling, and how it is punctuated. Where
   * some places certainly have its characters, the `doubtful` ones have them only in simplified script,
   * and count for none of its `ways`.
   */
  concordance: checked([index, z.string()], (id, typed) =>
    connection.alongside(id, async ({ document: { state } }) => {
      const units = unitsIn(typed);
      const found = (await searchable(state)).find(units);
      const someAreCertain = found.some(({ isCertain }) => isCertain);
      const isDoubtful = ({ isCertain }: (typeof found)[number]) => someAreCertain && !isCertain;
      const markings = found
        .filter((place) => !isDoubtful(place))
        .map(({ proof, gap }) => portable(markingOver(proof, gap, gap + units.length)));
      return {
        total: found.length,
        doubtful: found.filter(isDoubtful).map(({ from }) => from),
        ways: waysOf(units, markings),
        hits: found
          .slice(0, MOST_LISTED)
          .map(({ proof, gap }) => hitAt(proof, gap, gap + units.length)),
      };
    }),
  ),

  /**
   * Punctuates a phrase as it is `typed` at the ticked places, in one step of undo. Places where that
   * would harm something are `skipped`. Those that read so already are `unchanged`, and confirmed.
   */
  applyChoice: checked(
    [index, z.string(), z.string(), line.nullable(), ticks],
    async (id, searched, typed, underline, chosen) => {
      const { counts } = await connection.services.books.get(id).apply(async (state) => {
        const [choice, { fold }] = [phraseOf(typed), state];
        if (!choice || fold.keysOf(unitsIn(searched)).join() !== fold.keysOf(choice.units).join())
          throw new Refusal(
            '{0}: it is not the phrase that was searched for; change only its marks',
            typed,
          );
        const [stray] = pairingOf(freshProof(0, choice)).strays;
        if (stray)
          throw new Refusal(
            '{0}: {1} has no partner in the phrase; take it out, or add the other',
            typed,
            stray.placed.mark,
          );
        const starts = await ticked(state, choice.units, chosen);
        const patch = applyChoice(state, starts, choice, underline);
        const [next, size] = [state.trying(patch), choice.units.length];
        const passed = new Set(patch.skipped);
        const applied = starts.filter((at) => !passed.has(at));
        const changed = applied.filter((at) => lookAt(state, at, size) !== lookAt(next, at, size));
        const unchanged = applied.length - changed.length;
        return { ...patch, counts: { changed: changed.length, unchanged, skipped: passed.size } };
      });
      return counts;
    },
  ),

  /** 徑改: the ticked places come to read as it is `typed`, in one step of undo. The first takes the note, if any. */
  correctAll: checked(
    [index, z.string(), z.string(), z.string(), ticks],
    async (id, searched, typed, collation, chosen) => {
      const correction = { phrase: unitsIn(searched), reading: unitsIn(typed), collation };
      const { corrected, skipped } = await connection.services.books
        .get(id)
        .apply(async (state) =>
          correctAll(state, await ticked(state, correction.phrase, chosen), correction),
        );
      return { corrected, skipped };
    },
  ),

  /** Where else to make the fix that was made at these gaps of one passage. No key waits for it. */
  repeats: checked([index, z.array(address).min(1)], async (id, fix) => {
    const { book } = connection.showing(id) ?? {};
    if (!book) return [];
    const sites = fix.flatMap((at) => book.document.state.locate(at) ?? []);
    if (!sites.some(({ proof, gap }) => isCorrected(proof, gap))) return [];
    const { proofs, keys } = await searchable(book.document.state);
    const { passage } = sites[0]!.proof;
    const source = proofs.findIndex((proof) => proof.passage === passage);
    const gaps = sites.filter(({ proof }) => proof.passage === passage).map(({ gap }) => gap);
    return (source < 0 ? [] : repeatsOf(proofs, keys, source, gaps))
      .slice(0, MOST_OFFERED)
      .map(({ passage: nth, reading }) => {
        const [proof, first] = [proofs[nth]!, Math.min(...reading.keys())];
        return {
          address: addressOf(proof.passage, first),
          page: citedAt(proof.passage, first),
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
      const { proofs, keys } = await searchable(book.document.state);
      const all = inconsistencies(proofs, keys);
      return { total: all.length, phrases: all.slice(0, MOST_LISTED) };
    }),
  ),
});
