// What a Word export printed, and what came back. A reader's changes are the difference between the
// two, so neither the export's options nor the scholar's later work can be taken for one.
import type { Style } from '../marks/style';
import type { Emendation } from '../spans/span';
import type { Address, Stretch } from '../text/address';
import type { Place } from '../text/book';
import { hashOf } from '../text/hash';
import type { Mark } from '../text/marks';

export type Line = 'name' | 'title';

/**
 * `units` and `mark` are the book's text. An `aside` stands within a line and is neither: a number, a
 * bracket, a footnote. `apparatus` is a line of the contents, the 校勘記 or an index, with its end.
 */
export const PIECE_ROLES = ['units', 'mark', 'aside', 'apparatus', 'break'] as const;

/** Some of the printed text, at the gap where it begins. */
export interface Piece extends Place {
  readonly role: (typeof PIECE_ROLES)[number];
  /** One for each unit. The other roles have just one. */
  readonly parts: readonly string[];
  readonly mark?: Mark;
  /** It is in the small type of a note that stands within a line. */
  readonly inNote?: true;
  readonly line?: Line;
}

export interface PrintedPassage {
  /** Of its units. Null is for one that the book no longer has. */
  readonly ids: readonly (number | null)[];
  /** By gap, in the export's style, and with the 《》 that a 書名線 stood for. */
  readonly marks: ReadonlyMap<number, readonly Mark[]>;
  readonly parent: Place | null;
}

/** A comment or a reply that the export held. Only the document's own comments say what it said. */
export interface PrintedComment {
  readonly hash: string;
  readonly resolved: boolean;
  /** Unknown once the book's addresses have moved. */
  readonly span?: Stretch<Address>;
}

/** Enough to tell whether the book still has an emendation. */
export interface PrintedEmendation extends Stretch<Address> {
  readonly hash: number;
}

export function printedEmendation({
  from,
  to,
  reading,
  late = false,
}: Emendation): PrintedEmendation {
  const codes = Int32Array.from(`${late} ${reading}`, (letter) => letter.codePointAt(0)!);
  return { from, to, hash: hashOf(codes, 0, codes.length) };
}

export interface Printed {
  readonly language: 'zh-Hant' | 'zh-Hans';
  readonly style: Style;
  /** Each paragraph is followed by its notes. */
  readonly passages: readonly PrintedPassage[];
  /** In the order of the page. */
  readonly pieces: readonly Piece[];
  /** Those in the printed text. Unknown once the book's addresses have moved. */
  readonly emendations?: readonly PrintedEmendation[];
  readonly comments: readonly PrintedComment[];
  /** The running heads. */
  readonly margins: readonly string[];
  /** It drew 書名線, and no record says which 《》 they stood for. */
  readonly lacksTitles?: boolean;
}

/** Who made a change in Word, and when. */
export interface Signature {
  readonly name: string;
  readonly madeAt: string;
}

export type Emphasis = 'bold' | 'italic' | 'struck' | 'highlighted' | 'coloured' | 'hidden';

/** What a Word document says of a run of text. */
export interface Look {
  readonly inserted?: Signature;
  readonly deleted?: Signature;
  /** Of a tracked change to its formatting. */
  readonly reformatted?: Signature;
  /** An export has none but what its styles give. */
  readonly emphasis?: Emphasis;
  readonly inNote?: true;
  readonly line?: Line;
  /** Why it is not the book's text, as far as its style tells. */
  readonly outside?: 'number' | 'replaced' | 'footnote' | 'apparatus';
}

export const BREAK = '\n';

/** One code point of a document, or the `BREAK` that ends a paragraph. */
export interface Letter {
  readonly text: string;
  readonly look: Look;
}

/** `from` and `to` count letters. */
export interface WordComment extends Signature, Stretch {
  readonly text: string;
  readonly hash: string;
  readonly resolved: boolean;
  /** The comment that it answers, where the document says. */
  readonly parent?: WordComment;
}

export interface WordDocument {
  /** Those that tracked changes deleted are still among them. A footnote stands at its mark. */
  readonly letters: readonly Letter[];
  readonly comments: readonly WordComment[];
  readonly margins: readonly string[];
  /** Whoever saved it last, who is taken to have made the changes that were not tracked. */
  readonly saver: Signature;
}

/** What word processors add, drop or respell as they save. None of it is compared. */
export const visible = (text: string): string =>
  text.replace(/[\t\n\r\u2009\u200b\u200c\ufeff]/g, '');

export const isText = (piece: Piece | undefined): piece is Piece =>
  piece?.role === 'units' || piece?.role === 'mark';
