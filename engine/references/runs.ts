// Sorts the places of stored text by their grams, and finds them again.
//
// A page is a few consecutive entries of a run, and its id is the run's number above its last gram. An
// entry is two 32-bit words: how far its gram lies below that one, and its place within the run. Each
// lookup reads a page of every run, so a new run takes in the runs before it that are no larger.
import { GRAM, GRAMS, HALF, headAt, tailAt } from '../../core/references/grams';
import { NOTHING, type Places } from '../../core/references/shelf';
import { FORM_TABLES, lazy } from '../../core/text/forms';
import { sha256 } from '../files';
import type { Database } from '../library/sqlite';
import type { Progress } from '../progress';
import { BLOCK, readKeys } from './blocks';
import { inTransaction } from './file';

/** Sorting takes eight bytes of memory for each place. */
const LONGEST_RUN = 2 ** 26;
/** Four such pages fill one of SQLite's. */
const PAGE_ENTRIES = 124;
/** Places are dealt into piles by the top bits of their grams, so that the rest fits one 64-bit number. */
const PILE_BITS = 8;
const PLACE_BITS = 28;
const SPARE_BITS = 32 - PLACE_BITS;

/** Grams are made of folded units, so runs that were sorted by other tables find nothing. */
const foldVersion = lazy(() => sha256(...FORM_TABLES));

export interface Run {
  readonly id: number;
  readonly first: number;
  /** The place after its last. */
  readonly last: number;
  /** How many blocks it had when it was sorted. */
  readonly blocks: number;
}

export const runsOf = (db: Database): Run[] =>
  db.prepare<[], Run>('SELECT * FROM runs ORDER BY first').all();

export const isSortedByThisFold = (db: Database): boolean =>
  db.prepare('SELECT fold FROM state').pluck().get() === foldVersion() || runsOf(db).length === 0;

const blocksIn = (db: Database, first: number, last: number): number =>
  db
    .prepare<number[], number>('SELECT count(*) FROM blocks WHERE id >= ? AND id < ?')
    .pluck()
    .get(first / BLOCK, last / BLOCK)!;

function dropRun(db: Database, { id }: Run): void {
  db.prepare('DELETE FROM pages WHERE id >= ? AND id < ?').run(id * GRAMS, (id + 1) * GRAMS);
  db.prepare('DELETE FROM runs WHERE id = ?').run(id);
}

function keysIn(db: Database, first: number, last: number): Int32Array {
  const keys = new Int32Array(last - first + GRAM);
  // The grams at a run's end take units from the block after it.
  const next = new Int32Array(BLOCK);
  const blocks = db
    .prepare<number[], [number, Buffer]>('SELECT id, text FROM blocks WHERE id BETWEEN ? AND ?')
    .raw();
  for (const [id, text] of blocks.iterate(first / BLOCK, last / BLOCK))
    if (id * BLOCK < last) readKeys(text, keys, id * BLOCK - first);
    else readKeys(text, next, 0);
  keys.set(next.subarray(0, GRAM), last - first);
  return keys;
}

/** The places at which a phrase can begin, in piles whose grams rise from one to the next. */
function pilesOf(keys: Int32Array): Uint32Array[] {
  const eachPlace = (take: (pile: number, place: number) => void): void => {
    for (let place = 0; place < keys.length - GRAM; place++)
      if (keys[place] !== NOTHING && keys[place + 1] !== NOTHING)
        take(headAt(keys, place) >>> (HALF - PILE_BITS), place);
  };
  const sizes = new Uint32Array(2 ** PILE_BITS);
  eachPlace((pile) => sizes[pile]!++);
  const piles = Array.from(sizes, (size) => new Uint32Array(size));
  eachPlace((pile, place) => (piles[pile]![--sizes[pile]!] = place));
  return piles;
}

/** A pile's places in the order of their grams, with those grams. */
function sorted(keys: Int32Array, pile: Uint32Array): { grams: Float64Array; places: Uint32Array } {
  const words = new Uint32Array(2 * pile.length);
  for (let nth = 0; nth < pile.length; nth++) {
    const [place, tail] = [pile[nth]!, tailAt(keys, pile[nth]!)];
    words[2 * nth] = (tail << PLACE_BITS) | place;
    words[2 * nth + 1] = (headAt(keys, place) << (HALF - SPARE_BITS)) | (tail >>> SPARE_BITS);
  }
  new BigUint64Array(words.buffer).sort();
  const base = (headAt(keys, pile[0] ?? 0) >>> (HALF - PILE_BITS)) * (GRAMS / 2 ** PILE_BITS);
  const [grams, places] = [new Float64Array(pile.length), new Uint32Array(pile.length)];
  for (let nth = 0; nth < pile.length; nth++) {
    grams[nth] = base + words[2 * nth + 1]! * (1 << SPARE_BITS) + (words[2 * nth]! >>> PLACE_BITS);
    places[nth] = words[2 * nth]! & ((1 << PLACE_BITS) - 1);
  }
  return { grams, places };
}

