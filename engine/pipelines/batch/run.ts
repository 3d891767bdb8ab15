import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../../../core/messages/refusal';
import type { Existing } from '../../../core/marks/givens';
import type { Proof } from '../../../core/marks/proof';
import { addTallies, NO_TALLY, tallyOf, type Tally } from '../../../core/marks/tally';
import type { SetAside } from '../../../core/text/set-aside';
import { NoText, openSource, streamBook, type ReadOptions } from '../../../formats/source';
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
import type { Processor } from '../../models/processor';
import type { Punctuator } from '../../models/punctuator';
import { unwatched, type Progress } from '../../progress';
import { punctuated, written, type Writing } from '../punctuate';
import { BatchManifest, type FileRecord } from './manifest';
import { occupantOf, Occupied } from './outputs';
import { failureOf, findBooks, inShard, type Failure, type Found, type Selection } from './walk';

export interface BatchOptions extends Writing, ReadOptions {
  readonly existing: Existing;
}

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

/** One file's output, and the tally of its gaps once all of that has been read. */
export function punctuateFile(
  punctuator: Punctuator,
  name: string,
  bytes: Uint8Array,
  options: BatchOptions,
  progress: Progress = unwatched,
): { output: AsyncIterable<Uint8Array>; tally: () => Tally; setAside?: SetAside } {
  const file = openSource(name, bytes, options);
  const book = streamBook(file);
  let tally = NO_TALLY;
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    for await (const proofs of punctuated(punctuator, book.paragraphs, options.existing)) {
      tally = proofs.reduce((sum, proof) => addTallies(sum, tallyOf(proof)), tally);
      yield proofs;
      await progress(proofs[0]!.passage.ends.at(-1)! / file.source.length);
    }
  }
  return {
    output: written({ files: [file], book: book.opening, paragraphs: paragraphs() }, options),
    tally: () => tally,
    // The source's own format keeps every character.
    setAside: options.to === 'same' ? undefined : book.opening.setAside,
  };
}

/** What a batch has in common for all its files. */
interface Batch {
  readonly punctuator: Punctuator;
  readonly processor: Processor;
  readonly folder: string;
  readonly options: BatchOptions;
  readonly manifest: BatchManifest;
  readonly mayOverwrite: (output: string) => boolean;
}

/** Brings one book's output up to date. */
async function mirror(
  { punctuator, processor, folder, options, manifest, mayOverwrite }: Batch,
  { path, location, relative, walked }: Found,
  progress: Progress,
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

  const result = punctuateFile(punctuator, walked ? relative : path, bytes, options, progress);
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
      device: processor.device,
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
  processor: Processor,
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
  const batch = { punctuator, processor, folder, options, manifest, mayOverwrite };
  const inputs = new Set(await Promise.all(all.map(({ path }) => real(path))));
  const ownerOf = ownersOf(all, batch);
  const books = inShard(all, selection.shard);
  for (const place of new Set(['.', ...books.map(({ relative }) => dirname(relative))]))
    await clearAbandoned(join(folder, place));

  const [entries, occupied] = [[] as FileRecord[], [] as string[]];
  const total = books.reduce((sum, { size }) => sum + size, 0) || 1;
  let [passed, unchanged, skipped] = [0, 0, found.skipped.length];
  let stopped: unknown;
  const report: Progress = (share) =>
    progress(share).catch((error: unknown) => Promise.reject((stopped = error) as Error));
  for (const book of books) {
    const { path, relative, size, walked } = book;
    const output = outputName(relative, options.to);
    const target = join(folder, output);
    try {
      const owner = ownerOf(book);
      if (owner !== book)
        throw new Refusal('{0}: its output {1} is already that of {2}', path, output, owner.path);
      await refuseToOverwrite(target, inputs.has(await real(target)) ? [target] : [path]);
      const done = await mirror(batch, book, (share) => report((passed + share * size) / total));
      entries.push(done.record);
      if (done.unchanged) unchanged++;
    } catch (error) {
      if (stopped) throw error;
      if (error instanceof Occupied) occupied.push(output);
      if (walked && error instanceof NoText) skipped++;
      else failures.push(failureOf(path, error));
    }
    await progress((passed += size) / total);
  }
  await manifest.finish(entries);
  return { entries, unchanged, skipped, failures, occupied };
}
