// Punctuates a book that is in no library, from first passage to last.
import type { Book, Passage } from '../../core/text/book';
import type { Existing } from '../../core/marks/givens';
import { freshProof, type Proof } from '../../core/marks/proof';
import type { Style } from '../../core/marks/style';
import type { SourceFile } from '../../formats/source';
import { withoutExtension, WRITERS, type Target } from '../../formats/targets';
import { encoded } from '../../formats/write/encode';
import type { Edition, Layout, Writer } from '../../formats/write/writer';
import type { Punctuator } from '../models/punctuator';
import { testifierOf, type Consulted } from '../references/testimony';
import { Driver, USUAL_SETTINGS } from '../suggesting/driver';

interface Aids {
  /** By passage. */
  readonly decisions?: readonly Proof['decisions'][];
  readonly references?: Consulted;
}

/** Each paragraph with its notes, made as it is asked for. */
export function punctuated(
  punctuator: Punctuator,
  paragraphs: Iterable<readonly Passage[]>,
  existing: Existing,
  { decisions = [], references }: Aids = {},
): AsyncGenerator<Proof[]> {
  function* blocks(): Generator<Proof[]> {
    let next = 0;
    for (const passages of paragraphs)
      yield passages.map((passage) => {
        const proof = freshProof(next++, passage);
        return { ...proof, decisions: decisions[proof.index] ?? proof.decisions };
      });
  }
  const testifier = references && testifierOf(references, punctuator.processor.runtime.pool);
  return new Driver(punctuator, { ...USUAL_SETTINGS, existing }, { testifier }).through(blocks());
}

export interface Writing {
  readonly to: Target;
  readonly style: Style;
  readonly layout: Layout;
  readonly outputEncoding?: string;
}

export const titleOf = (book: Book, files: readonly SourceFile[]): string =>
  book.title ?? withoutExtension(files[0]!.name.replace(/^.*[\\/]/, ''));

export function written(
  edition: Pick<
    Edition,
    'files' | 'book' | 'paragraphs' | 'witnesses' | 'pairs' | 'authors' | 'provenance'
  > & {
    title?: string;
  },
  { to, style, layout, outputEncoding }: Writing,
): AsyncIterable<Uint8Array> {
  const { files, book, title = titleOf(book, files) } = edition;
  async function* pieces(): ReturnType<Writer> {
    const whole = { ...edition, title, style, layout };
    if (!layout.simplified || to === 'same') return yield* WRITERS[to](whole);
    const { inSimplified } = await import('../../formats/write/simplified');
    yield* WRITERS[to](inSimplified(whole));
  }
  // A web page names its encoding, so it keeps it.
  const usual = to === 'same' && files[0]!.format === 'html' ? files[0]!.encoding : undefined;
  return encoded(files[0]!.name, pieces(), outputEncoding, usual);
}
