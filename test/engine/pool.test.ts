import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { spell } from '../../core/messages/phrase';
import { tokensIn } from '../../engine/models/batches';
import { PooledRuntime } from '../../engine/models/pooled';
import { Processor } from '../../engine/models/processor';
import { Punctuator } from '../../engine/models/punctuator';
import { LocalRuntime } from '../../engine/models/runtime';
import { runBatch } from '../../engine/pipelines/batch/run';
import { inOrder } from '../../engine/pool/in-order';
import { groupLimits, usualWorkers } from '../../engine/pool/size';
import { forkWorker } from '../../engine/pool/spawn';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { output } from '../support/command';
import { startEngine } from '../support/engine';
import { fixture, PUNCTUATED, read, scratch } from '../support/files';
import { bare } from '../support/notation';

const TINY = fixture('format-1/adaptation/base');
const OPTIONS = { to: 'same', existing: 'keep', style: FULL_STYLE, layout: PLAIN_LAYOUT };
const corpusOf = (times) =>
  scratch(
    Object.fromEntries(
      times.map((count, nth) => [`${100 + nth}.txt`, bare(PUNCTUATED).repeat(count).slice(nth)]),
    ),
  );
const corpus = corpusOf([4, 4, 4, 2, 2, 2, 1, 9]);

async function batchOn(processor, { input = corpus, model = TINY, progress = undefined } = {}) {
  const folder = scratch();
  const punctuator = typeof model === 'string' ? await Punctuator.load(model, processor) : model;
  const { failures } = await runBatch(punctuator, [input], folder, OPTIONS, {}, progress);
  const names = readdirSync(folder).filter((name) => name.endsWith('.txt'));
  return {
    failures: failures.map(({ message }) => spell(message)),
    outputs: Object.fromEntries(names.map((name) => [name, read(folder, name)])),
  };
}

const expected = await batchOn(new Processor(new LocalRuntime(), 1));

/** Two real workers, of which one is killed as it is given a task that `kills` picks. */
function pooled(kills?) {
  const spawn = () => {
    const child = forkWorker();
    const post = (message) => {
      child.post(message);
      if (message.m === 'perform' && kills?.(...message.a)) process.kill(child.pid, 'SIGKILL');
    };
    return { ...child, post };
  };
  const runtime = new PooledRuntime(spawn, 2);
  onTestFinished(() => runtime.close());
  return new Processor(runtime, 2);
}

test("a killed worker's file, or its share of a network's runs, is done again", async () => {
  const given = { punctuate: 0, run: 0 };
  expect(await batchOn(pooled((task) => ++given[task] === 2))).toEqual(expected);
  expect(Math.min(given.punctuate, given.run)).toBeGreaterThan(2);
});

test('a file that always kills its worker fails by name, and the others are done', async () => {
  let tries = 0;
  const { failures, outputs } = await batchOn(
    pooled((_, { name }) => name === '101.txt' && ++tries > 0),
  );
  expect(tries).toBe(3);
  expect(failures).toEqual([expect.stringMatching(/101\.txt: a worker process stopped 3 times/)]);
  expect(outputs).toEqual({ ...expected.outputs, '101.txt': undefined });
});

test('a worker that cannot be started is an error, not a wait', async () => {
  const runtime = new PooledRuntime(() => Promise.reject(new Error('EAGAIN')), 2);
  const { failures } = await batchOn(new Processor(runtime, 2));
  expect(failures).toEqual(
    Object.keys(expected.outputs).map((name) => expect.stringContaining(`${name}: a worker`)),
  );
});

test("workers use their parent's n-gram tables, and never a model that has since changed", async () => {
  const folder = scratch();
  cpSync(TINY, folder, { recursive: true });
  const runs = { punctuate: 0, run: 0 };
  const count = (task) => void runs[task]++;
  const [first, second] = [pooled(count), pooled()];
  const models = [await Punctuator.load(folder, first), await Punctuator.load(folder, second)];
  rmSync(join(folder, 'ngrams.bin'));
  expect(await batchOn(first, { model: models[0] })).toEqual(expected);
  expect(runs.run).toBeLessThan(runs.punctuate);
  // Another model takes its place, with the same network.
  cpSync(fixture('format-1/adaptation'), folder, { recursive: true });
  expect(await batchOn(second, { model: models[1] })).toEqual(expected);
});

