import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../core/messages/refusal';
import type { Existing } from '../../../core/marks/givens';
import type { Proof } from '../../../core/marks/proof';
import { addTallies, NO_TALLY, tallyOf, type Tally } from '../../../core/marks/tally';
import { NoText, openSource, streamBook, type ReadOptions } from '../../../formats/source';
import { outputName } from '../../../formats/targets';
import { version } from '../../../package.json';
import { readBytes, refuseToOverwrite, sha256, writeWhole } from '../../files';
import type { Processor } from '../../models/processor';
import type { Punctuator } from '../../models/punctuator';
import { unwatched, type Progress } from '../../progress';
import { punctuated, written, type Writing } from '../punctuate';
import { BatchManifest, type Circumstance, type FileRecord } from './manifest';
import { failureOf, findBooks, type Failure, type Selection } from './walk';

export interface BatchOptions extends Writing, ReadOptions {
  readonly existing: Existing;
}

export interface BatchResult {
  readonly entries: readonly FileRecord[];
  /** Of the entries, those that an earlier run had done. */
  readonly unchanged: number;
  readonly skipped: number;
  readonly failures: readonly Failure[];
}

/** One file's output, and the tally of its gaps once all of that has been read. */
export function punctuateFile(
  punctuator: Punctuator,
  name: string,
  bytes: Uint8Array,
  options: BatchOptions,
  progress: Progress = unwatched,
): { output: AsyncIterable<Uint8Array>; tally: () => Tally } {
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
  };
}

const isFilled = (path: string): Promise<boolean> =>
  stat(path).then(
    ({ size }) => size > 0,
    () => false,
  );

/** Mirrors the inputs under `folder`. Only files whose source, model or options changed are done. */
export async function runBatch(
  punctuator: Punctuator,
  processor: Processor,
  paths: readonly string[],
  folder: string,
  options: BatchOptions,
  selection: Selection,
  progress: Progress = unwatched,
): Promise<BatchResult> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  if ((await Promise.all(paths.map(real))).includes(await real(folder)))
    throw new Refusal('{0}: it is an input, and Judou never overwrites its input', folder);
  const { books, failures, ...found } = await findBooks(paths, selection, resolve(folder));
  if (books.length + failures.length === 0 && !selection.shard)
    throw new Refusal(
      '{0}: no books were found ({1} other files were skipped)',
      paths.join(', '),
      found.skipped,
    );
  const manifest = await BatchManifest.open(folder, selection.shard);
  const inputs = new Set(await Promise.all(books.map(({ path }) => real(path))));
  const circumstance = (): Circumstance => ({
    version,
    model: punctuator.name,
    modelHash: punctuator.fingerprint,
    device: processor.device,
    options,
  });

  const entries: FileRecord[] = [];
  const sources = new Map<string, string>();
  const total = books.reduce((sum, { size }) => sum + size, 0) || 1;
  let [passed, unchanged, skipped] = [0, 0, found.skipped];
  let stopped: unknown;
  const report: Progress = (share) =>
    progress(share).catch((error: unknown) => Promise.reject((stopped = error) as Error));
  for (const { path, location, relative, size, walked } of books) {
    const output = outputName(relative, options.to);
    const target = join(folder, output);
    try {
      if (sources.has(output))
        throw new Refusal(
          '{0}: its output {1} is already that of {2}',
          path,
          output,
          sources.get(output)!,
        );
      sources.set(output, path);
      await refuseToOverwrite(target, inputs.has(await real(target)) ? [target] : [path]);
      const bytes = await readBytes(path, location);
      const [hash, earlier] = [sha256(bytes), manifest.entryFor(output)];
      if (
        earlier?.sha256 === hash &&
        earlier.modelHash === punctuator.fingerprint &&
        JSON.stringify(earlier.options) === JSON.stringify(options) &&
        (await isFilled(target))
      ) {
        entries.push(earlier);
        unchanged++;
      } else {
        const result = punctuateFile(
          punctuator,
          walked ? relative : path,
          bytes,
          options,
          (share) => report((passed + share * size) / total),
        );
        await writeWhole(target, result.output);
        entries.push(
          await manifest.add({
            file: relative,
            sha256: hash,
            output,
            characters: result.tally().gaps,
            doubtful: result.tally().doubtful,
            ...circumstance(),
          }),
        );
      }
    } catch (error) {
      if (stopped) throw error;
      if (walked && error instanceof NoText) skipped++;
      else failures.push(failureOf(path, error));
    }
    await progress((passed += size) / total);
  }
  await manifest.finish(entries);
  return { entries, unchanged, skipped, failures };
}