/** Each page, with its last gram. Places of one gram are never parted. */
function* pagesOf({ grams, places }: ReturnType<typeof sorted>): Generator<[number, Buffer]> {
  const entries = new Uint32Array(2 * grams.length);
  for (let from = 0, to = 1; from < grams.length; to++) {
    const last = grams[to - 1]!;
    if (to < grams.length) {
      const hasRoom = to - from < PAGE_ENTRIES && grams[to]! - grams[from]! <= 0xffffffff;
      if (hasRoom || grams[to] === last) continue;
    }
    for (let nth = from; nth < to; nth++) {
      entries[2 * nth] = last - grams[nth]!;
      entries[2 * nth + 1] = places[nth]!;
    }
    yield [last, Buffer.from(entries.buffer, 8 * from, 8 * (to - from))];
    from = to;
  }
}

/** Makes a run in place of those that it covers, wholly or not at all. */
const sortRun = (db: Database, first: number, last: number, progress: Progress): Promise<void> =>
  inTransaction(db, async () => {
    for (const run of runsOf(db)) if (run.first < last && run.last > first) dropRun(db, run);
    const taken = new Set(runsOf(db).map(({ id }) => id));
    let id = 0;
    while (taken.has(id)) id++;
    const keys = keysIn(db, first, last);
    const piles = pilesOf(keys);
    const addPage = db.prepare('INSERT INTO pages VALUES (?, ?)');
    for (const [nth, pile] of piles.entries()) {
      for (const [gram, entries] of pagesOf(sorted(keys, pile)))
        addPage.run(id * GRAMS + gram, entries);
      await progress((nth + 1) / piles.length);
    }
    const blocks = blocksIn(db, first, last);
    db.prepare('INSERT INTO runs VALUES (?, ?, ?, ?)').run(id, first, last, blocks);
  });

/** The ranges of places that are due to be sorted. */
function dueIn(db: Database, longest: number): [first: number, last: number][] {
  const runs = runsOf(db);
  const end = db.prepare<[], number>('SELECT next_place FROM state').pluck().get()!;
  let first = runs.at(-1)?.last ?? 0;
  for (let run; first < end && (run = runs.at(-1)); first = runs.pop()!.first)
    if (end - run.first > longest || run.last - run.first > 2 * (end - first)) break;
  // A run that has lost most of its text is mostly dead weight.
  const due = runs
    .filter((run) => 2 * blocksIn(db, run.first, run.last) < run.blocks)
    .map((run): [number, number] => [run.first, run.last]);
  for (; first < end; first += longest) due.push([first, Math.min(first + longest, end)]);
  return due;
}

/** Brings the runs up to date with the text. Each that is finished is kept, whatever happens to the rest. */
export async function sortStored(db: Database, progress: Progress, longest = LONGEST_RUN) {
  db.transaction(() => {
    if (!isSortedByThisFold(db)) db.exec('DELETE FROM pages; DELETE FROM runs');
    db.prepare('UPDATE state SET fold = ? WHERE fold <> ?').run(foldVersion(), foldVersion());
  }).immediate();
  const due = dueIn(db, longest);
  const total = due.reduce((sum, [first, last]) => sum + last - first, 0);
  let done = 0;
  for (const [first, last] of due) {
    await sortRun(db, first, last, (share) => progress((done + share * (last - first)) / total));
    done += last - first;
  }
  db.pragma('incremental_vacuum');
}

/** Makes the function that finds the places filed under a range of grams. */
export function finderOf(db: Database) {
  const pageFrom = db
    .prepare<[number], [number, Buffer]>('SELECT id, entries FROM pages WHERE id >= ? LIMIT 1')
    .raw();
  return (runs: readonly Run[], [least, greatest]: [number, number], most: number): Places => {
    const all: number[] = [];
    for (const { id, first, blocks } of runs) {
      const [low, high] = [id * GRAMS + least, id * GRAMS + greatest];
      for (let next = low, page; blocks > 0 && next <= high && (page = pageFrom.get(next));) {
        const [last, entries] = page;
        for (let byte = 0; byte < entries.length; byte += 8) {
          const gram = last - entries.readUInt32LE(byte);
          if (gram > high) break;
          if (gram >= low) all.push(first + entries.readUInt32LE(byte + 4));
        }
        next = last + 1;
      }
    }
    const sampled = (nth: number): number => all[Math.floor((nth * all.length) / most)]!;
    const some = all.length > most ? Array.from({ length: most }, (_, nth) => sampled(nth)) : all;
    return { some, total: all.length };
  };
}
