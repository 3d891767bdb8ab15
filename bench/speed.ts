// The whole command, beside the bare `session.run` of a BERT-base with no start-up and no overlap.
import { join } from 'node:path';
import { loadOnnx } from '../engine/models/onnx';
import { bertBase, VOCABULARY } from './bert';
import {
  bare,
  passagesIn,
  print,
  quantile,
  repeated,
  SCRATCH,
  timed,
  written,
  type Usage,
} from './support';

const CHARACTERS = 500_000;
const [WINDOW, WINDOWS] = [256, 40];

/** Characters a second. */
async function baseline(
  model: Uint8Array,
  threads: number,
): Promise<{ cpu: number; clock: number }> {
  const { InferenceSession, Tensor } = await loadOnnx();
  const session = await InferenceSession.create(model, {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
  });
  const feeds = {
    ids: new Tensor(
      'int32',
      Int32Array.from({ length: WINDOW }, (_, at) => at % VOCABULARY),
      [1, WINDOW],
    ),
  };
  await session.run(feeds);
  const [used, began] = [process.cpuUsage(), performance.now()];
  for (let nth = 0; nth < WINDOWS; nth++) await session.run(feeds);
  const [{ user, system }, took] = [process.cpuUsage(used), performance.now() - began];
  await session.release();
  return {
    cpu: (1e6 * WINDOW * WINDOWS) / (user + system),
    clock: (1e3 * WINDOW * WINDOWS) / took,
  };
}

export async function speed(paths: string[]): Promise<void> {
  const passages = await passagesIn(paths);
  const punctuate = (characters: number, threads: number): Usage =>
    timed(
      'punctuate',
      written('in.txt', repeated(passages, characters).map(bare).join('\n')),
      '-o',
      join(SCRATCH, 'out.txt'),
      '--threads',
      String(threads),
    );
  const model = bertBase();
  const [one, bertOne, two, bertTwo] = [
    punctuate(CHARACTERS, 1),
    await baseline(model, 1),
    punctuate(CHARACTERS, 2),
    await baseline(model, 2),
  ];
  const row = (name: string, ours: number, theirs: number): (string | number)[] => [
    name,
    Math.round(ours),
    Math.round(theirs),
    ours / theirs,
  ];
  print([
    ['characters', 'Judou', 'BERT-base', 'ratio'],
    row('a CPU second, one thread', CHARACTERS / one.cpu, bertOne.cpu),
    row('a second, two threads', CHARACTERS / two.clock, bertTwo.clock),
  ]);
  print([
    ['percent of the time outside session.run', 100 * (1 - one.inRun / one.clock)],
    [
      'seconds for one line, from a cold start',
      quantile(
        Array.from({ length: 5 }, () => punctuate(1, 1).clock),
        0.5,
      ),
    ],
    ['times as long for ten times the text', one.clock / punctuate(CHARACTERS / 10, 1).clock],
  ]);
}
