import type * as Word from 'docx';
import type { PrintedComment } from '../../core/markup/printed';
import type { AuthorId } from '../../core/spans/span';
import { hashOfComment } from '../read/word-document';
import type { Inline } from './inlines';
import { commentText, WORDS } from './volumes';
import { languageIn, withoutControls, type Edition } from './writer';

/** LibreOffice 7.4 empties a document's footnotes if a comment has the id of one. */
const FIRST_ID = 1_000_000;

/** A document's comments, each under its author's name and followed by its replies. */
export class Comments {
  readonly all: Word.ICommentOptions[] = [];
  /** For the document's record. */
  readonly printed: PrintedComment[] = [];
  private readonly ids = new Map<object, number[]>();

  /** `set` gives a line as it is printed. */
  constructor(
    private readonly word: typeof Word,
    private readonly edition: Edition,
    private readonly set: (line: string) => { text: string; paragraph: Word.Paragraph },
  ) {}

  private nameOf(author: AuthorId | null | undefined): string {
    const { edition } = this;
    return withoutControls(edition.authors?.get(author ?? '') ?? WORDS[languageIn(edition)].editor);
  }

  /** What stands in the text at one end of a comment. */
  edge({ remark, edge }: Inline & { kind: 'comment' }): Word.ParagraphChild[] {
    const { word } = this;
    if (edge === 'end')
      return this.ids
        .get(remark)!
        .flatMap((id) => [
          new word.CommentRangeEnd(id),
          new word.TextRun({ children: [new word.CommentReference(id)] }),
        ]);
    const { stored, resolved = false, replies = [] } = remark;
    const first = FIRST_ID + this.all.length;
    // The library marks a comment as done only in a document that has replies.
    const opening =
      (resolved ? `（${WORDS[languageIn(this.edition)].resolved}）` : '') + commentText(remark);
    const messages = [{ author: stored.author, text: opening, madeAt: '' }, ...replies];
    const ids = messages.map(({ author, text, madeAt }, nth) => {
      const lines = text.split('\n').map(this.set);
      this.all.push({
        ...{ id: first + nth, author: this.nameOf(author), resolved },
        ...(nth > 0 && { parentId: first }),
        ...(!Number.isNaN(Date.parse(madeAt)) && { date: new Date(madeAt) }),
        children: lines.map(({ paragraph }) => paragraph),
      });
      const hash = hashOfComment(withoutControls(lines.map((line) => line.text).join('')));
      this.printed.push({ hash, resolved, span: { from: stored.from, to: stored.to } });
      return first + nth;
    });
    this.ids.set(remark, ids);
    return ids.map((id) => new word.CommentRangeStart(id));
  }
}
