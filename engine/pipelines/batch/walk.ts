import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { messageOf } from '../../../core/messages/refusal';
import { naming, sha256 } from '../../files';

export interface Selection {
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** From 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** With a field, CSV and JSONL files are books too. */
  readonly field?: string;
}

export interface Found {
  readonly path: string;
  /** With `/` on every platform. It is the file's place in the mirrored tree. */
  readonly relative: string;
  readonly size: number;
  /** Whether it was found in a folder, and not named. */
  readonly walked: boolean;
}

export interface Failure {
  readonly file: string;
  readonly message: string;
}

const BOOK = /\.(txt|text|md|markdown|xml|docx)$/i;
const CORPUS = /\.(jsonl|ndjson|csv|tsv)$/i;
// A repository's own papers, Word's lock files, and what an earlier run left.
const NEVER = /^(readme|licen[cs]e|copying|changelog)\b|^~\$|^judou-(manifest|summary)/i;

/** A file's shard depends on its relative path alone, so shards need not agree on the other files. */
const shardOf = (relative: string, count: number): number =>
  1 + (parseInt(sha256(relative).slice(0, 8), 16) % count);

/** Finds the books among files and folders, in a fixed order. `output` is never looked into. */
export async function findBooks(
  paths: readonly string[],
  { include = [], exclude = [], shard, field }: Selection,
  output?: string,
): Promise<{ books: Found[]; skipped: number; failures: Failure[] }> {
  const matcher = (globs: readonly string[]): ((relative: string) => boolean) =>
    picomatch(globs.flatMap((glob) => (glob.includes('/') ? [glob] : [`**/${glob}`])));
  const [included, excluded] = [matcher(include), matcher(exclude)];
  const isBook = (relative: string): boolean =>
    include.length > 0
      ? included(relative)
      : !NEVER.test(basename(relative)) &&
        (BOOK.test(relative) || (field !== undefined && CORPUS.test(relative)));
  const found = { books: [] as Found[], skipped: 0, failures: [] as Failure[] };

  const connection = async (
    path: string,
    relative: string,
    above: readonly string[],
  ): Promise<void> => {
    const walked = above.length > 0;
    try {
      if (walked && (basename(path).startsWith('.') || excluded(relative)))
        return void found.skipped++;
      // On Windows a file's id is too large for a number.
      const about = await stat(path, { bigint: true }).catch(naming(path));
      const identity = `${about.dev}:${about.ino}`;
      if (about.isDirectory()) {
        if (above.includes(identity) || (walked && resolve(path) === output)) return;
        for (const name of (await readdir(path).catch(naming(path))).sort())
          await connection(join(path, name), relative ? `${relative}/${name}` : name, [
            ...above,
            identity,
          ]);
      } else if (walked && !(about.isFile() && isBook(relative))) found.skipped++;
      else if (!shard || shardOf(relative || basename(path), shard.count) === shard.index)
        found.books.push({
          path,
          relative: relative || basename(path),
          size: Number(about.size),
          walked,
        });
    } catch (error) {
      found.failures.push({ file: path, message: messageOf(error) });
    }
  };
  for (const path of paths)
    await connection(path, paths.length > 1 ? basename(resolve(path)) : '', []);
  return found;
}
