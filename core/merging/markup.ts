// A reader who has no copy of the book, only a printed text, sends back changes and no history.
import type { Patch } from '../edits/edit';
import { signed } from '../spans/authorship';
import { joinedComments } from '../spans/comments';
import { keyOf, type AuthorId, type Span } from '../spans/span';
import { cellsOfSpan, isSame, isSpan, type Key, type Value } from './cells';
import { cellIn, stateOf, type Copy } from './copy';

/** One change of the reader's, at the book's present addresses. It may build on those before it. */
export interface Amendment {
  /** The same whenever the same change is read again. */
  readonly uid: string;
  readonly author: AuthorId;
  readonly madeAt: string;
  readonly patch: Patch;
  /** The scholar has decided otherwise there since the text was printed. */
  readonly contested: boolean;
}

/** A reader adds to a comment that is there, and takes nothing from it. */
function beside(there: Value | null, span: Span): Span {
  if (span.kind !== 'comment' || !isSpan(there) || there.kind !== 'comment') return span;
  return there.text === span.text ? { ...span, ...there } : joinedComments(there, span);
}

/** Our copy as the reader would have it. A change that ours has heard of before is left out. */
export function amended(ours: Copy, amendments: readonly Amendment[]) {
  const [cells, heard] = [new Map(ours.cells), new Map(ours.heard)];
  const contested = new Set<Key>();
  for (const { patch, contested: isContested, ...made } of amendments) {
    if (heard.has(made.uid)) continue;
    heard.set(made.uid, 0);
    const { action, gaps = [], add = [], remove = [] } = patch;
    const values = new Map<Key, Value | null>([
      ...gaps,
      ...remove.map((span) => [keyOf(span), null] as const),
      ...add.flatMap((span) => [
        ...cellsOfSpan(beside(cellIn({ cells }, keyOf(span)).value, signed(span, made.author))),
      ]),
    ]);
    for (const [key, value] of values) {
      if (isSame(value, cellIn({ cells }, key).value)) continue;
      cells.set(key, { value, by: { ...made, action, size: values.size } });
      if (isContested) contested.add(key);
    }
  }
  const { base, editorial, redo } = ours.state;
  const state = stateOf(base.blocks, cells, editorial).redoing(redo);
  return { theirs: { ...ours, state, cells, heard }, contested };
}
