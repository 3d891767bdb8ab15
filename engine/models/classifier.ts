import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { piecesOf } from '../../core/classify/encode';
import type { Item, Verdict } from '../../core/classify/items';
import { verdictOf, type WindowScores } from '../../core/classify/verdict';
import { Refusal } from '../../core/messages/refusal';
import type { ClassifierManifest } from '../../core/model/manifest';
import { SHIPPED_MODELS } from '../paths';
import { inOrder } from '../pool/in-order';
import { unwatched, type Progress } from '../progress';
import type { Row } from './batches';
import { readListed, readManifest } from './folder';
import type { Processor } from './processor';

export const SHIPPED_CLASSIFIERS = ['sentiment', 'poem', 'reviews'];

/** So much is read between reports of progress, at which the work can be cancelled. */
const CHARACTERS_AT_ONCE = 4000;
const BATCH_TOKENS = { cpu: 512, gpu: 4096 };

const sizeOf = ({ text }: Item): number => text.length + 1;

function* groupsOf(items: readonly Item[]): Generator<{ some: Item[]; size: number }> {
  let group = { some: [] as Item[], size: 0 };
  for (const item of items) {
    group.some.push(item);
    if ((group.size += sizeOf(item)) < CHARACTERS_AT_ONCE) continue;
    yield group;
    group = { some: [], size: 0 };
  }
  if (group.size > 0) yield group;
}

const rowOf = ({ ids, segments }: WindowScores['piece']): Row => ({
  length: ids.length,
  inputs: {
    ids: { data: Int32Array.from(ids) },
    segments: { data: Int32Array.from(segments) },
    mask: { data: Int32Array.of(1), repeats: true },
  },
});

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

  private async read(items: readonly Item[]): Promise<Verdict[]> {
    const { folder, manifest } = this;
    const pieces = items.flatMap((item, at) =>
      piecesOf(item, manifest, this.tokenize).map((piece) => ({ piece, at })),
    );
    const { model } = manifest.files;
    const results = await this.processor.run(
      {
        folder,
        files: { cpu: model, gpu: model },
        batchTokens: BATCH_TOKENS,
        outputs: ['scores', 'token_logits'],
      },
      pieces.map(({ piece }) => rowOf(piece)),
    );
    const readings = items.map((): WindowScores[] => []);
    pieces.forEach(({ piece, at }, nth) => {
      const { scores, token_logits: tokenLogits } = results[nth]!.outputs;
      readings[at]!.push({ piece, scores: scores!, tokenLogits: tokenLogits! });
    });
    return items.map((item, at) => verdictOf(manifest, item, readings[at]!));
  }

  /** A verdict for each item, in order. A text longer than the window is read whole, in pieces. */
  async classify(items: readonly Item[], progress: Progress = unwatched): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    await progress(0);
    const lookahead = { ahead: this.processor.ahead, sizeOf: ({ size }: { size: number }) => size };
    for await (const more of inOrder(groupsOf(items), ({ some }) => this.read(some), lookahead)) {
      verdicts.push(...more);
      await progress(verdicts.length / items.length);
    }
    return verdicts;
  }
}
