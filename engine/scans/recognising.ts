// Reads a scan's pages on the pool, and weighs each in turn by what is known of the text.
import type { Phrase } from '../../core/messages/phrase';
import { causeOf, Refusal } from '../../core/messages/refusal';
import type { NgramTables } from '../../core/model/ngrams';
import { Witness } from '../../core/scans/familiar';
import { Language } from '../../core/scans/language';
import type { ScannedPage } from '../../core/scans/page';
import { strandsOf, unitsOf, Weigher } from '../../core/scans/weighing';
import { hashOfFile } from '../files';
import type { Network } from '../models/network';
import type { Processor } from '../models/processor';
import { inOrder } from '../pool/in-order';
import { WorkersLost } from '../pool/pool';
import type { Consulted } from '../references/testimony';
import type { OcrModel } from './ocr-model';
import type { PageOrder } from './recogniser';
import type { PageRef } from './scan-files';

export interface RecogniseOptions {
  /** It is not asked for while the pages have text layers. If it throws, so does `recognise`. */
  readonly model: () => Promise<OcrModel>;
  /** Its runtime has a pool. */
  readonly processor: Processor;
  /** A punctuation network that holds its own tables. */
  readonly network: Network;
  /** The units of another text of the same work. */
  readonly witness?: readonly string[];
  readonly references?: Consulted;
  /** Pages from an earlier run, by number. They are given back in their turn, and not read again. */
  readonly done?: ReadonlyMap<number, ScannedPage>;
  readonly signal?: AbortSignal;
}

export type Recognised =
  { readonly page: ScannedPage } | { readonly number: number; readonly failure: Phrase };

/** Each worker that recognises takes several times the memory of one that punctuates. */
const MOST_AT_ONCE = 3;

async function loaded(find: () => Promise<OcrModel>): Promise<Pick<PageOrder, 'model' | 'hashes'>> {
  const model = await find();
  const [detector, recogniser] = await Promise.all(
    [model.detector, model.recogniser].map(hashOfFile),
  );
  return { model, hashes: { detector: detector!, recogniser: recogniser! } };
}

/** Gives each page in order, or why it could not be read. After `signal`, it throws the signal's reason. */
export async function* recognise(
  pages: readonly PageRef[],
  options: RecogniseOptions,
): AsyncGenerator<Recognised> {
  const { processor, network, references, done, signal } = options;
  const pool = processor.runtime.pool!;
  const weigher = new Weigher(new Language(network.vocabulary, network.ngrams as NgramTables));
  const witness = options.witness && new Witness(options.witness);
  let networks: ReturnType<typeof loaded> | undefined;

  const read = async (page: PageRef): Promise<Recognised & { isSeen?: true }> => {
    const failed = (error: unknown): Recognised => {
      signal?.throwIfAborted();
      const isNamed = error instanceof Refusal && !(error instanceof WorkersLost);
      const failure = isNamed ? error : new Refusal('{0}: {1}', page.path, causeOf(error));
      return { number: page.number, failure: causeOf(failure) };
    };
    try {
      const known = done?.get(page.number) ?? (await pool.run('textLayer', page, { signal }));
      if (known) return { page: known };
    } catch (error) {
      return failed(error);
    }
    const order = { ...(await (networks ??= loaded(options.model))), page };
    return processor
      .onDevice((device) =>
        (device === 'cpu' ? pool : processor.runtime.gpu!).run(
          'recognise',
          { ...order, device },
          { signal },
        ),
      )
      .then((seen) => ({ page: seen, isSeen: true as const }), failed);
  };

  const othersLike = async (page: ScannedPage): Promise<string[][]> => {
    const texts = strandsOf(page).map(unitsOf);
    // The references only help, so a lookup that fails stops nothing.
    const parallels = references
      ? await pool.run('wordings', { ...references, texts }).catch(() => [])
      : [];
    return [...parallels, ...(witness?.stretchesLike(texts.flat()) ?? [])];
  };

  const ahead = Math.min(pool.size, MOST_AT_ONCE) - 1;
  for await (const result of inOrder(pages, read, { ahead })) {
    signal?.throwIfAborted();
    if ('failure' in result) {
      yield result;
      continue;
    }
    const page = result.isSeen
      ? weigher.weigh(result.page, await othersLike(result.page))
      : result.page;
    weigher.learn(page);
    yield { page };
  }
}
