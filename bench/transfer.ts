// Transfers a text's marks onto a copy with 3% of its characters changed, dropped or added.
import { join } from 'node:path';
import { labelOf, stopOf } from '../core/text/marks';
import { sourceMarksAt } from '../core/marks/proof';
import { StopCounts } from '../core/scoring/counts';
import { readGold } from '../engine/pipelines/gold';
import { passagesIn, print, printed, repeated, SCRATCH, timed, written } from './support';

const NOISE = 0.03;

export async function transfer(paths: string[]): Promise<void> {
  const all = (await passagesIn(paths)).filter(({ units }) => units.length >= 10);
  let seed = 1;
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const anyUnit = (): string => all[Math.floor(random() * all.length)]!.units[5]!;
  const rows = [];
  for (const characters of [100_000, 1_000_000]) {
    const passages = repeated(all, characters);
    const copies = passages.map((passage) => {
      const copy: { unit: string; label: number }[] = [];
      passage.units.forEach((unit, at) => {
        const [label, fate] = [
          labelOf(stopOf(sourceMarksAt(passage, at + 1))),
          Math.floor((3 * random()) / NOISE),
        ];
        // The stop after a dropped character stays, and an added one comes before its neighbour.
        if (fate === 0 && copy.length > 0)
          return void (copy.at(-1)!.label = label || copy.at(-1)!.label);
        if (fate === 1) copy.push({ unit: anyUnit(), label: 0 });
        copy.push({ unit: fate === 2 ? anyUnit() : unit, label });
      });
      return copy;
    });
    const [from, to] = [
      written('from.txt', passages.map(printed).join('\n')),
      written('to.txt', copies.map((copy) => copy.map(({ unit }) => unit).join('')).join('\n')),
    ];
    const { clock } = timed(
      'transfer',
      from,
      to,
      '--lines',
      'paragraphs',
      '--threads',
      '1',
      '-o',
      join(SCRATCH, 'out.txt'),
    );
    const [result] = await readGold([join(SCRATCH, 'out.txt')], { lines: 'paragraphs' });
    const counts = new StopCounts();
    result!.passages.forEach((passage, nth) =>
      copies[nth]!.forEach(({ label }, at) =>
        counts.add(label, labelOf(stopOf(sourceMarksAt(passage, at + 1)))),
      ),
    );
    rows.push([characters, counts.figures().mark.f1, clock]);
  }
  print([['characters', 'mark F1', 'seconds'], ...rows]);
}
