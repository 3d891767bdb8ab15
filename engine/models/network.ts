import { join } from 'node:path';
import { NAME_SCORES } from '../../core/decode/names';
import { PAIR_SCORES } from '../../core/decode/pairs';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { BOOK_COUNTS_WIDTH, BookCounts } from '../../core/model/book-counts';
import { Lexicon, LEXICON_WIDTH } from '../../core/model/lexicon';
import type { Manifest } from '../../core/model/manifest';
import { NgramTables } from '../../core/model/ngrams';
import { Vocabulary } from '../../core/model/vocabulary';
import { windowsOf, type Window } from '../../core/model/windows';
import { LABELS } from '../../core/marks/proof';
import { batchesOf, repeated, stacked } from './batches';
import { readListed, type ListedFile } from './folder';
import type { Processor } from './processor';
import type { Feed } from './runtime';

/** A passage as the network reads it. `known` has two ids for each token. */
export interface Question {
  readonly tokens: Int32Array;
  readonly known: Int32Array;
}

/** A row for each token. `hidden` is empty unless it was asked for, and so is a head that the network lacks. */
export interface Answer {
  readonly stops: Float32Array;
  readonly pairs: Float32Array;
  readonly names: Float32Array;
  hidden: Float32Array;
}

type Capability = 'knownMarks' | 'bookCounts' | 'pairedMarks' | 'hiddenStates' | 'names';

/** Caps a GPU batch's memory. The CPU takes a window at a time: its int8 scales come from the whole batch. */
const GPU_BATCH_TOKENS = 8192;

/** A punctuation network with its tables. It reads a passage of any length, in overlapping windows. */
export class Network {
  private constructor(
    readonly folder: string,
    readonly manifest: Manifest,
    readonly vocabulary: Vocabulary,
    private readonly ngrams: NgramTables,
    private readonly lexicon: Lexicon | undefined,
  ) {}

  static async load(folder: string, manifest: Manifest): Promise<Network> {
    const { files } = manifest;
    const read = async <T>(file: ListedFile, parse: (bytes: Uint8Array) => T): Promise<T> => {
      const bytes = await readListed(folder, file);
      try {
        return parse(bytes);
      } catch (error) {
        throw new Refusal('{0}: {1}', join(folder, file.name), causeOf(error));
      }
    };
    const tables = await Promise.all([
      read(files.vocabulary, (bytes) => new Vocabulary(new TextDecoder().decode(bytes))),
      read(files.ngrams, (bytes) => new NgramTables(bytes, manifest.ngrams)),
      files.lexicon && read(files.lexicon, (bytes) => new Lexicon(bytes)),
    ]);
    return new Network(folder, manifest, ...tables);
  }

  can(capability: Capability): boolean {
    return this.manifest.capabilities.includes(capability);
  }

  /** Whether the corpus's editors mark this word as a title. */
  readonly listsTitle = (units: readonly string[]): boolean =>
    this.lexicon?.hasTitle(
      this.vocabulary.tokensOf({ kind: 'paragraph', units }).subarray(1, -1),
    ) ?? false;

  /** The network's inputs for some windows, padded to `length` tokens. */
  feeds(
    batch: readonly (Question & Window)[],
    length: number,
    counts: readonly BookCounts[],
    asked?: readonly number[],
  ): Record<string, Feed> {
    const feed = (row: (window: Question & Window) => Feed['data'], width?: number): Feed =>
      stacked(batch.map(row), length, width);
    const { lexicon } = this;
    const style = this.manifest.style && (asked ?? this.manifest.style);
    return {
      characters: feed(({ tokens, from, to }) => tokens.slice(from, to)),
      ngrams: feed(({ tokens, from, to }) => this.ngrams.bigramIds(tokens, from, to), 2),
      corpus_counts: feed(
        ({ tokens, from, to }) => this.ngrams.corpusCounts(tokens, from, to),
        this.ngrams.countsWidth,
      ),
      book_counts: feed(
        ({ tokens, from, to }) => BookCounts.input(counts, tokens, from, to, this.manifest.stopMix),
        BOOK_COUNTS_WIDTH,
      ),
      known: feed(({ known, from, to }) => known.slice(2 * from, 2 * to), 2),
      ...(style && { style: feed(({ from, to }) => repeated(style, to - from), style.length) }),
      ...(lexicon && {
        lexicon: feed(({ tokens, from, to }) => lexicon.input(tokens, from, to), LEXICON_WIDTH),
      }),
    };
  }

  ask(
    processor: Processor,
    questions: readonly Question[],
    counts: readonly BookCounts[] = [],
    withHidden = false,
    style?: readonly number[],
  ): Promise<Answer[]> {
    const { folder, manifest } = this;
    const widths = {
      stops: LABELS,
      pairs: PAIR_SCORES,
      names: this.can('names') ? NAME_SCORES : 0,
    };
    const heads = (['stops', 'pairs', 'names'] as const).filter((name) => widths[name]);
    const outputs = withHidden ? [...heads, 'hidden' as const] : heads;
    return processor.attempt(async (device, run) => {
      const answers = questions.map(({ tokens: { length } }): Answer => ({
        stops: new Float32Array(length * widths.stops),
        pairs: new Float32Array(length * widths.pairs),
        names: new Float32Array(length * widths.names),
        hidden: new Float32Array(),
      }));
      const windows = questions.flatMap((question, at) =>
        windowsOf(question.tokens.length, manifest.window, manifest.margin).map((window) => ({
          ...question,
          ...window,
          answer: answers[at]!,
        })),
      );
      for (const batch of batchesOf(
        windows,
        ({ from, to }) => to - from,
        device === 'cpu' ? 0 : GPU_BATCH_TOKENS,
      )) {
        const length = batch[0]!.to - batch[0]!.from;
        const results = await run({
          folder,
          file: manifest.files[device === 'cpu' ? 'cpu' : 'gpu'],
          feeds: this.feeds(batch, length, counts, style),
          outputs,
        });
        for (const name of outputs) {
          const result = results[name];
          const width = (result?.length ?? 0) / (batch.length * length);
          batch.forEach(({ tokens, from, keepFrom, keepTo, answer }, row) => {
            if (name === 'hidden' && answer.hidden.length === 0)
              answer.hidden = new Float32Array(tokens.length * width);
            const start = row * length - from;
            if (result)
              answer[name].set(
                result.subarray((start + keepFrom) * width, (start + keepTo) * width),
                keepFrom * width,
              );
          });
        }
      }
      return answers;
    });
  }
}
