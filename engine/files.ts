import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { SYSTEM_CAUSES } from '../core/messages/causes';
import { verbatim } from '../core/messages/phrase';
import { Refusal } from '../core/messages/refusal';
import { inMegabytes, LARGEST_FILE } from '../formats/limits';
import { refuseIfTooLarge } from '../formats/source';

export const sha256 = (...parts: readonly (Uint8Array | string)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

/** Turns the system's error about a path into a refusal that names it. Other errors pass through. */
export const naming =
  (path: string) =>
  (error: unknown): never => {
    const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw known
      ? new Refusal('{0}: {1}', path, SYSTEM_CAUSES[known[0]] ?? verbatim(known[1]))
      : error;
  };

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch(naming(path));
  return hash.digest('hex');
}

/** Reads a pipe, whose size is not known beforehand, and stops as soon as it passes the limit. */
export async function readStream(name: string, stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stream) {
    size += piece.length;
    if (size > LARGEST_FILE)
      throw new Refusal('{0}: it is over the limit of {1}', name, inMegabytes(LARGEST_FILE));
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export async function readBytes(path: string, location: string | Buffer = path): Promise<Buffer> {
  const about = await stat(location).catch(naming(path));
  if (about.isDirectory())
    throw new Refusal('{0}: it is a folder, and a file is wanted here', path);
  refuseIfTooLarge(path, about.size);
  const reading = about.isFile()
    ? readFile(location)
    : readStream(path, createReadStream(location));
  return reading.catch(naming(path));
}

/** Makes a folder and those above it. Node's own way calls a read-only place "no such file". */
export async function makeFolder(path: string): Promise<void> {
  const make = (): Promise<void> =>
    mkdir(path).catch(async (error: unknown) => {
      if (!(await stat(path).catch(() => undefined))?.isDirectory()) throw error;
    });
  await make().catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' || dirname(path) === path) throw error;
    await makeFolder(dirname(path));
    await make();
  });
}

type Pieces = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

const PIECE_BYTES = 1 << 16;

/** Joins short pieces, since each write costs a system call. */
export async function* gathered(pieces: Pieces): AsyncGenerator<Uint8Array> {
  let [held, size] = [[] as Uint8Array[], 0];
  for await (const piece of pieces) {
    held.push(typeof piece === 'string' ? Buffer.from(piece) : piece);
    if ((size += held.at(-1)!.length) < PIECE_BYTES) continue;
    yield held.length === 1 ? held[0]! : Buffer.concat(held);
    [held, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(held);
}

/** Renames. Windows will not while either file is open, as a virus scanner has each new one for a moment. */
export async function replace(from: string, to: string, tries = 10): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    const held = /^E(PERM|BUSY|ACCES)$/.test(String((error as NodeJS.ErrnoException).code));
    if (process.platform !== 'win32' || !held) return naming(to)(error);
    if (tries === 1) throw new Refusal('{0}: it is open in another program, or is read-only', to);
    await setTimeout(200);
    await replace(from, to, tries - 1);
  }
}

const HOST = sha256(hostname()).slice(0, 8);
const PARTIAL = /^\.judou-(\w{8})-(\d+)-\w+\.partial$/;
const ABANDONED_MS = 24 * 3600 * 1000;

/** No two writers share one, and it says whose it is. */
const partialName = (): string =>
  `.judou-${HOST}-${process.pid}-${randomBytes(6).toString('hex')}.partial`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Removes the unfinished files of writers that were killed. Another computer's are given a day. */
export async function clearAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [, host, pid] = PARTIAL.exec(name) ?? [];
    const about = host && (await stat(join(folder, name)).catch(() => undefined));
    if (!about) continue;
    if (host === HOST ? !isRunning(Number(pid)) : Date.now() - about.mtimeMs > ABANDONED_MS)
      await rm(join(folder, name)).catch(() => undefined);
  }
}

/**
 * The file appears whole or not at all. It is streamed, since an export may not fit in memory.
 * `beforeReplacing` runs once all is written, and leaves the old file in place if it throws.
 */
export async function writeWhole(
  path: string,
  pieces: Pieces,
  beforeReplacing?: (partial: string) => Promise<void>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A pipe or a device cannot be replaced.
  if (existing && !existing.isFile())
    return pipeline(pieces, createWriteStream(path)).catch(naming(path));
  const partial = join(dirname(path), partialName());
  try {
    await makeFolder(dirname(path));
    await pipeline(gathered(pieces), createWriteStream(partial, { flush: true }));
    await beforeReplacing?.(partial);
    await replace(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    naming(path)(error);
  }
}

/** Refuses an output path that is one of the inputs under any name. */
export async function refuseToOverwrite(output: string, inputs: readonly string[]): Promise<void> {
  const identity = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      (about) => (about.isFile() ? `${about.dev}:${about.ino}` : undefined),
      () => undefined,
    );
  const target = await identity(output);
  for (const input of target ? inputs : [])
    if ((await identity(input)) === target)
      throw new Refusal('{0}: it is an input, and Judou never overwrites its input', output);
}

/** Up to `length` bytes from `start`, and the size of the whole file. */
export async function readRange(
  path: string,
  start: number,
  length: number,
): Promise<{ bytes: Uint8Array; size: number }> {
  const { size } = await stat(path).catch(naming(path));
  const bytes = await buffer(createReadStream(path, { start, end: start + length - 1 })).catch(
    naming(path),
  );
  return { bytes: Uint8Array.from(bytes), size };
}
