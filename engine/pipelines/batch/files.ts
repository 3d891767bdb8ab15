// Punctuates many files at once. A file goes whole to a worker, which reads, decodes and writes it too,
// unless it is so long that the others would wait for it: then only its network's runs are shared out.
import { setFlagsFromString } from 'node:v8';
import pLimit from 'p-limit';
import type { Existing } from '../../../core/marks/givens';
import type { Proof } from '../../../core/marks/proof';
import { addTallies, NO_TALLY, tallyOf, type Tally } from '../../../core/marks/tally';
import type { SetAside } from '../../../core/text/set-aside';
import { NoText, openSource, streamBook, type ReadOptions } from '../../../formats/source';
import type { LookUp } from '../../models/network';
import { SHORT_TOKENS } from '../../models/pooled';
import { Processor } from '../../models/processor';
import { Punctuator } from '../../models/punctuator';
import type { Runtime } from '../../models/runtime';
import { unwatched, type Progress } from '../../progress';
import { ownOf } from '../../references/own';
import type { IndexState } from '../../references/references';
import { punctuated, written, type Writing } from '../punctuate';

export interface BatchOptions extends Writing, ReadOptions {
  readonly existing: Existing;
  /** The fingerprint is here so that a batch does its files again when the index changes. */
  readonly references?: IndexState;
}

export interface PunctuatedFile {
  readonly output: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Of its gaps, once all of the output has been read. */
  readonly tally: () => Tally;
  readonly setAside?: SetAside;
}

