import type { Book } from '../../core/text/book';
import type { Proof } from '../../core/marks/proof';
import type { Style } from '../../core/marks/style';
import type { SourceFile } from '../source';

export interface Layout {
  readonly vertical: boolean;
  /** Where a Word document puts the 校勘記. */
  readonly collation: 'footnotes' | 'endnotes';
}

export const PLAIN_LAYOUT: Layout = { vertical: false, collation: 'footnotes' };

/** A book ready to be written. */
export interface Edition {
  readonly title: string;
  readonly files: readonly SourceFile[];
  /** Its opening is enough. */
  readonly book: Book;
  /** Each paragraph with its notes, in order. They may be made as they are asked for. */
  readonly paragraphs: AsyncIterable<readonly Proof[]> | Iterable<readonly Proof[]>;
  readonly style: Style;
  readonly layout: Layout;
}

/** Gives the output in pieces, so that a long book is never held whole. */
export type Writer = (edition: Edition) => AsyncIterable<string | Uint8Array>;

export { languageOf } from '../../core/text/script';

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
