// Learns from the first half of each work, and scores the second.
// With `PYTHON` naming the trainer's interpreter, it fine-tunes the whole network instead.
// With `EARLIER` naming a model that the shipped one continues, it learns on that and carries it over.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Passage } from '../core/text/book';
import { goldLesson } from '../core/learning/lessons';
import { evaluate } from '../engine/pipelines/evaluate';
import { writeAdaptation } from '../engine/pipelines/learn/adaptation';
import { learn } from '../engine/pipelines/learn/learn';
import { OWN_BASE, Punctuator } from '../engine/models/punctuator';
import { PACKAGE_ROOT } from '../engine/paths';
import { jsonLines } from '../formats/write/jsonl';
import { loadModel, print, printed, processor, SCRATCH, worksIn, written } from './support';

const OTHERS_SCORED = 150;

async function adapt(base: Punctuator, passages: readonly Passage[]): Promise<Punctuator> {
  const folder = join(SCRATCH, 'model');
  if (process.env.PYTHON) {
    const gold = written(
      'gold.jsonl',
      jsonLines(
        passages.map((passage) => ({
          text: passage.kind === 'note' ? `（${printed(passage)}）` : printed(passage),
        })),
      ),
    );
    execFileSync(
      process.env.PYTHON,
      ['-m', 'judou_training', 'finetune', base.network.folder, gold, '-o', folder],
      { cwd: join(PACKAGE_ROOT, 'training') },
    );
  } else {
    const { EARLIER } = process.env;
    const model = EARLIER ? await Punctuator.load(EARLIER, processor) : base;
    const learned = await learn(
      model,
      processor,
      passages.flatMap((passage) => goldLesson(base.vocabulary, passage) ?? []),
    );
    if (!learned.better) return base;
    await writeAdaptation(folder, { name: 'half', version: 1 }, [], model.network, learned);
    if (EARLIER) rmSync(join(folder, OWN_BASE), { recursive: true });
  }
  return Punctuator.load(folder, processor);
}

const markF1 = async (punctuator: Punctuator, passages: readonly Passage[]): Promise<number> =>
  (await evaluate(punctuator, [{ passages, provenance: { work: '' } }])).mark.f1;

export async function halves(paths: string[]): Promise<void> {
  const [base, works] = [await loadModel(), await worksIn(paths)];
  const all = [...works.values()].flat();
  const rows: [string, number, number, number, number][] = [];
  for (const [work, passages] of works) {
    let left = passages.reduce((sum, { units }) => sum + units.length, 0) / 2;
    const cut = passages.findIndex(({ units }) => (left -= units.length) < 0);
    const began = performance.now();
    const adapted = await adapt(base, passages.slice(0, cut));
    const seconds = (performance.now() - began) / 1000;
    const others = all.filter(
      (passage, at) =>
        at % Math.ceil(all.length / OTHERS_SCORED) === 0 && !passages.includes(passage),
    );
    const before = await markF1(base, passages.slice(cut));
    rows.push([
      work,
      before,
      (await markF1(adapted, passages.slice(cut))) - before,
      others.length > 0 ? (await markF1(adapted, others)) - (await markF1(base, others)) : NaN,
      seconds,
    ]);
  }
  const summary = (name: string, of: (values: number[]) => number): (string | number)[] => [
    name,
    ...[1, 2, 3, 4].map((column) => of(rows.map((row) => row[column] as number))),
  ];
  print([
    ['work', 'mark F1', 'gain', 'on other works', 'seconds'],
    ...rows,
    summary('mean', (values) => values.reduce((sum, value) => sum + value) / values.length),
    summary('least', (values) => Math.min(...values)),
  ]);
}
