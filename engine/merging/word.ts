// A Word document that comes back from a reader, as changes for the merge.
import type { BookState } from '../../core/edits/book-state';
import { realigned } from '../../core/markup/passages';
import { proposalsOf } from '../../core/markup/proposals';
import type { Amendment } from '../../core/merging/markup';
import { phrase, type Phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import type { Author } from '../../core/spans/authorship';
import { readReturnedWord, type ReturnedWord } from '../../formats/read/word-returned';
import { hashOfText } from '../document/text-hash';
import { sha256 } from '../files';
import { authorNamed } from '../library/authors';
import type { Upload } from '../models/registry';

/** What a reader did to a printed text. */
interface Markup {
  readonly authors: readonly Author[];
  readonly changes: readonly Amendment[];
  /** A line for whatever could not be read. */
  readonly unplaced: readonly Phrase[];
}

/** A Word document that Judou exported, as it has come back. */
export interface Returned {
  /** The book's, unless an earlier release exported it. */
  readonly uid: string | null;
  readonly title: string;
  /** It refuses a book whose text is not the document's. */
  against(state: BookState): Markup;
}

function markupOf(
  name: string,
  { id, book, printed: own, document }: ReturnedWord,
  state: BookState,
): Markup {
  let printed = own;
  if (book?.text !== hashOfText(state)) {
    const found = realigned(
      own,
      state.whole().map(({ passage }) => passage),
      state.fold,
    );
    if (!found.alignment.related)
      throw new Refusal('{0}: it was not exported from this book', name);
    ({ printed } = found);
  }
  const proposals = proposalsOf(state, printed, document, {
    authorOf: (reader) => authorNamed(reader).id,
    uidOf: (...values) => sha256(JSON.stringify([id, values])).slice(0, 32),
  });
  return {
    authors: [...new Set(proposals.map(({ by }) => by.name))].map(authorNamed),
    changes: proposals.map(({ by, ...change }) => ({
      ...change,
      author: authorNamed(by.name).id,
      madeAt: by.madeAt,
    })),
    unplaced: book
      ? []
      : [
          phrase(
            '{0} has no record of what was exported, so only tracked changes and comments are read. Compare finds the rest.',
            name,
          ),
        ],
  };
}

/** Undefined unless Judou exported it. */
export function readReturned(file: Upload): Returned | undefined {
  const returned = readReturnedWord(file);
  return (
    returned && {
      uid: returned.book?.uid ?? null,
      title: returned.title,
      against: (state: BookState) => markupOf(file.name, returned, state),
    }
  );
}
