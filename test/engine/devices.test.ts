import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { spell } from '../../core/messages/phrase';
import { Classifier, SHIPPED_CLASSIFIERS } from '../../engine/models/classifier';
import { resolveDevice, timeDevice, timeDevices } from '../../engine/models/devices';
import { loadOnnx } from '../../engine/models/onnx';
import { PooledRuntime } from '../../engine/models/pooled';
import { probe } from '../../engine/models/probe';
import { Processor } from '../../engine/models/processor';
import { LocalRuntime } from '../../engine/models/runtime';
import { shippedNetwork } from '../../engine/models/start';
import { forkWorker } from '../../engine/pool/spawn';

const network = await shippedNetwork();
const local = new LocalRuntime();
const onCpu = await probe(network, new Processor(local, 1));

/** Stands in for a GPU alone: a real process runs its file on the CPU, and `spoil` gets each answer. */
const gpuThat = (spoil) => () => {
  const channel = forkWorker();
  const onGpu = new Set();
  return {
    ...channel,
    post(message) {
      const [task, request] = message.a;
      if (request.device !== 'cpu') onGpu.add(message.i);
      channel.post({ ...message, a: [task, { ...request, device: 'cpu' }] });
    },
    onMessage: (listener) =>
      channel.onMessage((reply) => {
        if (onGpu.has(reply.i)) spoil(reply.r[0], () => listener(structuredClone(reply)));
        else listener(reply);
      }),
  };
};
const honest = gpuThat((_, answer) => answer());
const wrong = gpuThat(({ stops }, answer) => (stops.fill(1 / 8), answer()));
const numberless = gpuThat(({ pairs }, answer) => (pairs.fill(NaN), answer()));
const hung = gpuThat(() => undefined);

test('a GPU is trusted only if it answers as the CPU does', async () => {
  const problemOf = async (spawn) => (await timeDevice(network, 'webgpu', spawn, true)).problem;
  expect(await problemOf(honest)).toBeNull();
  expect(spell(await problemOf(wrong))).toBe("its answers differ from the CPU's");
  await expect(resolveDevice('webgpu', async () => network, numberless)).rejects.toThrow(
    'the device webgpu cannot be used: its answers are not numbers',
  );
});

test('auto passes over a GPU that was the fastest, once its answers have gone wrong', async () => {
  const path = join(process.env.JUDOU_HOME, 'devices.json');
  await timeDevices(network, wrong);
  const { key } = JSON.parse(readFileSync(path, 'utf8'));
  const timings = [{ device: 'webgpu', charactersPerSecond: 1e6, problem: null }];
  writeFileSync(path, JSON.stringify({ key, timings }));
  expect(await resolveDevice('auto', async () => network, honest)).toBe('webgpu');
  expect(await resolveDevice('auto', async () => network, wrong)).toBe('cpu');
});

test.each([
  ['hangs', hung, 1000, 'it gave no answer in 1 s'],
  ['answers with NaN', numberless, undefined, 'its answers are not numbers'],
])('a GPU that %s hands its work to the CPU', async (_, spawn, patience, reason) => {
  const runtime = new PooledRuntime(spawn, 1, { patience });
  onTestFinished(() => runtime.close());
  const reasons = [];
  const processor = new Processor(runtime, 1, 'webgpu', (_, cause) => reasons.push(spell(cause)));
  expect(await Promise.all([probe(network, processor), probe(network, processor)])).toEqual([
    onCpu,
    onCpu,
  ]);
  expect([reasons, processor.device]).toEqual([[reason], 'cpu']);
});

test('a session is released when it is pushed out, and when its runtime closes', async () => {
  const release = vi.spyOn((await loadOnnx()).InferenceSession.prototype, 'release');
  const processor = new Processor(local, 1);
  const classify = async (name) =>
    (await Classifier.load(name, processor)).classify([{ id: '1', text: '好' }]);
  await Promise.all([probe(network, processor), ...SHIPPED_CLASSIFIERS.map(classify)]);
  expect(release).toHaveBeenCalledTimes(1);
  local.close();
  await expect.poll(() => release.mock.calls.length).toBe(4);
});
