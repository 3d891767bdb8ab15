// `npm run bench cores CHECKOUT [FILE...]`: this tree's command beside that of another, built checkout.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../engine/paths';
import { bare, COMMAND, passagesIn, print, quantile, repeated, SCRATCH, written } from './support';
import { watched } from './watching';

const CHARACTERS = Number(process.env.CHARACTERS ?? 300_000);
/** About a 卷. */
const FILE_CHARACTERS = 5000;
const COLD_STARTS = 11;

/** Preloaded, so that a process tells its CPU time as it ends. */
const TELL_CPU = `process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  require('node:fs').writeSync(3, String((user + system) / 1e6));
});`;

let outputs = 0;

/** The seconds that a call takes on the clock, and the CPU seconds of its own process. */
async function punctuate(tree: string, call: string[]) {
  const preload = written('tell-cpu.cjs', TELL_CPU);
  const command = [join(tree, 'dist', 'judou.cjs'), 'punctuate', ...call];
  const began = performance.now();
  const child = spawn(
    process.execPath,
    ['-r', preload, ...command, '-o', join(SCRATCH, `out-${outputs++}`)],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] },
  );
  let [said, cpu] = ['', ''];
  child.stderr!.on('data', (text) => (said += String(text)));
  child.stdio[3]!.on('data', (text) => (cpu += String(text)));
  const [status] = (await once(child, 'close')) as [number];
  if (status !== 0) throw new Error(said);
  return { clock: (performance.now() - began) / 1000, cpu: Number(cpu) };
}

/** The default threads' time, over that of two one-thread processes that each take half. */
async function againstHalves(tree: string, whole: string, halves: string[]): Promise<number> {
  const { clock } = await punctuate(tree, [whole]);
  const both = await Promise.all(halves.map((half) => punctuate(tree, [half, '--threads', '1'])));
  return clock / Math.max(...both.map((one) => one.clock));
}

/** The peak of the command and its workers together. */
async function peakWith(threads: number, input: string): Promise<number> {
  const call = [
    'punctuate',
    input,
    '--threads',
    String(threads),
    '-o',
    join(SCRATCH, `out-${outputs++}`),
  ];
  return (await watched(process.execPath, [COMMAND, ...call])).peakMegabytes;
}

/** A text as a book and as a folder, each of them whole and in two halves. */
function inputsOf(lines: readonly string[]) {
  const files = [''];
  for (const line of lines) {
    if (files.at(-1)!.length >= FILE_CHARACTERS) files.push('');
    files[files.length - 1] += `${line}\n`;
  }
  // Each file goes to the half that has less so far.
  const halves = ['', ''];
  files.forEach((text, nth) => {
    const half = Number(halves[1]!.length < halves[0]!.length);
    halves[half] += text;
    written(`corpus/${half}/${nth}.txt`, text);
  });
  return {
    book: written('book.txt', halves.join('')),
    bookHalves: halves.map((text, half) => written(`half-${half}.txt`, text)),
    corpus: join(SCRATCH, 'corpus'),
    corpusHalves: ['0', '1'].map((half) => join(SCRATCH, 'corpus', half)),
  };
}

export async function cores([checkout = '', ...paths]: string[]): Promise<void> {
  const trees = [resolve(checkout), PACKAGE_ROOT];
  if (!checkout || !existsSync(join(trees[0]!, 'dist', 'judou.cjs')))
    throw new Error(
      'name a built checkout to compare with: npm run bench cores CHECKOUT [FILE...]',
    );
  const lines = repeated(await passagesIn(paths), CHARACTERS).map(bare);
  const { book, bookHalves, corpus, corpusHalves } = inputsOf(lines);
  const ofEach = async (measure: (tree: string) => Promise<number>): Promise<[number, number]> => [
    await measure(trees[0]!),
    await measure(trees[1]!),
  ];
  const withRatio = ([theirs, ours]: number[]): number[] => [theirs!, ours!, ours! / theirs!];

  const starts: number[][] = [];
  while (starts.length < COLD_STARTS)
    starts.push(
      await ofEach(async (tree) => (await punctuate(tree, ['--text', '三人行必有我師焉'])).clock),
    );
  const coldStart = trees.map((_, tree) =>
    quantile(
      starts.map((pair) => pair[tree]!),
      0.5,
    ),
  );
  const characters = lines.join('').length;
  const oneThread = await ofEach(async (tree) =>
    Math.round(characters / (await punctuate(tree, [book, '--threads', '1'])).cpu),
  );
  const onBook = await ofEach((tree) => againstHalves(tree, book, bookHalves));
  const onCorpus = await ofEach((tree) => againstHalves(tree, corpus, corpusHalves));
  const perWorker =
    process.platform === 'linux'
      ? Math.round(
          ((await peakWith(4, corpusHalves[0]!)) - (await peakWith(2, corpusHalves[0]!))) / 2,
        )
      : '';
  print([
    [`on ${characters} characters`, checkout, 'this tree', 'ratio'],
    ['default threads against two halves, one book', ...onBook],
    ['the same, a corpus', ...onCorpus],
    ['characters a CPU second, one thread', ...withRatio(oneThread)],
    ['MB for each further worker, from two to four', '', perWorker],
    ['seconds for one line, from a cold start', ...withRatio(coldStart)],
  ]);
}
