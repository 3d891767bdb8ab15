import { join } from 'node:path';
import { NAME_SCORES } from '../../core/decode/names';
import { PAIR_SCORES } from '../../core/decode/pairs';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { BOOK_COUNTS_WIDTH, BookCounts } from '../../core/model/book-counts';
import { Lexicon, LEXICON_WIDTH } from '../../core/model/lexicon';
import type { Manifest } from '../../core/model/manifest';
import { COUNT_SCALE, NgramTables, type Looked } from '../../core/model/ngrams';
import { Vocabulary } from '../../core/model/vocabulary';
import { windowsOf, type Window } from '../../core/model/windows';
import { LABELS } from '../../core/marks/proof';
import type { Input, Row } from './batches';
import { readListed, type ListedFile } from './folder';
import type { Processor } from './processor';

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

/** The GPU's caps its memory. The CPU takes a window at a time: its int8 scales come from the whole batch. */
const BATCH_TOKENS = { cpu: 0, gpu: 8192 };
const NO_COUNTS: Input = {
  data: new Int8Array(BOOK_COUNTS_WIDTH),
  width: BOOK_COUNTS_WIDTH,
  repeats: true,
};

/** Looks texts up in a network's n-gram tables, which one process holds for all its workers. */
export type LookUp = (texts: readonly Int32Array[]) => Promise<Looked[]>;

/** A punctuation network with its tables. It reads a passage of any length, in overlapping windows. */
export class Network {
  private constructor(
    readonly folder: string,
    readonly manifest: Manifest,
    readonly vocabulary: Vocabulary,
    /** The tables themselves, or the way to the process that holds them. */
    readonly ngrams: NgramTables | LookUp,
    private readonly lexicon: Lexicon | undefined,
  ) {}

  readonly lookUp: LookUp = async (texts) => {
    const { ngrams } = this;
    return ngrams instanceof NgramTables
      ? texts.map((tokens) => ngrams.lookUp(tokens))
      : ngrams(texts);
  };

  /** With `shared`, the n-gram tables are not read. */
  static async load(folder: string, manifest: Manifest, shared?: LookUp): Promise<Network> {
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
      shared ?? read(files.ngrams, (bytes) => new NgramTables(bytes, manifest.ngrams)),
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

  /** Gives the network's inputs for any window of a question. */
  rowsOf(
    { tokens, known }: Question,
    looked: Looked,
    counts: readonly BookCounts[],
    asked?: readonly number[],
  ): (window: Pick<Window, 'from' | 'to'>) => Row {
    const { stopMix, style: usual } = this.manifest;
    const style = usual && Float32Array.from(asked ?? usual);
    const words = this.lexicon?.input(tokens);
    return ({ from, to }) => {
      const part = (all: Input['data'], width: number): Input => ({
        data: all.subarray(from * width, to * width),
        width,
      });
      const counted = (): Input => ({
        data: BookCounts.input(counts, tokens, from, to, stopMix),
        width: BOOK_COUNTS_WIDTH,
      });
      const countsWidth = looked.counts.length / tokens.length;
      const inputs = {
        characters: { data: tokens.slice(from, to) },
        ngrams: part(looked.bigrams, 2),
        corpus_counts: { ...part(looked.counts, countsWidth), scale: COUNT_SCALE },
        book_counts: counts.length > 0 ? counted() : NO_COUNTS,
        known: part(known, 2),
        ...(style && { style: { data: style, width: style.length, repeats: true } }),
        ...(words && { lexicon: part(words, LEXICON_WIDTH) }),
      };
      return { length: to - from, inputs };
    };
  }

  async ask(
    processor: Processor,
    questions: readonly Question[],
    counts: readonly BookCounts[] = [],
    withHidden = false,
    style?: readonly number[],
  ): Promise<Answer[]> {
    if (questions.length === 0) return [];
    const { folder, manifest } = this;
    const looked = await this.lookUp(questions.map(({ tokens }) => tokens));
    const windows = questions.flatMap((question, at) => {
      const rowOf = this.rowsOf(question, looked[at]!, counts, style);
      const all = windowsOf(question.tokens.length, manifest.window, manifest.margin);
      return all.map((window) => ({ ...window, at, row: rowOf(window) }));
    });
    const widths = {
      stops: LABELS,
      pairs: PAIR_SCORES,
      names: this.can('names') ? NAME_SCORES : 0,
    };
    const heads = (['stops', 'pairs', 'names'] as const).filter((name) => widths[name]);
    const outputs = withHidden ? [...heads, 'hidden' as const] : heads;
    const results = await processor.run(
      { folder, files: manifest.files, batchTokens: BATCH_TOKENS, outputs },
      windows.map(({ row }) => row),
    );

    const answers = questions.map(({ tokens: { length } }): Answer => ({
      stops: new Float32Array(length * widths.stops),
      pairs: new Float32Array(length * widths.pairs),
      names: new Float32Array(length * widths.names),
      hidden: new Float32Array(),
    }));
    windows.forEach(({ at, from, keepFrom, keepTo }, nth) => {
      const answer = answers[at]!;
      for (const name of outputs) {
        const result = results[nth]!.outputs[name];
        if (!result) continue;
        const width = result.length / results[nth]!.length;
        if (name === 'hidden' && answer.hidden.length === 0)
          answer.hidden = new Float32Array(questions[at]!.tokens.length * width);
        const kept = result.subarray((keepFrom - from) * width, (keepTo - from) * width);
        answer[name].set(kept, keepFrom * width);
      }
    });
    return answers;
  }
}
