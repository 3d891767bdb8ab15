import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onnx } from 'onnx-proto';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { sha256 } from '../../engine/files';
import downloads from '../../engine/scans/ocr-downloads.json';
import { findOcrModel, installOcrModel, NoOcrModel } from '../../engine/scans/ocr-model';
import { read, ROOT, scratch } from '../support/files';
import { OCR_MODEL } from '../support/ocr-model';

const DETECTOR_SETTINGS = `
PreProcess:
  transform_ops:
  - DecodeImage: { channel_first: false, img_mode: BGR }
  - DetLabelEncode: null
  - NormalizeImage: { mean: [0.485, 0.456, 0.406], order: hwc, scale: 1./255., std: [0.229, 0.224, 0.225] }
PostProcess: { name: DBPostProcess, thresh: 0.3 }
`;
const RECOGNISER_SETTINGS = `
PreProcess:
  transform_ops:
  - DecodeImage: { img_mode: RGB }
  - RecResizeImg: { image_shape: [3, 48, 320] }
PostProcess:
  name: CTCLabelDecode
  character_dict:
  - \u3000
  - 之
  - 0
  - ~
  - ''''
  - "\\U00020BB7"
`;
const MAKERS = {
  'b/inference.onnx': 'a detector',
  'b/inference.yml': DETECTOR_SETTINGS,
  'a/inference.onnx': 'a recogniser',
  'a/inference.yml': RECOGNISER_SETTINGS,
};
const CENTRED = { mean: [0.5, 0.5, 0.5], std: [0.5, 0.5, 0.5] };
const networkWith = (metadataProps) => onnx.ModelProto.encode({ metadataProps }).finish();

afterEach(() => vi.unstubAllEnvs());

test('the makers’ folders are told apart by their settings, whatever they are called', async () => {
  const folder = scratch(MAKERS);
  expect(await findOcrModel(folder)).toEqual({
    detector: join(folder, 'b/inference.onnx'),
    recogniser: join(folder, 'a/inference.onnx'),
    characters: ['\u3000', '之', '0', '~', "'", '𠮷'],
    normalisation: {
      detector: { mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225], order: 'BGR' },
      recogniser: { ...CENTRED, order: 'RGB' },
    },
  });
});

test('a recogniser may carry its characters', async () => {
  const folder = scratch({
    'det.onnx': networkWith([]),
    'rec.onnx': networkWith([{ key: 'character', value: '\u3000\n之\n' }]),
  });
  expect(await findOcrModel(folder)).toMatchObject({
    characters: ['\u3000', '之'],
    normalisation: { detector: CENTRED, recogniser: CENTRED },
  });
});

test.skipIf(!OCR_MODEL)('the real recogniser has all its characters', async () => {
  expect((await findOcrModel(OCR_MODEL)).characters).toHaveLength(18_708);
});

test('half a model is refused with the two downloads, and a damaged one by its file', async () => {
  const half = findOcrModel(scratch({ ...MAKERS, 'b/inference.yml': RECOGNISER_SETTINGS }));
  await expect(half).rejects.toThrow(NoOcrModel);
  await expect(half).rejects.toThrow(/small_det_onnx and https:.*small_rec_onnx/);
  await expect(findOcrModel(scratch({ ...MAKERS, 'a/inference.yml': '<html>' }))).rejects.toThrow(
    /inference\.yml: this part of the model is damaged/,
  );
});

test('a folder that was chosen is kept, and one that is refused replaces nothing', async () => {
  const [home, chosen] = [scratch(), scratch(MAKERS)];
  vi.stubEnv('JUDOU_HOME', home);
  vi.stubEnv('JUDOU_OCR_MODEL', '');
  if (!existsSync(join(ROOT, 'ocr-model')))
    await expect(findOcrModel()).rejects.toThrow(/small_det_onnx.*small_rec_onnx.*ocr-model/);
  await installOcrModel(chosen);
  rmSync(chosen, { recursive: true });
  await expect(installOcrModel(scratch())).rejects.toThrow(NoOcrModel);
  expect(read((await findOcrModel()).detector)).toBe('a detector');
});

describe('the script that fetches the networks', () => {
  /** A clone whose hashes are those of two stand-ins, and a server that has these files. */
  async function setUp(served) {
    const files = new Map();
    const repositories = downloads.repositories.map(({ name, revision }, nth) => {
      for (const file of ['inference.onnx', 'inference.yml'])
        files.set(`/${name}/resolve/${revision}/${file}`, served[`${'ba'[nth]}/${file}`]);
      return { name, revision, sha256: sha256(MAKERS[`${'ba'[nth]}/inference.onnx`]) };
    });
    const server = createServer(({ url }, response) =>
      response.writeHead(files.get(url) ? 200 : 403).end(files.get(url)),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const host = `http://127.0.0.1:${server.address().port}`;
    const clone = scratch({
      'scripts/fetch.mjs': read(ROOT, 'scripts/fetch-ocr-model.mjs'),
      'engine/scans/ocr-downloads.json': JSON.stringify({ host: `${host}/blocked`, repositories }),
    });
    const run = (...flags) =>
      new Promise((resolve) =>
        execFile(
          process.execPath,
          [join(clone, 'scripts/fetch.mjs'), ...flags],
          { env: { HF_ENDPOINT: host } },
          (error, _, stderr) => resolve({ status: error?.code ?? 0, stderr }),
        ),
      );
    return { run, files, folder: join(clone, 'ocr-model') };
  }

  test('leaves a model, and does not fetch it twice', async () => {
    const { run, files, folder } = await setUp(MAKERS);
    expect(await run()).toEqual({ status: 0, stderr: '' });
    expect(read((await findOcrModel(folder)).recogniser)).toBe('a recogniser');
    files.clear();
    expect(await run()).toEqual({ status: 0, stderr: '' });
  });

  test('keeps no network with a wrong hash, and lets packaging go on', async () => {
    const { run, folder } = await setUp({ 'b/inference.onnx': 'something else' });
    expect(await run()).toEqual({
      status: 1,
      stderr: expect.stringMatching(/det_onnx: .*SHA-256\n.*rec_onnx: .*403/),
    });
    expect(await run('--optional')).toEqual({
      status: 0,
      stderr: expect.stringContaining('Going on without'),
    });
    expect(existsSync(folder)).toBe(false);
  });
});
