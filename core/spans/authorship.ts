// Whose words a span holds. Marks and names are told apart by the edits that made them.
import type { AuthorId, Span } from './span';

export const LONGEST_NAME = 40;

export interface Author {
  readonly id: AuthorId;
  /** Empty until the author has given one. */
  readonly name: string;
  /** When the name was given. Of two names for one author, the later stands. */
  readonly namedAt: string;
}

export const hasAuthor = ({ kind }: Pick<Span, 'kind'>): boolean =>
  kind === 'comment' || kind === 'emendation' || kind === 'variant';

/** Gives the span, and each of its replies, to an author unless it says already whose it is. */
export function signed(span: Span, author: AuthorId | null): Span {
  if (!hasAuthor(span)) return span;
  const sign = <T extends { readonly author?: AuthorId | null }>(words: T): T =>
    words.author === undefined ? { ...words, author } : words;
  return sign(
    span.kind === 'comment' && span.replies ? { ...span, replies: span.replies.map(sign) } : span,
  );
}

export function unsigned<S extends Span>(span: S): S {
  const copy: S & { author?: unknown } = { ...span };
  delete copy.author;
  return copy;
}
