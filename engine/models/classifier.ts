import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { piecesOf } from '../../core/classify/encode';
import type { Item, Verdict } from '../../core/classify/items';
import { verdictOf, type WindowScores } from '../../core/classify/verdict';
import { Refusal } from '../../core/messages/refusal';
import type { ClassifierManifest } from '../../core/model/manifest';
import { SHIPPED_MODELS } from '../paths';
import { unwatched, type Progress } from '../progress';
import { batchesOf, stacked } from './batches';
import { readListed, readManifest } from './folder';
import type { Processor } from './processor';
import type { Device } from './runtime';

export const SHIPPED_CLASSIFIERS = ['sentiment', 'poem', 'reviews'];

/** So much is read between reports of progress, at which the work can be cancelled. */
const CHARACTERS_AT_ONCE = 4000;
const BATCH_TOKENS = { cpu: 512, gpu: 4096 };

/** On the CPU nothing is padded, since that would let an item's neighbours change its rounding. */
function batchesOn<T>(device: Device, all: readonly T[], lengthOf: (one: T) => number): T[][] {
  if (device !== 'cpu') return batchesOf(all, lengthOf, BATCH_TOKENS.gpu);
  return [...new Set(all.map(lengthOf))].flatMap((length) =>
    batchesOf(
      all.filter((one) => lengthOf(one) === length),
      lengthOf,
      BATCH_TOKENS.cpu,
    ),
  );
}

export class Classifier {
  private constructor(
    private readonly folder: string,
    readonly manifest: ClassifierManifest,
    private readonly processor: Processor,
    readonly tokenize: (text: string) => number[],
  ) {}

  /** `model` is a shipped classifier's name, or a folder. */
  static async load(model: string, processor: Processor): Promise<Classifier> {
    const folder = SHIPPED_CLASSIFIERS.includes(model) ? join(SHIPPED_MODELS, model) : model;
    const manifest = await readManifest(folder);
    if (manifest.kind !== 'classifier') throw new Refusal('{0}: it is not a classifier', folder);
    const text = async (role: 'tokenizer' | 'folding'): Promise<string> =>
      new TextDecoder().decode(await readListed(folder, manifest.files[role]));
    const tokenizer = new Tokenizer(JSON.parse(await text('tokenizer')) as object, {});
    const folding = new Map(
      Array.from((await text('folding')).matchAll(/(.)(.)/gsu), ([, from, to]) => [from!, to!]),
    );
    const tokenize = (words: string): number[] =>
      tokenizer.encode(
        Array.from(words, (character) => folding.get(character) ?? character).join(''),
        { add_special_tokens: false },
      ).ids;
    return new Classifier(folder, manifest, processor, tokenize);
  }

  private read(items: readonly Item[]): Promise<WindowScores[][]> {
    const { folder, manifest } = this;
    const pieces = items.flatMap((item, at) =>
      piecesOf(item, manifest, this.tokenize).map((piece) => ({ piece, at })),
    );
    return this.processor.attempt(async (device, run) => {
      const readings = items.map((): WindowScores[] => []);
      for (const batch of batchesOn(device, pieces, ({ piece }) => piece.ids.length)) {
        const { length } = batch[0]!.piece.ids;
        const feed = (
          row: (piece: WindowScores['piece']) => readonly number[],
        ): ReturnType<typeof stacked> =>
          stacked(
            batch.map(({ piece }) => Int32Array.from(row(piece))),
            length,
          );
        const feeds = {
          ids: feed(({ ids }) => ids),
          segments: feed(({ segments }) => segments),
          mask: feed(({ ids }) => ids.map(() => 1)),
        };
        const { scores, token_logits: tokenLogits } = await run({
          folder,
          file: manifest.files.model,
          feeds,
          outputs: ['scores', 'token_logits'],
        });
        const rowOf = (all: Float32Array, row: number): Float32Array =>
          all.subarray((row * all.length) / batch.length, ((row + 1) * all.length) / batch.length);
        batch.forEach(({ piece, at }, row) =>
          readings[at]!.push({
            piece,
            scores: rowOf(scores!, row),
            tokenLogits: rowOf(tokenLogits!, row),
          }),
        );
      }
      return readings;
    });
  }

  /** A verdict for each item, in order. A text longer than the window is read whole, in pieces. */
  async classify(items: readonly Item[], progress: Progress = unwatched): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    await progress(0);
    while (verdicts.length < items.length) {
      let end = verdicts.length;
      for (let size = 0; end < items.length && size < CHARACTERS_AT_ONCE; end++)
        size += items[end]!.text.length + 1;
      const some = items.slice(verdicts.length, end);
      (await this.read(some)).forEach((readings, at) =>
        verdicts.push(verdictOf(this.manifest, some[at]!, readings)),
      );
      await progress(verdicts.length / items.length);
    }
    return verdicts;
  }
}
