import { Command, InvalidArgumentError, Option } from 'commander';
import { spell } from '../core/messages/phrase';
import { Refusal } from '../core/messages/refusal';
import { refuseToOverwrite } from '../engine/files';
import { doubtShare } from '../engine/pipelines/batch/manifest';
import { Files, type BatchOptions, type PunctuatedFile } from '../engine/pipelines/batch/files';
import { runBatch, type BatchResult, type Scope } from '../engine/pipelines/batch/run';
import { totalOf } from '../core/text/set-aside';
import {
  failureOf,
  findBooks,
  inShard,
  type Failure,
  type Selection,
} from '../engine/pipelines/batch/walk';
import { fastest, rememberedTimings } from '../engine/models/devices';
import type { Punctuator } from '../engine/models/punctuator';
import { inOrder } from '../engine/pool/in-order';
import { unwatched, type Progress } from '../engine/progress';
import { stateOfIndex } from '../engine/references/references';
import { NoText, type ReadOptions } from '../formats/source';
import { CSV_HEADER } from '../formats/write/csv';
import {
  existingOption,
  readingOf,
  referencesOption,
  usingModel,
  warnOfLines,
  warnOfNameless,
  withModel,
  withReading,
  withWriting,
  writingOf,
  type ModelFlags,
  type WritingFlags,
} from './options';
import {
  deliver,
  isFolder,
  readInput,
  say,
  sayWhatIsSetAside,
  STANDARD,
  table,
  withProgress,
  WrongCall,
} from './terminal';

type Flags = WritingFlags &
  ReadOptions &
  ModelFlags &
  Scope & { text?: string; references?: string };

const WORST_SHOWN = 10;

function shard(typed: string): Selection['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(typed)?.slice(1).map(Number) ?? [0, 0];
  if (index! < 1 || index! > count!)
    throw new InvalidArgumentError('Give I/N, with I from 1 to N.');
  return { index: index!, count: count! };
}

const gather = (glob: string, earlier: string[] = []): string[] => [...earlier, glob];

function reportFailures(failures: readonly Failure[]): void {
  for (const { message } of failures) say(spell(message));
  if (failures.length > 0) process.exitCode = 1;
}

function summarise({ entries, unchanged, skipped, failures, occupied }: BatchResult): void {
  const worst = [...entries].sort((a, b) => doubtShare(b) - doubtShare(a)).slice(0, WORST_SHOWN);
  if (worst.length > 0)
    process.stderr.write(
      table([
        ['file', 'characters', 'doubtful'],
        ...worst.map((entry) => [
          entry.file,
          entry.characters,
          `${(100 * doubtShare(entry)).toFixed(1)}%`,
        ]),
      ]),
    );
  say(
    `${entries.length - unchanged} punctuated, ${unchanged} unchanged, ${skipped} skipped, ${failures.length} failed`,
  );
  sayWhatIsSetAside('over all the files', totalOf(entries.map(({ setAside }) => setAside)));
  reportFailures(failures);
  if (occupied.length > 0) say('--overwrite replaces the files that were left alone');
}

