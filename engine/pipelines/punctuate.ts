// Punctuates a book that is in no library, from first passage to last.
import { SECTION_UNITS } from '../../core/decode/phrases';
import { Terms } from '../../core/decode/terms';
import { type Book, type Passage } from '../../core/text/book';
import { givensOf, type Existing } from '../../core/marks/givens';
import { freshProof, type Decision, type Proof } from '../../core/marks/proof';
import type { Style } from '../../core/marks/style';
import type { SourceFile } from '../../formats/source';
import { withoutExtension, WRITERS, type Target } from '../../formats/targets';
import { encoded } from '../../formats/write/encode';
import type { Edition, Layout, Writer } from '../../formats/write/writer';
import type { Punctuator } from '../models/punctuator';
import { suggestTogether } from './section';

const UNDECIDED = new Map<number, Decision>();

/** Each paragraph with its notes, made as it is asked for. */
export async function* punctuated(
  punctuator: Punctuator,
  paragraphs: Iterable<readonly Passage[]>,
  existing: Existing,
  decisionsOf: (index: number) => Proof['decisions'] = () => UNDECIDED,
): AsyncGenerator<Proof[]> {
  let waiting: (readonly Passage[])[] = [];
  const titles = new Terms();
  let [done, units] = [0, 0];
  async function* flush(): AsyncGenerator<Proof[]> {
    const first = done;
    const requests = waiting.flat().map((passage, nth) => ({
      passage,
      givens: givensOf(passage, decisionsOf(first + nth), existing),
    }));
    const suggestions = await suggestTogether(punctuator, requests, titles, {
      shortTogether: true,
    });
    for (const passages of waiting)
      yield passages.map((passage) => {
        const index = done++;
        const proof = freshProof(index, passage, suggestions[index - first]);
        return { ...proof, decisions: decisionsOf(index) };
      });
    [waiting, units] = [[], 0];
  }
  for (const passages of paragraphs) {
    waiting.push(passages);
    for (const passage of passages) units += passage.units.length;
    if (units >= SECTION_UNITS) yield* flush();
  }
  yield* flush();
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
  edition: Pick<Edition, 'files' | 'book' | 'paragraphs' | 'witnesses'> & { title?: string },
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
