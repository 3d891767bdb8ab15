// What an index of references gives: `npm run bench references INDEX GOLD...`.
import { gapElsewhere, phraseElsewhere } from '../core/references/elsewhere';
import { matchesWithin, SHORTEST } from '../core/references/matching';
import { parallelsIn } from '../core/references/parallels';
import { NOTHING, type Shelf } from '../core/references/shelf';
import { marksAt, sourceMarksAt } from '../core/marks/proof';
import type { Passage } from '../core/text/book';
import { TABLES_ALONE } from '../core/text/folding';
import { stopOf } from '../core/text/marks';
import { punctuated } from '../engine/pipelines/punctuate';
import { References } from '../engine/references/references';
import { loadModel, print, quantile, worksIn } from './support';

const alone = (units: readonly string[]) => ({ before: [], units, after: [] });

/** The gaps of an exact match of eight characters that have two of them on each side. */
function matchedGaps(shelf: Shelf, { units }: Passage): Set<number> {
  const gaps = new Set<number>();
  for (const { agreements, punctuated } of matchesWithin(shelf, alone(units), 16))
    for (const { from, to } of punctuated ? agreements : [])
      for (let gap = from + 2; to - from >= SHORTEST && gap <= to - 2; gap++) gaps.add(gap);
  return gaps;
}

async function breakErrors(references: References, works: Map<string, Passage[]>) {
  const model = await loadModel();
  const counts = { gaps: 0, without: 0, with: 0 };
  for (const [work, all] of works) {
    const passages = all.filter(({ kind }) => kind === 'paragraph');
    const own = { titles: [work] };
    const matched = references.consult({ own }, (shelf) =>
      passages.map((one) => matchedGaps(shelf, one)),
    );
    counts.gaps += matched.reduce((sum, { size }) => sum + size, 0);
    const paragraphs = passages.map((passage) => [{ ...passage, gaps: new Map() }]);
    for (const side of ['without', 'with'] as const) {
      const aids = side === 'with' ? { references: { index: references.path, own } } : {};
      for await (const [proof] of punctuated(model, paragraphs, 'redo', aids))
        for (const gap of matched[proof!.index]!) {
          const gold = stopOf(sourceMarksAt(passages[proof!.index]!, gap));
          counts[side] += Number(!gold !== !stopOf(marksAt(proof!, gap)));
        }
    }
  }
  return counts;
}

const QUOTED = 20;
const TRIES = 1000;

/** Stretches of the references, each with one character changed and set into gold text. */
function shareFound(shelf: Shelf, characters: number, hosts: readonly Passage[]): number {
  let [tried, found] = [0, 0];
  for (let nth = 1; tried < TRIES; nth++) {
    const first = Math.floor(((nth * 0.6180339887) % 1) * characters);
    const places = Array.from({ length: QUOTED }, (_, at) => first + at);
    if (places.some((place) => shelf.keyAt(place) === NOTHING)) continue;
    const { units: host } = hosts[tried++ % hosts.length]!;
    const quotation = places.map((place) => shelf.unitAt(place));
    quotation[nth % QUOTED] = '龘';
    const units = [...host.slice(0, 20), ...quotation, ...host.slice(20, 40)];
    const covers = ({ from, to }: { from: number; to: number }): boolean => from <= 23 && to >= 37;
    found += Number(parallelsIn(shelf, alone(units)).some(covers));
  }
  return found / tried;
}

/** In milliseconds, with the index opened anew each time. */
async function evidenceTimes(index: string, hosts: readonly Passage[]): Promise<number[]> {
  const times: number[] = [];
  for (const [nth, { units }] of hosts.slice(0, 400).entries()) {
    const keys = TABLES_ALONE.keysOf(units);
    const phrase = { from: 10, to: 12 + (nth % 7) };
    const began = performance.now();
    await References.using(index, (references) =>
      references.consult({}, (shelf) =>
        nth % 2 ? gapElsewhere(shelf, keys, 20) : phraseElsewhere(shelf, keys, phrase),
      ),
    );
    times.push(performance.now() - began);
  }
  return times;
}

export async function references([index, ...paths]: string[]): Promise<void> {
  if (!index) throw new Error('name an index of references, and then the gold');
  const works = await worksIn(paths);
  const hosts = [...works.values()].flat().filter(({ units }) => units.length >= 40);
  await References.using(index, async (opened) => {
    const characters = opened.works().reduce((sum, work) => sum + work.characters, 0);
    const errors = await breakErrors(opened, works);
    const times = await evidenceTimes(index, hosts);
    print([
      ['characters in the index', characters],
      ['gaps matched', errors.gaps],
      ['break errors in them, without references', errors.without],
      ['with them', errors.with],
      [
        'changed quotations found (%)',
        100 * opened.consult({}, (shelf) => shareFound(shelf, characters, hosts)),
      ],
      ['evidence, median (ms)', quantile(times, 0.5)],
      ['evidence, slowest (ms)', quantile(times, 1)],
    ]);
  });
}
