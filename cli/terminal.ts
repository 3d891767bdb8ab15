import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Format, SingleBar } from 'cli-progress';
import { spell } from '../core/messages/phrase';
import { noticeOf, type SetAside } from '../core/text/set-aside';
import {
  clearAbandoned,
  gathered,
  readBytes,
  refuseToOverwrite,
  writeWhole,
} from '../engine/files';
import { unwatched, type Progress } from '../engine/progress';
import { readStdin } from './stdin';

/** The command was called wrongly: exit status 2. */
export class WrongCall extends Error {}

/** The name of standard input, and of standard output. */
export const STANDARD = '-';

export function say(message: string): void {
  process.stderr.write(`judou: ${message}\n`);
}

export const readInput = (path: string, encoding?: string, location?: Buffer): Promise<Buffer> =>
  path === STANDARD ? readStdin(encoding) : readBytes(path, location);

export const isFolder = async (path: string): Promise<boolean> =>
  /[\\/]$/.test(path) ||
  (await stat(path).then(
    (about) => about.isDirectory(),
    () => false,
  ));

/** Writes to a file, atomically and never over an input, or to standard output. */
export async function deliver(
  output: string | undefined,
  inputs: readonly string[],
  pieces: Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>,
): Promise<void> {
  if (output !== undefined && output !== STANDARD) {
    await refuseToOverwrite(output, inputs);
    await clearAbandoned(dirname(output));
    return writeWhole(output, pieces);
  }
  for await (const piece of gathered(pieces))
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}

const STEPS = 1000;
const QUIET_MS = 1000;

/** Shows a bar with the time left once work has lasted a second. A log gets a line now and then. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const bar = new SingleBar({
    format: '{bar} {percentage}% | {eta_formatted} left',
    clearOnComplete: true,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    etaBuffer: 2000,
    // Its own rounding to five seconds gives 9m60s.
    formatTime: (seconds, options) => Format.TimeFormat(seconds, options, 1),
  });
  const began = performance.now();
  let shown = false;
  try {
    return await work((share) => {
      if (!shown && performance.now() - began > QUIET_MS) {
        shown = true;
        bar.start(STEPS, Math.floor(share * STEPS));
      }
      if (shown && Math.floor(share * STEPS) > bar.getProgress() * STEPS)
        bar.update(Math.floor(share * STEPS));
      return unwatched(share);
    });
  } finally {
    if (shown) bar.stop();
  }
}

const widthOf = (text: string): number =>
  Array.from(text).reduce((sum, character) => sum + (character >= '\u2e80' ? 2 : 1), 0);

/** The first column is set to the left, and the others to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const widths = rows[0]!.map((_, column) =>
    Math.max(...rows.map((row) => widthOf(String(row[column] ?? '')))),
  );
  const cell = (value: string | number, column: number): string => {
    const padding = ' '.repeat(widths[column]! - widthOf(String(value)));
    return column === 0 ? value + padding : padding + value;
  };
  return rows.map((row) => `${row.map(cell).join('  ').trimEnd()}\n`).join('');
}

export function sayWhatIsSetAside(name: string, setAside: SetAside | undefined): void {
  const notice = noticeOf(setAside);
  if (notice) say(`${name}: ${spell(notice)}`);
}
