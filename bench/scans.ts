// `npm run bench scans IMAGE...`: how well `judou ocr` reads images that have their text in a `.txt` beside them.
// With `PYTHON` naming an interpreter that has RapidOCR, that reads them too, for its time.
// Given a scan without such texts, it gives only the time and the memory.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PlacedCharacter } from '../core/scans/transcript';
import { hunksOf } from '../core/text/align';
import { TABLES_ALONE } from '../core/text/folding';
import { PACKAGE_ROOT } from '../engine/paths';
import { COMMAND, print } from './support';
import { watched } from './watching';

const CHARACTER = /[\p{Ideographic}□〓]/gu;
const READ_FIRST = 0.05;

interface Read {
  readonly characters: readonly PlacedCharacter[];
  readonly pages: readonly { readonly page: number; readonly file: string }[];
}

const textFileOf = (image: string): string => image.replace(/\.\w+$/, '.txt');

/** Each character with the edits that it needs. One that is missing counts against its neighbour. */
function judged(found: readonly PlacedCharacter[], wanted: readonly string[]) {
  const [a, b] = [TABLES_ALONE.keysOf(found.map(({ text }) => text)), TABLES_ALONE.keysOf(wanted)];
  const all = found.map(({ confidence }) => ({ confidence, errors: 0 }));
  if (all.length === 0) return [{ confidence: 1, errors: wanted.length }];
  for (const { aFrom, aTo, bFrom, bTo } of hunksOf({ a, b, same: (x, y) => a[x] === b[y] }))
    for (let nth = 0; nth < Math.max(aTo - aFrom, bTo - bFrom); nth++)
      all[Math.min(aFrom + nth, Math.max(aTo - 1, aFrom), all.length - 1)]!.errors++;
  return all;
}

function accuracyOf({ characters, pages }: Read): (string | number)[][] {
  const texts = pages.map(
    ({ file }) => readFileSync(textFileOf(file), 'utf8').match(CHARACTER) ?? [],
  );
  const all = pages
    .flatMap(({ page }, nth) =>
      judged(
        characters.filter((one) => one.page === page && one.text.match(CHARACTER)),
        texts[nth]!,
      ),
    )
    .sort((a, b) => a.confidence - b.confidence);
  const errorsIn = (some: typeof all): number => some.reduce((sum, { errors }) => sum + errors, 0);
  const first = all.slice(0, Math.floor(READ_FIRST * all.length));
  return [
    ['characters', texts.flat().length],
    ['wrong, in %', (100 * errorsIn(all)) / texts.flat().length],
    ['of those, in the least sure 5%', (100 * errorsIn(first)) / errorsIn(all)],
  ];
}

export async function scans(paths: string[]): Promise<void> {
  const { PYTHON, THREADS } = process.env;
  const call = [COMMAND, 'ocr', ...paths, '--json', ...(THREADS ? ['--threads', THREADS] : [])];
  const ours = await watched(process.execPath, call);
  const read = JSON.parse(ours.output) as Read;
  const theirs =
    PYTHON && (await watched(PYTHON, [join(PACKAGE_ROOT, 'bench', 'rapid_ocr.py'), ...paths]));
  const { length } = read.pages;
  print([
    ['pages', length],
    ...(read.pages.every(({ file }) => existsSync(textFileOf(file))) ? accuracyOf(read) : []),
    ['peak MB', Math.round(ours.peakMegabytes)],
    ['CPU seconds a page', ours.cpu / length],
    ...(theirs ? [['the same for RapidOCR', theirs.cpu / length]] : []),
  ]);
}