/** Several files' results, one after another. A bad file is reported and the rest go on. */
async function* inTurn(
  punctuator: Punctuator,
  paths: readonly string[],
  options: BatchOptions,
  { text, ...selection }: Flags,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  const found = await findBooks(
    paths.filter((path) => path !== STANDARD),
    selection,
  );
  const own = inShard(found.books, selection.shard);
  const books = paths.includes(STANDARD)
    ? [{ path: STANDARD, location: undefined, size: 0, walked: false }, ...own]
    : own;
  if (books.length + found.failures.length === 0 && !selection.shard)
    throw new Refusal(
      `${paths.join(', ')}: no books were found (${found.skipped.length} other files were skipped)`,
    );
  if (books.length > 1 && ['docx', 'html', 'tei'].includes(options.to))
    throw new WrongCall(
      `several files cannot be written as one ${options.to}; give -o and a folder`,
    );
  const sizes = books.map(({ size }) => size);
  const files = new Files(punctuator, sizes, options, progress);
  const punctuate = async (nth: number): Promise<PunctuatedFile> => {
    const { path, location } = books[nth]!;
    const bytes =
      text === undefined
        ? await readInput(path, options.encoding, location)
        : Buffer.from(`${text}\n`);
    return files.punctuate(nth, path, bytes);
  };
  // A streamed file is not even read before its turn.
  const begin = async (nth: number) => {
    const early = files.isStreamed(nth) ? undefined : punctuate(nth);
    await early?.catch(() => undefined);
    return { ...books[nth]!, result: () => early ?? punctuate(nth) };
  };
  const begun = inOrder(books.keys(), begin, { ahead: files.atOnce - 1 });
  let last: number | undefined;
  try {
    for await (const { path, walked, result } of begun)
      try {
        const { output, setAside } = await result();
        sayWhatIsSetAside(path, setAside);
        let first = true;
        for await (const piece of output) {
          // Only the first table has a header, and no text runs on from the one before.
          const repeats =
            first && last !== undefined && Buffer.from(piece).toString() === CSV_HEADER;
          if (first && last !== undefined && last !== 0x0a && !options.outputEncoding)
            yield Uint8Array.of(0x0a);
          if (!repeats) yield piece;
          [first, last] = [false, piece.at(-1) ?? last];
        }
      } catch (error) {
        if (books.length === 1) throw error;
        if (!(walked && error instanceof NoText)) found.failures.push(failureOf(path, error));
      }
  } finally {
    files.stop();
  }
  if (books.length === 0 && found.failures[0])
    throw new Refusal(found.failures.map(({ message }) => spell(message)).join('\njudou: '));
  reportFailures(found.failures);
}

export const punctuateCommand = (): Command =>
  withModel(
    withReading(
      withWriting(
        new Command('punctuate')
          .description('add marks to files, folders or standard input')
          .argument('[paths...]'),
      ).addOption(existingOption()),
    ),
  )
    .addOption(
      new Option('--text <text>', 'punctuate this, in place of a file').conflicts('encoding'),
    )
    .addOption(referencesOption())
    .option('--overwrite', 'in a folder, replace files that the run did not write, or changed ones')
    .option('--shard <i/n>', 'do only the Ith of N parts of the corpus, from 1', shard)
    .option('--include <glob>', 'in folders, take only the files that match', gather)
    .option('--exclude <glob>', 'in folders, leave out what matches', gather)
    .action(async (given: string[], flags: Flags) => {
      if (given.length > 0 && flags.text !== undefined)
        throw new WrongCall('give either --text or files');
      if (given.length === 0 && flags.text === undefined && process.stdin.isTTY)
        throw new WrongCall('name a file or folder, or pipe text in, or give --text');
      const paths = given.length > 0 ? given : [STANDARD];
      const { output } = flags;
      // A file has no names to index but those that the model suggests.
      const names = flags.names ?? flags.nameIndex;
      const options = {
        ...writingOf({ ...flags, names }),
        ...readingOf(flags),
        existing: flags.existing,
        ...(flags.references !== undefined && { references: await stateOfIndex(flags.references) }),
      };
      if (flags.references !== undefined && output !== undefined)
        await refuseToOverwrite(output, [flags.references]);
      if (flags.text !== undefined) options.encoding = 'UTF-8';
      const mirrors =
        output !== undefined &&
        output !== STANDARD &&
        (paths.length > 1 || (await isFolder(paths[0]!)) || (await isFolder(output)));
      if (mirrors && paths.includes(STANDARD))
        throw new WrongCall('standard input has no name to take in a folder; give -o a file');
      await usingModel(flags, async (punctuator) => {
        warnOfLines(flags);
        warnOfNameless({ ...flags, names }, punctuator);
        if (mirrors)
          summarise(
            await withProgress((progress) =>
              runBatch(punctuator, paths, output, options, flags, progress),
            ),
          );
        else if (output === undefined)
          await deliver(output, paths, inTurn(punctuator, paths, options, flags, unwatched));
        else
          await withProgress((progress) =>
            deliver(output, paths, inTurn(punctuator, paths, options, flags, progress)),
          );
        const timings =
          flags.device === 'cpu' ? await rememberedTimings(punctuator.network) : undefined;
        if (timings && fastest(timings) !== 'cpu')
          say(`--device ${fastest(timings)} was faster than the CPU when last timed`);
      });
    });
