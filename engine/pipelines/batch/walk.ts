import { isUtf8 } from 'node:buffer';
import type { BigIntStats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import iconv from 'iconv-lite';
import picomatch from 'picomatch';
import { phrase, type Phrase } from '../../../core/messages/phrase';
import { causeOf, Refusal } from '../../../core/messages/refusal';
import { isBookPath } from '../../../core/text/work-files';
import { naming, sha256 } from '../../files';
import { WorkersLost } from '../../pool/pool';

export interface Selection {
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** From 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** With a field, tables and JSON files are books too. */
  readonly field?: string;
}

export interface Found {
  readonly path: string;
  /** The path as the system spells it, which may not be UTF-8. */
  readonly location: Buffer;
  /** With `/` on every platform. It is the file's place in the mirrored tree. */
  readonly relative: string;
  readonly size: number;
  /** Whether it was found in a folder, and not named. */
  readonly walked: boolean;
}

export interface Failure {
  readonly file: string;
  /** It names the file. */
  readonly message: Phrase;
}

export const failureOf = (file: string, error: unknown): Failure => ({
  file,
  message:
    error instanceof Refusal && !(error instanceof WorkersLost)
      ? phrase(error.code, ...error.values)
      : phrase('{0}: {1}', file, causeOf(error)),
});

/** A file's shard depends on its relative path alone, so shards need not agree on the other files. */
const shardOf = (relative: string, count: number): number =>
  1 + (parseInt(sha256(relative).slice(0, 8), 16) % count);

export const inShard = (books: readonly Found[], shard: Selection['shard']): Found[] =>
  books.filter(({ relative }) => !shard || shardOf(relative, shard.count) === shard.index);

// On Windows a file's id is too large for a number.
const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** An archive made on Chinese Windows unpacks elsewhere with its names in GBK. */
const nameOf = (entry: Buffer): string => iconv.decode(entry, isUtf8(entry) ? 'UTF-8' : 'GB18030');

/** Finds the books among files and folders, in a fixed order and of every shard. `output` is never looked into. */
export async function findBooks(
  paths: readonly string[],
  { include = [], exclude = [], field }: Selection,
  output?: string,
): Promise<{ books: Found[]; skipped: string[]; failures: Failure[] }> {
  const matcher = (globs: readonly string[]): ((relative: string) => boolean) =>
    picomatch(globs.flatMap((glob) => (glob.includes('/') ? [glob] : [`**/${glob}`])));
  const [included, excluded] = [matcher(include), matcher(exclude)];
  const isBook = (relative: string): boolean =>
    include.length > 0 ? included(relative) : isBookPath(basename(relative), field !== undefined);
  const written =
    output && (await stat(output, { bigint: true }).then(identityOf, () => undefined));
  const found = { books: [] as Found[], skipped: [] as string[], failures: [] as Failure[] };

  const visit = async (
    path: string,
    location: Buffer,
    relative: string,
    above: readonly string[],
  ): Promise<void> => {
    const walked = above.length > 0;
    try {
      if (walked && (basename(path).startsWith('.') || excluded(relative)))
        return void found.skipped.push(relative);
      const about = await stat(location, { bigint: true }).catch(naming(path));
      const identity = identityOf(about);
      if (about.isDirectory()) {
        if (above.includes(identity) || (walked && identity === written)) return;
        const entries = await readdir(location, 'buffer').catch(naming(path));
        const named = entries.map((entry) => [nameOf(entry), entry] as const);
        for (const [name, entry] of named.sort(([a], [b]) => (a < b ? -1 : 1)))
          await visit(
            join(path, name),
            Buffer.concat([location, Buffer.from(sep), entry]),
            relative ? `${relative}/${name}` : name,
            [...above, identity],
          );
      } else if (walked && !(about.isFile() && isBook(relative))) found.skipped.push(relative);
      else
        found.books.push({
          path,
          location,
          relative: relative || basename(path),
          size: Number(about.size),
          walked,
        });
    } catch (error) {
      found.failures.push(failureOf(path, error));
    }
  };
  for (const path of paths)
    await visit(path, Buffer.from(path), paths.length > 1 ? basename(resolve(path)) : '', []);
  return found;
}
