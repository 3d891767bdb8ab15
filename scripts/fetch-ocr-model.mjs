// Fetches the makers' two networks for reading scans: node scripts/fetch-ocr-model.mjs [--optional] [FOLDER]
// HF_ENDPOINT names a mirror of Hugging Face. With --optional, a failure is told and is no error.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { host, repositories } = JSON.parse(
  readFileSync(fromRoot('engine/scans/ocr-downloads.json'), 'utf8'),
);
const { values, positionals } = parseArgs({
  options: { optional: { type: 'boolean' } },
  allowPositionals: true,
});
const target = positionals[0] ?? fromRoot('ocr-model');
const endpoint = (process.env.HF_ENDPOINT || host).replace(/\/$/, '');
const PATIENCE_MS = 10 * 60_000;

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function download({ name, revision }, file) {
  const response = await fetch(`${endpoint}/${name}/resolve/${revision}/${file}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`${file}: the server answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** The network is written last, so a folder whose network is right is whole. */
async function fetchInto(folder, repository) {
  const path = join(folder, 'inference.onnx');
  if (existsSync(path) && hashOf(readFileSync(path)) === repository.sha256) return;
  const network = await download(repository, 'inference.onnx');
  if (hashOf(network) !== repository.sha256)
    throw new Error('inference.onnx does not have the expected SHA-256');
  const settings = await download(repository, 'inference.yml');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'inference.yml'), settings);
  writeFileSync(path, network);
}

let isWhole = true;
for (const repository of repositories)
  try {
    await fetchInto(join(target, repository.name.split('/')[1]), repository);
  } catch (error) {
    isWhole = false;
    console.error(`${endpoint}/${repository.name}: ${(error.cause ?? error).message}`);
  }

if (isWhole) console.log(`The networks that read scans are in ${target}.`);
else if (values.optional)
  console.error('Going on without the networks that read scans. The app will ask for them.');
else {
  console.error('The networks that read scans could not be fetched. HF_ENDPOINT names a mirror.');
  process.exitCode = 1;
}
