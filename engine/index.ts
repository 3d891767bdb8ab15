// What a Node program imports as `judou`. `docs/reference/node.md` has an example.
import { buffer } from 'node:stream/consumers';
import type { Verdict } from '../core/classify/items';
import type { Existing } from '../core/marks/givens';
import { FULL_STYLE, type Style } from '../core/marks/style';
import type { ReadOptions } from '../formats/source';
import type { Target } from '../formats/targets';
import type { PassageRecord } from '../formats/write/jsonl';
import { PLAIN_LAYOUT } from '../formats/write/writer';
import { punctuateFile } from './pipelines/batch/files';
import { Classifier } from './models/classifier';
import { Punctuator, SHIPPED_PUNCTUATION } from './models/punctuator';
import { startProcessor, type DeviceOptions } from './models/start';

export { Refusal } from '../core/messages/refusal';
export type { PassageRecord, Verdict };

export interface JudouOptions extends DeviceOptions {
  /** A punctuation model's folder. */
  readonly model?: string;
}

export interface PunctuateOptions extends ReadOptions, Partial<Style> {
  readonly existing?: Existing;
}

export interface Judou {
  /** The text with marks added and nothing else changed. */
  punctuate(text: string, options?: PunctuateOptions): Promise<string>;
  /** Each passage with its marks and their confidence, as `--to jsonl` gives them. */
  passages(text: string, options?: PunctuateOptions): Promise<PassageRecord[]>;
  /** A file in any format that Judou reads, written in any that it writes. The name tells the format. */
  convert(
    name: string,
    bytes: Uint8Array,
    to: Target,
    options?: PunctuateOptions,
  ): Promise<Uint8Array>;
  /** `model` is `sentiment`, `poem`, `reviews` or a classifier's folder. */
  classify(model: string, texts: readonly string[]): Promise<Verdict[]>;
  /** Ends the workers and frees the models, once the calls that were made have ended. */
  close(): void;
}

/** Models are loaded when first used, and kept. Bad input rejects with a `Refusal`. */
export async function openJudou({
  model = SHIPPED_PUNCTUATION,
  ...devices
}: JudouOptions = {}): Promise<Judou> {
  const processor = await startProcessor(devices);
  const classifiers = new Map<string, Classifier>();
  let punctuator: Promise<Punctuator> | undefined;

  const calls = new Set<Promise<unknown>>();
  const tracked =
    <A extends unknown[], R>(call: (...values: A) => Promise<R>) =>
    (...values: A): Promise<R> => {
      const result: Promise<R> = call(...values).finally(() => calls.delete(result));
      calls.add(result);
      return result;
    };

  const convert: Judou['convert'] = tracked(
    async (
      name,
      bytes,
      to,
      { marks = FULL_STYLE.marks, quotes = FULL_STYLE.quotes, existing = 'keep', ...reading } = {},
    ) =>
      buffer(
        punctuateFile(await (punctuator ??= Punctuator.load(model, processor)), name, bytes, {
          ...reading,
          to,
          existing,
          style: { marks, quotes },
          layout: PLAIN_LAYOUT,
        }).output,
      ),
  );
  const asText = async (text: string, to: Target, options?: PunctuateOptions): Promise<string> =>
    Buffer.from(
      await convert('text', Buffer.from(text), to, { ...options, encoding: 'UTF-8' }),
    ).toString();

  return {
    convert,
    punctuate: (text, options) => asText(text, 'same', options),
    passages: async (text, options) =>
      (await asText(text, 'jsonl', options))
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line) as PassageRecord),
    classify: tracked(async (name, texts) => {
      if (!classifiers.has(name)) classifiers.set(name, await Classifier.load(name, processor));
      return classifiers
        .get(name)!
        .classify(texts.map((text, at) => ({ id: String(at + 1), text })));
    }),
    close: () => void Promise.allSettled(calls).then(() => processor.runtime.close()),
  };
}