test('a batch that is stopped ends with the reason, and begins no more files', async () => {
  let begun = 0;
  const processor = pooled((task) => void (begun += Number(task === 'punctuate')));
  const progress = async (share) => {
    if (share > 0) throw new Error('stop');
  };
  const input = corpusOf(Array(30).fill(1));
  await expect(batchOn(processor, { input, progress })).rejects.toThrow('stop');
  expect(begun).toBeLessThanOrEqual(4);
});

test('an open book is read by every worker, each part once, and has the marks of its file', async () => {
  const tokens = [];
  const spawn = () => {
    const [child, nth] = [forkWorker(), tokens.push(0) - 1];
    const post = (message) => {
      for (const batch of message.a?.[1].batches ?? []) tokens[nth] += tokensIn(batch);
      child.post(message);
    };
    return { ...child, post };
  };
  const engine = await startEngine(scratch(), { spawn, workers: 2 });
  await engine.open(bare(PUNCTUATED).repeat(4));
  expect(tokens).toHaveLength(1);

  const line = bare(PUNCTUATED).replace(/\s/g, '');
  const text = Array.from({ length: 60 }, (_, nth) => `${line.slice(nth, nth + 220)}\n`).join('');
  const before = tokens[0];
  const id = await engine.open(text, '長.txt');
  const exported = await engine.text(id, 'same');
  expect(tokens[1]).toBeGreaterThan(0);
  expect(tokens[0] + tokens[1] - before).toBe(60 * 222);
  expect(exported).toBe(output('punctuate --threads 1', { input: text }));
});

test('a GPU is fed across files, in full batches', async () => {
  const [local, sizes] = [new LocalRuntime(), []];
  // Stands in for a GPU alone: its own file runs on the CPU, on the same padded batches.
  const run = async (request) => {
    sizes.push(...request.batches.map(tokensIn));
    await setTimeout(300);
    return local.run({ ...request, device: 'cpu' });
  };
  const gpu = new Processor({ run, close: () => undefined }, 1, 'webgpu');
  const input = corpusOf(Array(100).fill(1));
  const { outputs } = await batchOn(gpu, { input });
  expect(sizes.length).toBeLessThan(20);
  expect(Math.max(...sizes)).toBeGreaterThan(8000);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(8192);

  // Floats do not depend on their batch, so each file has the marks that it has alone.
  const alone = scratch({ '150.txt': read(input, '150.txt') });
  expect(outputs['150.txt']).toBe((await batchOn(gpu, { input: alone })).outputs['150.txt']);
  expect(gpu.device).toBe('webgpu');
});

test('results come in order, with only so much begun ahead of them', async () => {
  const log = [];
  const work = async (item) => {
    log.push(`+${item}`);
    await setTimeout(20 - 5 * item);
    if (item === 4) throw new Error('fourth');
    return item;
  };
  const take = async (ahead) => {
    for await (const item of inOrder([1, 2, 3, 4], work, { ahead })) log.push(item);
  };
  await expect(take(0)).rejects.toThrow('fourth');
  expect(log.splice(0).join(' ')).toBe('+1 1 +2 2 +3 3 +4');
  await expect(take(2)).rejects.toThrow('fourth');
  expect(log.join(' ')).toBe('+1 +2 +3 1 +4 2 3');
});

test("the default keeps to a container's cores and memory", () => {
  const GB = 2 ** 30;
  const nested = scratch({
    'proc/self/cgroup': '0::/job/step\n',
    'sys/fs/cgroup/job/cpu.max': '300000 100000\n',
    'sys/fs/cgroup/job/memory.max': `${4 * GB}\n`,
    'sys/fs/cgroup/job/step/cpu.max': 'max 100000\n',
    'sys/fs/cgroup/job/step/memory.max': 'max\n',
  });
  expect(groupLimits(nested)).toEqual({ cores: 3, bytes: 4 * GB });
  // Docker names the host's path, and mounts the group at the top.
  const older = scratch({
    'proc/self/cgroup': '5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n3:cpuset:/\n',
    'sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us': '50000\n',
    'sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us': '100000\n',
    'sys/fs/cgroup/memory/memory.limit_in_bytes': `${GB}\n`,
  });
  expect(groupLimits(older)).toEqual({ cores: 0.5, bytes: GB });
  expect(groupLimits(scratch())).toEqual({ cores: Infinity, bytes: Infinity });

  expect(usualWorkers(0, { cores: 8, bytes: 16 * GB })).toBe(8);
  expect(usualWorkers(1, { cores: 8, bytes: 16 * GB })).toBe(7);
  expect(usualWorkers(0, { cores: 64, bytes: GB })).toBe(3);
  expect(usualWorkers(1, { cores: 0.5, bytes: GB / 4 })).toBe(1);
});
