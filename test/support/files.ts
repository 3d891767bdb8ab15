import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
/** Under `npm run soak`, the kill and fuzz tests run long. */
export const SOAK = process.env.MODE === 'soak';

export const fixture = (name) => join(ROOT, 'test', 'fixtures', name);
export const read = (...path) => readFileSync(join(...path), 'utf8');
export const upload = (name, text) => ({ name, bytes: Buffer.from(text) });
export const records = (jsonl) =>
  String(jsonl)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const MANDOKU = read(fixture('mandoku.txt'));
export const PUNCTUATED = read(fixture('punctuated.txt'));

const made: string[] = [];

/** A new folder that holds these files. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'judou-'));
  made.push(folder);
  for (const [name, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function clearScratch() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}
