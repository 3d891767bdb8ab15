import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './files';

const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

/** A folder of the networks that read scans, or null on a machine that has none. `.ci/run` fills the cache's. */
export const OCR_MODEL =
  [join(ROOT, 'ocr-model'), join(cache, 'ocr-model')].find((folder) => existsSync(folder)) ?? null;