/** One file's output, made as it is read. */
export function punctuateFile(
  punctuator: Punctuator,
  name: string,
  bytes: Uint8Array,
  options: BatchOptions,
  progress: Progress = unwatched,
): PunctuatedFile & { readonly output: AsyncIterable<Uint8Array> } {
  const file = openSource(name, bytes, options);
  const book = streamBook(file);
  const references = options.references && {
    ...options.references,
    own: ownOf(file, book.opening.title),
  };
  let tally = NO_TALLY;
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    for await (const proofs of punctuated(punctuator, book.paragraphs, options.existing, {
      references,
    })) {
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

export interface WholeFile {
  readonly pieces: readonly Uint8Array[];
  readonly tally: Tally;
  readonly setAside?: SetAside;
}

async function wholeOf({ output, tally, setAside }: PunctuatedFile): Promise<WholeFile> {
  const pieces = [];
  for await (const piece of output) pieces.push(piece);
  return { pieces, tally: tally(), setAside };
}

export interface FileOrder {
  readonly model: Pick<Punctuator, 'folder' | 'fingerprint'>;
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly options: BatchOptions;
}

export interface FileHelpers {
  readonly lookUp: LookUp;
  readonly progress: Progress;
}

const REPORT_MS = 100;
let workersModel: Punctuator | undefined;

/**
 * A worker's task. It leaves the file to the parent, by giving null, if the model's folder no longer
 * holds the model that is meant, or if the file has no text: a refusal loses its class on the way.
 */
export async function punctuateInWorker(
  { model, name, bytes, options }: FileOrder,
  runtime: Runtime,
  { lookUp, progress }: FileHelpers,
): Promise<WholeFile | null> {
  if (workersModel?.fingerprint !== model.fingerprint) {
    // Left to itself, V8 lets a long file's garbage take a worker past its share of memory.
    setFlagsFromString('--heap-growing-percent=20');
    const loading = Punctuator.load(model.folder, new Processor(runtime, 1), lookUp);
    workersModel = await loading.catch(() => undefined);
  }
  if (workersModel?.fingerprint !== model.fingerprint) return null;
  let reported = performance.now();
  const report: Progress = async (share) => {
    if (performance.now() - reported < REPORT_MS) return;
    await progress(share);
    reported = performance.now();
  };
  try {
    return await wholeOf(punctuateFile(workersModel, name, bytes, options, report));
  } catch (error) {
    if (error instanceof NoText) return null;
    throw error;
  }
}

const BYTES_PER_CHARACTER = 3;
/** A longer file is streamed, since it would take a worker past its share of memory. */
const LONGEST_WHOLE = 500_000 * BYTES_PER_CHARACTER;
/** Of the files that are done in this process, only shorter ones are done several at a time. */
const LONGEST_IN_COMPANY = 32_000 * BYTES_PER_CHARACTER;
/** So many files of a page each fill a GPU's batch several times. */
const FILES_FOR_GPU = 128;

/** The files of one run, which are known by their place in `sizes`. A size of 0 is one that is not known. */
export class Files {
  /** How many that are not streamed should be under way at once. */
  readonly atOnce: number;
  /** For each file, its bytes and those of all that follow. */
  private readonly bytesFrom: number[];
  private readonly shares: Float64Array;
  private bytesDone = 0;
  private readonly stopping = new AbortController();
  private readonly reports = pLimit(1);
  private readonly alone = pLimit(1);

  constructor(
    private readonly punctuator: Punctuator,
    private readonly sizes: readonly number[],
    private readonly options: BatchOptions,
    private readonly progress: Progress = unwatched,
  ) {
    const { device, workers } = punctuator.processor;
    this.atOnce = device !== 'cpu' ? FILES_FOR_GPU : workers > 1 ? 2 * workers : 1;
    this.shares = new Float64Array(sizes.length);
    let sum = 0;
    this.bytesFrom = [...sizes]
      .reverse()
      .map((size) => (sum += size || 1))
      .reverse();
  }

  /** It is aborted, with the same reason, once the run's `progress` has thrown, and by `stop`. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** The files that are under way are no longer wanted. */
  stop(): void {
    this.stopping.abort();
  }

  /** Such a file's output is made only as it is read, and one such file should be read at a time. */
  isStreamed(nth: number): boolean {
    const size = this.sizes[nth]!;
    return this.sizes.length === 1 || size === 0 || size > LONGEST_WHOLE;
  }

  /** Says how much of one file is done. It waits while the run is paused, and throws if it was stopped. */
  report(nth: number, share: number): Promise<void> {
    const gain = Math.max(share - this.shares[nth]!, 0);
    this.shares[nth]! += gain;
    this.bytesDone += gain * (this.sizes[nth] || 1);
    return this.reports(async () => {
      if (!this.signal.aborted)
        await this.progress(Math.min(this.bytesDone / this.bytesFrom[0]!, 1)).catch(
          (error: unknown) => this.stopping.abort(error),
        );
      this.signal.throwIfAborted();
    });
  }

  async punctuate(nth: number, name: string, bytes: Uint8Array): Promise<PunctuatedFile> {
    const progress: Progress = (share) => this.report(nth, share);
    const begin = (): PunctuatedFile =>
      punctuateFile(this.punctuator, name, bytes, this.options, progress);
    if (this.isStreamed(nth)) return begin();
    const here = (): Promise<WholeFile> => wholeOf(begin());
    const { pieces, tally, setAside } =
      (await this.inWorker(nth, name, bytes, progress)) ??
      (await (bytes.length > LONGEST_IN_COMPANY ? this.alone(here) : here()));
    await progress(1);
    return { output: pieces, tally: () => tally, setAside };
  }

  /** Null where the file is better done in this process. */
  private async inWorker(
    nth: number,
    name: string,
    bytes: Uint8Array,
    progress: Progress,
  ): Promise<WholeFile | null> {
    const { processor, network, folder, fingerprint } = this.punctuator;
    const { device, workers, runtime } = processor;
    const isShortRun = this.bytesFrom[0]! < SHORT_TOKENS * BYTES_PER_CHARACTER;
    const wouldEndLast = bytes.length > this.bytesFrom[nth]! / workers;
    if (!runtime.pool || device !== 'cpu' || workers === 1 || isShortRun || wouldEndLast)
      return null;
    return runtime.pool.run(
      'punctuate',
      { model: { folder, fingerprint }, name, bytes, options: this.options },
      { helpers: { lookUp: network.lookUp, progress }, signal: this.signal },
    );
  }
}
