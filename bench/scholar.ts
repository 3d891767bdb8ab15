// A scholar corrects one book against its gold, through the app's own API: by reviewing its doubts,
// and by reading every gap while the model learns.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Passage } from '../core/text/book';
import { stopOf } from '../core/text/marks';
import { marksAt, sourceMarksAt } from '../core/marks/proof';
import { byScholar, decide } from '../core/edits/draft';
import { refsOf } from '../core/edits/runs';
import { PACKAGE_ROOT } from '../engine/paths';
import { openBare } from './desk';
import { compareReviews } from './reviewer';
import { passagesIn, print } from './support';

const STRETCH = 16_000;
/** "Learn from my corrections" is pressed after every so many stretches. */
const LEARN_EVERY = 2;

/** Stops corrected for each thousand characters, stretch by stretch. */
async function play(gold: readonly Passage[], learning: boolean): Promise<number[]> {
  const { id, api, book, close } = await openBare(gold, { follows: learning });
  const rates: number[] = [];
  let [characters, corrections] = [0, 0];
  for (const { key, at, cut } of book.document.state.blocks.flatMap((block, nth) =>
    refsOf(block, nth),
  )) {
    await api.watch(id, [key]);
    await api.caughtUp(id, key);
    const proof = book.document.state.blocks[at]!.proofs[0]!;
    const gaps = Array.from({ length: cut.to - cut.from }, (_, nth) => cut.from + nth + 1).flatMap(
      (gap) => {
        const right = sourceMarksAt(gold[at]!, gap);
        corrections += Number(stopOf(right) !== stopOf(marksAt(proof, gap)));
        return decide(
          { proof, gap },
          right.map(({ mark }) => byScholar(mark)),
        );
      },
    );
    await book.apply(() => ({ action: 'mark', gaps }));
    if ((characters += cut.to - cut.from) < STRETCH) continue;
    rates.push((1000 * corrections) / characters);
    [characters, corrections] = [0, 0];
    if (learning && rates.length % LEARN_EVERY === 1) await api.learn([id], 'mine', undefined);
  }
  close();
  return rates;
}

function plot(lines: readonly { name: string; colour: string; rates: number[] }[]): string {
  const top = 20 * Math.ceil(Math.max(...lines.flatMap(({ rates }) => rates)) / 20);
  const count = lines[0]!.rates.length;
  const [x, y] = [
    (stretches: number): number => 50 + (480 * stretches) / count,
    (rate: number): number => Math.round(270 - (230 * rate) / top),
  ];
  const label = (
    left: number,
    down: number,
    text: string | number,
    more = 'text-anchor="middle"',
  ): string => `<text x="${left}" y="${down}" ${more}>${text}</text>`;
  const rules = Array.from(
    { length: top / 20 + 1 },
    (_, nth) =>
      `<path d="M50 ${y(20 * nth)}h480" stroke="#dcd3c0"/>${label(42, y(20 * nth) + 4, 20 * nth, 'text-anchor="end"')}`,
  );
  const ticks = Array.from({ length: count + 1 }, (_, nth) =>
    label(x(nth), 288, (nth * STRETCH) / 1000),
  );
  const curves = lines.map(
    ({ name, colour, rates }, nth) =>
      `<polyline points="${rates.map((rate, at) => `${x(at + 0.5)},${y(rate)}`).join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>${label(x(count) + 6, y(rates.at(-1)!) + 12 * nth - 2, name, `fill="${colour}"`)}`,
  );
  const titles =
    label(20, 22, 'Corrections per thousand characters', 'font-weight="bold"') +
    label(290, 310, 'Thousands of characters corrected');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 320" width="620" font-family="sans-serif" font-size="13">\n<rect width="620" height="320" fill="#fffdf7"/>\n${[...rules, ...ticks, ...curves, titles].join('\n')}\n</svg>\n`;
}

async function compareLearning(gold: readonly Passage[], plotting: boolean): Promise<void> {
  const [off, on] = [await play(gold, false), await play(gold, true)];
  const mean = (rates: number[]): number => rates.reduce((sum, rate) => sum + rate) / rates.length;
  print([
    ['characters', 'learning off', 'learning on'],
    ...off.map((rate, at) => [(at + 1) * STRETCH, rate, on[at]!]),
    ['mean', mean(off), mean(on)],
  ]);
  if (!plotting) return;
  writeFileSync(
    join(PACKAGE_ROOT, 'docs', 'images', 'learning.svg'),
    plot([
      { name: 'learning off', colour: '#665c4f', rates: off },
      { name: 'learning on', colour: '#b52f17', rates: on },
    ]),
  );
}

/** `FILE [--characters N] [--only review|learning]`. Only a whole book redraws the manual's plot. */
export async function scholar(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { characters: { type: 'string' }, only: { type: 'string' } },
  });
  const [limit, { only }] = [Number(values.characters ?? Infinity), values];
  if (!(limit > 0)) throw new Error('--characters takes a number above 0');
  if (only && !['review', 'learning'].includes(only))
    throw new Error('--only takes review or learning');
  let size = 0;
  const gold = (await passagesIn(positionals)).filter(
    ({ units }) => size < limit && (size += units.length) > 0,
  );
  if (only !== 'review' && size < STRETCH)
    throw new Error(`learning needs a punctuated book of at least ${STRETCH} characters`);
  if (only !== 'learning') await compareReviews(gold);
  if (only !== 'review') await compareLearning(gold, limit === Infinity);
}
