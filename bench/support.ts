import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { table } from '../cli/terminal';
import type { Passage } from '../core/text/book';
import { excerpt, spell } from '../core/marks/excerpt';
import { freshProof, sourceMarksAt } from '../core/marks/proof';
import { hasStops, readGold } from '../engine/pipelines/gold';
import { Processor } from '../engine/models/processor';
import { Punctuator, SHIPPED_PUNCTUATION } from '../engine/models/punctuator';
import { LocalRuntime } from '../engine/models/runtime';
import { PACKAGE_ROOT } from '../engine/paths';

export const COMMAND = join(PACKAGE_ROOT, 'dist', 'judou.cjs');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'judou-bench-'));
export const clearScratch = (): void => rmSync(SCRATCH, { recursive: true, force: true });

export function written(name: string, content: string): string {
  mkdirSync(dirname(join(SCRATCH, name)), { recursive: true });
  writeFileSync(join(SCRATCH, name), content);
  return join(SCRATCH, name);
}

export function print(rows: readonly (readonly (string | number)[])[]): void {
  console.log(
    table(
      rows.map((row) =>
        row.map((cell) => (typeof cell === 'number' ? Number(cell.toFixed(2)) : cell)),
      ),
    ),
  );
}

export const quantile = (values: readonly number[], share: number): number =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;

export const processor = new Processor(new LocalRuntime(), 1);

/** The shipped model, or the folder that `MODEL` names. */
export const MODEL = process.env.MODEL ?? SHIPPED_PUNCTUATION;
export const loadModel = (): Promise<Punctuator> => Punctuator.load(MODEL, processor);

/** Each work's punctuated passages, in order. With no files, the tests' short sample. */
export async function worksIn(
  paths: readonly string[],
  field?: string,
): Promise<Map<string, Passage[]>> {
  const works = new Map<string, Passage[]>();
  for (const { provenance, passages } of await readGold(
    paths.length > 0 ? paths : [join(PACKAGE_ROOT, 'test', 'fixtures', 'punctuated.txt')],
    { field },
  ))
    works.set(provenance.work, [
      ...(works.get(provenance.work) ?? []),
      ...passages.filter(hasStops),
    ]);
  return works;
}

export const passagesIn = async (paths: readonly string[], field?: string): Promise<Passage[]> =>
  [...(await worksIn(paths, field)).values()].flat();

export const bare = ({ units }: Passage): string => units.join('');

export const printed = (passage: Passage): string =>
  spell(sourceMarksAt(passage, 0)) +
  excerpt(freshProof(0, passage), 0, Infinity) +
  spell(sourceMarksAt(passage, passage.units.length));

/** The passages over and over, until they hold this many characters. */
export function repeated(passages: readonly Passage[], characters: number): Passage[] {
  const all: Passage[] = [];
  for (let size = 0; size < characters; size += all.at(-1)!.units.length)
    all.push(passages[all.length % passages.length]!);
  return all;
}

export interface Usage {
  /** In seconds, start-up included. */
  readonly clock: number;
  readonly cpu: number;
  readonly inRun: number;
  readonly peakMegabytes: number;
}

/** Runs the built command, watched from inside by `probe.ts`. */
export function timed(...call: string[]): Usage {
  const began = performance.now();
  const { status, stderr, output } = spawnSync(
    process.execPath,
    ['-r', join(__dirname, 'probe.cjs'), COMMAND, ...call],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] },
  );
  if (status !== 0) throw new Error(String(stderr));
  return { ...(JSON.parse(String(output[3])) as Usage), clock: (performance.now() - began) / 1000 };
}
