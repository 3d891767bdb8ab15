// The words of a comment and its replies, for the formats that print them in the text.
import type { Anchored, AuthorId, Comment } from '../../core/spans/span';
import { commentText, WORDS } from './volumes';
import { languageIn, type Edition } from './writer';

/** Names are printed only where the book has more than one author. */
export function threadText(
  comment: Omit<Comment, keyof Anchored> & Pick<Comment, 'author'>,
  edition: Edition,
): string {
  const { authors = new Map<AuthorId, string>() } = edition;
  const by = (author: AuthorId | null | undefined, text: string): string => {
    const name = authors.size > 1 && author && authors.get(author);
    return name ? `${name}：${text}` : text;
  };
  const replies = (comment.replies ?? []).map(({ author, text }) => by(author, text));
  const thread = [by(comment.author, commentText(comment)), ...replies].join('／');
  return comment.resolved ? `${thread}（${WORDS[languageIn(edition)].resolved}）` : thread;
}
