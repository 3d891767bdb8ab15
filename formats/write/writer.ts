import type { Book } from '../../core/text/book';
import { withNameLines, withTitleLines } from '../../core/marks/lines';
import type { Proof } from '../../core/marks/proof';
import type { Style } from '../../core/marks/style';
import type { AuthorId } from '../../core/spans/span';
import type { FormPair } from '../../core/text/respelling';
import { languageOf } from '../../core/text/script';
import type { SourceFile } from '../source';
import type { Provenance } from '../word-record';

export interface Layout {
  readonly vertical: boolean;
  /** Where a Word document puts the 校勘記. */
  readonly collation: 'footnotes' | 'endnotes';
  /** `after`: each note is numbered, and follows its paragraph. They stay inline otherwise. */
  readonly commentary?: 'inline' | 'after';
  /** `made`: a change that a 校勘記 explains stands in the text. It shows as （誤）〔正〕 otherwise. */
  readonly emendations?: 'shown' | 'made';
  /** Whether to show where each leaf of the base edition begins. */
  readonly leaves?: boolean;
  /** Whether to write simplified script. The source's own format always keeps its characters. */
  readonly simplified?: boolean;
  /** Whether suggested names take a 專名線, in the formats that draw lines. */
  readonly names?: boolean;
  /** Whether those formats have the wavy 書名線 in place of 《》 and 〈〉. */
  readonly titleLines?: boolean;
  /** Whether those formats have the scholar's comments and queries, which are private otherwise. */
  readonly comments?: boolean;
  /** Whether a Word document ends with an index of the names that have a 專名線. */
  readonly nameIndex?: boolean;
}

export const addsLines = ({ names, titleLines }: Layout): boolean =>
  Boolean(names) || Boolean(titleLines);

const withoutComments = (proof: Proof): Proof => ({
  ...proof,
  remarks: proof.remarks.filter(({ kind }) => kind !== 'comment'),
});

/** A paragraph and its notes, with the lines and the comments that the layout asks for. */
export const published = (
  proofs: readonly Proof[],
  { names, titleLines, comments }: Layout,
): Proof[] =>
  proofs
    .map((proof) => (comments ? proof : withoutComments(proof)))
    .map((proof) => (names ? withNameLines(proof) : proof))
    .map((proof) => (titleLines ? withTitleLines(proof) : proof));

export const PLAIN_LAYOUT: Layout = { vertical: false, collation: 'footnotes' };

/** A book ready to be written. */
export interface Edition {
  readonly title: string;
  readonly files: readonly SourceFile[];
  /** Its opening is enough. */
  readonly book: Book;
  /** Each paragraph with its notes, in order. They may be made as they are asked for. */
  readonly paragraphs: AsyncIterable<readonly Proof[]> | Iterable<readonly Proof[]>;
  readonly witnesses?: readonly { readonly siglum: string; readonly name: string }[];
  /** The forms that the scholar has said are one character. */
  readonly pairs?: readonly FormPair[];
  /** The name of each author who has given one. */
  readonly authors?: ReadonlyMap<AuthorId, string>;
  /** Given for a book of a library, so that a Word document can come back to it. */
  readonly provenance?: Provenance;
  readonly style: Style;
  readonly layout: Layout;
}

/** Gives the output in pieces, so that a long book is never held whole. */
export type Writer = (edition: Edition) => AsyncIterable<string | Uint8Array>;

export { languageOf };

export const languageIn = ({ book, layout }: Edition): ReturnType<typeof languageOf> =>
  layout.simplified ? 'zh-Hans' : languageOf(book.passages);

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML cannot hold control characters at all, so they show as Unicode's pictures of them. */
export const withoutControls = (text: string): string =>
  text
    .replace(/[^\P{Cc}\t\n\r\x7f-\x9f]/gu, (control) =>
      String.fromCharCode(0x2400 + control.charCodeAt(0)),
    )
    .replace(/[\ufffe\uffff]/g, '\ufffd');

export const escapeXml = (text: string): string =>
  withoutControls(text).replace(/[&<>"]/g, (found) => ESCAPES[found]!);
