// Two copies of a long book, each with very many edits of its own, merged by the command and in a library.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { byScholar, decide } from '../core/edits/draft';
import { contextOf } from '../core/marks/excerpt';
import { LABELS, roundChance, sourceMarksAt } from '../core/marks/proof';
import { BY_SCHOLAR } from '../core/spans/span';
import { addressBefore, addressOf } from '../core/text/address';
import { blocksOf } from '../core/text/blocks';
import type { Passage } from '../core/text/book';
import { isStop } from '../core/text/marks';
import { apiOf } from '../engine/api';
import { Connection } from '../engine/api/connection';
import { Document } from '../engine/document/document';
import { exportBookFile } from '../engine/library/book-file';
import { forkWorker } from '../engine/pool/spawn';
import { Services } from '../engine/services';
import { openSource, readBook } from '../formats/source';
import { bookSettings } from '../rpc/schemas';
import { bare, passagesIn, print, quantile, repeated, SCRATCH, timed } from './support';

const CHARACTERS = Number(process.env.CHARACTERS ?? 1_000_000);
const EDITS = CHARACTERS / 10;
/** Of the edits, so many underline a name or mark a title, and so many put another stop than the edition's. */
const [NAMES, TITLES, DISSENT] = [0.05, 0.02, 0.02];
const KEYS = 50;

/** Each edit is at a gap of its own, taken at random among those that have a stop in the edition. */
function* editsOf({ state, journal }: Document, gold: readonly Passage[], seed: number) {
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const stopsAt = (at: number, gap: number) =>
    sourceMarksAt(gold[at]!, gap).flatMap(({ mark }) => (isStop(mark) ? mark : []));
  const places = gold
    .flatMap(({ units }, at) => units.map((_, unit) => ({ at, gap: unit + 1 })))
    .map((place) => ({ ...place, turn: random() - stopsAt(place.at, place.gap).length }))
    .sort((a, b) => a.turn - b.turn);
  for (const { at, gap } of places.slice(0, EDITS)) {
    const proof = state.blocks[at]!.proofs[0]!;
    const [from, to] = [addressBefore(proof.passage, gap - 1), addressOf(proof.passage, gap)];
    const stops = (random() < DISSENT ? (['；'] as const) : stopsAt(at, gap)).map(byScholar);
    const share = random();
    const isTitle = share < TITLES && gap > 1 && stopsAt(at, gap - 1).length === 0;
    const gaps = isTitle
      ? [
          ...decide({ proof, gap: gap - 1 }, [byScholar('《')]),
          ...decide({ proof, gap }, [byScholar('》'), ...stops]),
        ]
      : decide({ proof, gap }, stops);
    // A real decision keeps the model's answer and the words around it, which are most of its size.
    const chances = Array.from({ length: LABELS }, () => roundChance(random() ** 9));
    const answered = { model: 'punctuation@3', chances, marks: stops };
    const edit = state.editOf(
      share > 1 - NAMES
        ? {
            action: 'underline',
            add: [{ kind: 'underline', line: 'name', from, to, ...BY_SCHOLAR }],
          }
        : {
            action: 'mark',
            gaps: gaps.map(([half, made]) => [half, made && { ...made, answered }]),
          },
    );
    const context = contextOf(proof, gap);
    yield journal.signed({ ...edit, gaps: edit.gaps.map((change) => ({ ...change, context })) });
  }
}

/** A library with the book, and the path of its book file. */
async function copyOf(gold: readonly Passage[], seed: number) {
  const files = [
    openSource('book.txt', Buffer.from(gold.map(bare).join('\n')), { lines: 'paragraphs' }),
  ];
  const text = blocksOf(readBook(files).passages);
  const services = await Services.start(join(SCRATCH, `merge-${seed}`), forkWorker);
  const about = { title: 'book', settings: bookSettings.parse({}), files, text };
  const done = editsOf(Document.create(services.db, about), gold, seed);
  const { id } = Document.create(services.db, { ...about, done });
  const path = join(SCRATCH, `${seed}.judou`);
  writeFileSync(path, exportBookFile(services.db, id));
  return { services, id, path };
}

async function measured<T>(work: () => Promise<T>): Promise<[T, clock: number, cpu: number]> {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(used);
  return [result, (performance.now() - began) / 1000, (user + system) / 1e6];
}

export async function merge(paths: string[]): Promise<void> {
  const gold = repeated(await passagesIn(paths), CHARACTERS);
  const theirs = await copyOf(gold, 2);
  theirs.services.close();
  const { services, id, path } = await copyOf(gold, 1);
  const command = timed('merge', path, theirs.path, '-o', join(SCRATCH, 'merged.judou'), '--json');

  const api = apiOf(new Connection(services, () => undefined));
  await api.openBook(id);
  const file = { name: 'theirs.judou', bytes: readFileSync(theirs.path) };
  const [offer, ...offering] = await measured(() => api.mergeOffer(file, id));
  const [, ...saving] = await measured(() => api.merge(offer!.token));
  const keys: [void, number, number][] = [];
  for (const conflict of (await api.conflicts(id)).slice(0, KEYS))
    keys.push(
      await measured(async () => {
        await api.resolveConflict(id, conflict.id, 'theirs');
        await Promise.all([api.merges(id), api.conflicts(id)]);
      }),
    );
  const median = (nth: 1 | 2): number =>
    quantile(
      keys.map((key) => key[nth]),
      0.5,
    );
  console.log(`${offer!.taken} changes taken, ${offer!.conflicts} conflicts`);
  print([
    ['', 'clock s', 'CPU s', 'MB'],
    ['judou merge', command.clock, command.cpu, command.peakMegabytes],
    ['library: the offer', ...offering],
    ['library: saving it', ...saving],
    ['library: deciding a conflict', median(1), median(2)],
  ]);
  services.close();
}
