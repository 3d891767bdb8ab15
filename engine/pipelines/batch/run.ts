import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { Refusal } from '../../../core/messages/refusal';
import { NoText } from '../../../formats/source';
import { outputName } from '../../../formats/targets';
import { version } from '../../../package.json';
import {
  clearAbandoned,
  hashOfFile,
  readBytes,
  refuseToOverwrite,
  sha256,
  writeWhole,
} from '../../files';
import type { Punctuator } from '../../models/punctuator';
import { unwatched, type Progress } from '../../progress';
import { Files, type BatchOptions } from './files';
import { BatchManifest, type FileRecord } from './manifest';
import { occupantOf, Occupied } from './outputs';
import { failureOf, findBooks, inShard, type Failure, type Found, type Selection } from './walk';

export interface Scope extends Selection {
  /** Which outputs to write even over a file that the batch did not write, or that was changed. */
  readonly overwrite?: boolean | readonly string[];
}

export interface BatchResult {
  readonly entries: readonly FileRecord[];
  /** Of the entries, those that an earlier run had done. */
  readonly unchanged: number;
  readonly skipped: number;
  readonly failures: readonly Failure[];
  /** The outputs, among the failures, that only `overwrite` would replace. */
  readonly occupied: readonly string[];
}

/** What a batch has in common for all its files. */
interface Batch {
  readonly punctuator: Punctuator;
  readonly files: Files;
  readonly folder: string;
  readonly options: BatchOptions;
  readonly manifest: BatchManifest;
  readonly mayOverwrite: (output: string) => boolean;
}

/** Brings one book's output up to date. */
async function mirror(
  { punctuator, files, folder, options, manifest, mayOverwrite }: Batch,
  { path, location, relative, walked }: Found,
  nth: number,
): Promise<{ record: FileRecord; unchanged: boolean }> {
  const output = outputName(relative, options.to);
  const target = join(folder, output);
  const look = () => occupantOf(target, relative, manifest.recordsFor(output));
  const bytes = await readBytes(path, location);
  const sourceHash = sha256(bytes);

  const { record: earlier, objection } = (await look()) ?? {};
  if (
    earlier?.sha256 === sourceHash &&
    earlier.modelHash === punctuator.fingerprint &&
    JSON.stringify(earlier.options) === JSON.stringify(options) &&
    !(objection && mayOverwrite(output))
  )
    return { record: earlier, unchanged: true };
  // A file with no hash on record may yet turn out to be the very result.
  if (objection && !mayOverwrite(output) && manifest.recordsFor(output)[0]?.outputSha256)
    throw objection;

  const result = await files.punctuate(nth, walked ? relative : path, bytes);
  let record!: FileRecord;
  await writeWhole(target, result.output, async (partial) => {
    const outputSha256 = await hashOfFile(partial);
    // The scholar, or another run, may have written the file meanwhile.
    const obstacle = async (): Promise<Occupied | undefined> => {
      const found = mayOverwrite(output) ? undefined : await look();
      return found?.hash === outputSha256 ? undefined : found?.objection;
    };
    if (await obstacle()) {
      await manifest.refresh();
      const confirmed = await obstacle();
      if (confirmed) throw confirmed;
    }
    record = {
      file: relative,
      sha256: sourceHash,
      output,
      outputSha256,
      characters: result.tally().gaps,
      doubtful: result.tally().doubtful,
      setAside: result.setAside,
      version,
      model: punctuator.name,
      modelHash: punctuator.fingerprint,
      device: punctuator.processor.device,
      options,
      time: new Date().toISOString(),
    };
    await manifest.add(record);
  });
  return { record, unchanged: false };
}

/** Gives the book to which an output belongs: the first of those, in any shard, that would write it. */
function ownersOf(books: readonly Found[], { options, manifest, folder }: Batch) {
  const ignoresCase = existsSync(join(folder, basename(manifest.path).toUpperCase()));
  const keyOf = ({ relative }: Found): string => {
    const output = outputName(relative, options.to);
    return ignoresCase ? output.normalize().toLowerCase() : output;
  };
  const owners = new Map([...books].reverse().map((book) => [keyOf(book), book]));
  return (book: Found): Found => owners.get(keyOf(book))!;
}

/** Mirrors the inputs under `folder`. Only files whose source, model or options changed are done. */
export async function runBatch(
  punctuator: Punctuator,
  paths: readonly string[],
  folder: string,
  options: BatchOptions,
  { overwrite = false, ...selection }: Scope,
  progress: Progress = unwatched,
): Promise<BatchResult> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  if ((await Promise.all(paths.map(real))).includes(await real(folder)))
    throw new Refusal('{0}: it is an input, and Judou never overwrites its input', folder);
  const { books: all, failures, ...found } = await findBooks(paths, selection, resolve(folder));
  if (all.length + failures.length === 0 && !selection.shard)
    throw new Refusal(
      '{0}: no books were found ({1} other files were skipped)',
      paths.join(', '),
      found.skipped.length,
    );
  const manifest = await BatchManifest.open(folder, selection.shard);
  const mayOverwrite = (output: string): boolean =>
    typeof overwrite === 'boolean' ? overwrite : overwrite.includes(output);
  const books = inShard(all, selection.shard);
  const sizes = books.map(({ size }) => size);
  const files = new Files(punctuator, sizes, options, progress);
  const batch = { punctuator, files, folder, options, manifest, mayOverwrite };
  const inputs = new Set(await Promise.all(all.map(({ path }) => real(path))));
  const ownerOf = ownersOf(all, batch);
  for (const place of new Set(['.', ...books.map(({ relative }) => dirname(relative))]))
    await clearAbandoned(join(folder, place));

  const attempt = async (book: Found, nth: number): ReturnType<typeof mirror> => {
    await files.report(nth, 0);
    const output = outputName(book.relative, options.to);
    const [target, owner, { path }] = [join(folder, output), ownerOf(book), book];
    try {
      if (owner !== book)
        throw new Refusal('{0}: its output {1} is already that of {2}', path, output, owner.path);
      await refuseToOverwrite(target, inputs.has(await real(target)) ? [target] : [path]);
      return await mirror(batch, book, nth);
    } finally {
      await files.report(nth, 1);
    }
  };
  const together = pLimit(files.atOnce);
  const alone = files.atOnce === 1 ? together : pLimit(1);
  const outcomes = await Promise.allSettled(
    books.map((book, nth) => (files.isStreamed(nth) ? alone : together)(attempt, book, nth)),
  );
  files.signal.throwIfAborted();

  const [entries, occupied] = [[] as FileRecord[], [] as string[]];
  let [unchanged, skipped] = [0, found.skipped.length];
  for (const [nth, outcome] of outcomes.entries()) {
    const { path, relative, walked } = books[nth]!;
    if (outcome.status === 'fulfilled') {
      entries.push(outcome.value.record);
      if (outcome.value.unchanged) unchanged++;
    } else if (walked && outcome.reason instanceof NoText) skipped++;
    else {
      if (outcome.reason instanceof Occupied) occupied.push(outputName(relative, options.to));
      failures.push(failureOf(path, outcome.reason));
    }
  }
  await manifest.finish(entries);
  return { entries, unchanged, skipped, failures, occupied };
}
