import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freshProof } from '../../core/marks/proof';
import { goldLesson } from '../../core/learning/lessons';
import { openJudou } from '../../engine';
import { writeAdaptation } from '../../engine/pipelines/learn/adaptation';
import { learn } from '../../engine/pipelines/learn/learn';
import { ModelRegistry } from '../../engine/models/registry';
import { PooledRuntime } from '../../engine/models/pooled';
import { Processor } from '../../engine/models/processor';
import { Punctuator, SHIPPED_PUNCTUATION } from '../../engine/models/punctuator';
import { LocalRuntime } from '../../engine/models/runtime';
import { forkWorker } from '../../engine/pool/spawn';
import { Driver, USUAL_SETTINGS } from '../../engine/suggesting/driver';
import { fixture, PUNCTUATED, read, records, scratch, SOAK } from '../support/files';
import { output } from '../support/command';
import { bare, passageOf, passagesOf } from '../support/notation';

const processor = new Processor(new LocalRuntime(), 1);
const shipped = await Punctuator.load(SHIPPED_PUNCTUATION, processor);
const LINES = bare(PUNCTUATED).trim().split('\n');
async function suggest(punctuator, lines) {
  const driver = new Driver(punctuator, { ...USUAL_SETTINGS, follows: false });
  const blocks = lines.map((line) => [freshProof(0, passageOf(line))]);
  return (await Array.fromAsync(driver.through(blocks))).map(([{ suggestion }]) => suggestion);
}

test('a passage of many windows is punctuated to its end', async () => {
  const [{ marks }] = await suggest(shipped, [LINES.join('').repeat(10)]);
  const gaps = [0, ...marks.keys(), LINES.join('').length * 10];
  expect(Math.max(...gaps.slice(1).map((gap, at) => gap - gaps[at]))).toBeLessThan(20);
});

test("a passage's result depends on neither its company nor its script", async () => {
  const [alone] = await suggest(shipped, [LINES[0]]);
  expect((await suggest(shipped, LINES))[0]).toEqual(alone);
  expect(
    await suggest(shipped, ['子曰学而时习之不亦说乎有朋自远方来不亦乐乎人不知而不愠不亦君子乎']),
  ).toEqual([alone]);
});

test('a device that dies in mid-book hands over to the CPU, and nothing is lost', async () => {
  const failures = [];
  // Stands in for a GPU alone: the process, its death and the work that follows are real.
  const runtime = new PooledRuntime(() => {
    const channel = forkWorker();
    return {
      ...channel,
      post: (message) => (message.a[1].device === 'cpu' ? channel.post(message) : channel.close()),
    };
  }, 1);
  const failing = new Processor(runtime, 1, 'cuda', (device) => failures.push(device));
  expect(await suggest(new Punctuator(shipped.network, failing), LINES)).toEqual(
    await suggest(shipped, LINES),
  );
  expect([failures, failing.device]).toEqual([['cuda'], 'cpu']);
  runtime.close();
});

const SOFTWARE_GPU = {
  ...process.env,
  VK_ICD_FILENAMES: '/usr/lib/chromium/vk_swiftshader_icd.json',
};

// Chromium's file may be there with no Vulkan loader to read it, so ONNX Runtime itself is asked.
function hasAdapter() {
  const model = JSON.stringify(fixture('format-1/classifier/model.onnx'));
  const program = `require('onnxruntime-node').InferenceSession.create(${model}, { executionProviders: ['webgpu'] })`;
  const env = { ...SOFTWARE_GPU, ORT_DISABLE_TELEMETRY: '1' };
  return spawnSync(process.execPath, ['-e', program], { env }).status === 0;
}

test.skipIf(!process.env.CI && !hasAdapter())(
  'WebGPU agrees with the CPU',
  { timeout: 300_000 },
  () => {
    const on = (call, device) =>
      records(
        output(`${call} --to jsonl --device ${device}`, {
          input: '子曰學而時習之不亦說乎有朋自遠方來不亦樂乎人不知而不慍不亦君子乎',
          env: SOFTWARE_GPU,
          stdio: 'pipe',
        }),
      )[0];
    const [cpu, gpu] = [on('punctuate', 'cpu'), on('punctuate', 'webgpu')];
    expect(gpu.marks.length).toBeGreaterThan(1);
    const near = (value, digits) => expect.closeTo(value, digits);
    for (const { at, confidence } of cpu.marks.filter((mark) => mark.confidence > 0.7))
      expect(gpu.marks).toContainEqual(
        expect.objectContaining({ at, confidence: near(confidence, 1) }),
      );
    // Equal figures would mean that the int8 file had run, and so the CPU.
    expect(gpu.marks).not.toEqual(cpu.marks);
    // A software GPU takes half a minute to prepare each network.
    if (!SOAK) return;
    expect(on('classify poem', 'webgpu').scores.neutral).toEqual(
      near(on('classify poem', 'cpu').scores.neutral, 2),
    );
  },
);

/** An editor who ends every clause with a semicolon. */
const lessons = passagesOf(PUNCTUATED.replace(/[，。？！]/g, '；').repeat(4)).map((passage) =>
  goldLesson(shipped.vocabulary, passage),
);
const learned = await learn(shipped, processor, lessons);

async function adapted() {
  const folder = join(scratch(), 'mine');
  await writeAdaptation(folder, { name: 'mine', version: 1 }, [], shipped.network, learned);
  return folder;
}

test("an adapted model carries an editor's habit to another book", async () => {
  expect(learned.after.mark).toBeGreaterThan(learned.before.mark + 20);
  const semicolons = async (model) =>
    (
      await (
        await openJudou({ model })
      ).punctuate('君子之於禽獸也見其生不忍見其死聞其聲不忍食其肉是以君子遠庖廚也')
    ).split('；').length;
  expect(await semicolons(await adapted())).toBeGreaterThan((await semicolons(undefined)) + 1);
});

test('learning says how much more it needs, and can be cancelled', async () => {
  await expect(learn(shipped, processor, lessons.slice(0, 1))).rejects.toThrow(
    '968 more are needed',
  );
  await expect(
    learn(shipped, processor, lessons, () => Promise.reject(new Error('cancelled'))),
  ).rejects.toThrow('cancelled');
});

test.each([
  [
    'a file that is not the one listed',
    (manifest) => (manifest.files.lessons.sha256 = '0'.repeat(64)),
    'damaged',
  ],
  ['another base', (manifest) => (manifest.adaptedFrom = '0'.repeat(64)), 'another base model'],
  ['a later format', (manifest) => (manifest.format = 99), 'newer release'],
  [
    'a file outside its folder',
    (manifest) => (manifest.files.lessons.name = '../outside'),
    'damaged',
  ],
])('a model with %s is refused, and its import leaves nothing', async (_, spoil, cause) => {
  const [folder, home] = [await adapted(), scratch()];
  const manifest = JSON.parse(read(folder, 'manifest.json'));
  spoil(manifest);
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  await expect(Punctuator.load(folder, processor)).rejects.toThrow(cause);
  const uploads = [
    ...readdirSync(folder).map((name) => ({
      name: `mine/${name}`,
      bytes: readFileSync(join(folder, name)),
    })),
    { name: 'mine/../outside', bytes: Buffer.of(1) },
  ];
  await expect(new ModelRegistry(home, processor).import(uploads)).rejects.toThrow(cause);
  expect(readdirSync(home, { recursive: true })).toEqual(['models']);
});
