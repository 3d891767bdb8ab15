import { isOpener } from '../text/marks';
import { sourceGap, type Place } from '../text/book';
import type { Text } from './text';
import type { Placing } from '../spans/annotated';

/** What a witness shows of where the words belong that it adds, from `from` to `to`, at a position of the base. */
export function placingOf(
  base: Text,
  at: number,
  witness: Text,
  from: number,
  to: number,
): Placing | undefined {
  const [first, last] = [witness.before(from), witness.before(to - 1)];
  const [followsNote, precedesNote] = [base.inNote(at - 1), base.inNote(at)];
  if (witness.inNote(from) && witness.inNote(to - 1)) {
    if (!followsNote && !precedesNote) return 'note';
  } else {
    const endsParagraph = last.gap + 1 === witness.book[last.passage]!.units.length;
    const isBetween = at === base.length || (base.before(at).gap === 0 && !precedesNote);
    if (isBetween && first.gap === 0 && !witness.inNote(from))
      return endsParagraph || at === base.length ? 'paragraph' : 'head';
    if (followsNote !== precedesNote) return followsNote ? 'late' : 'early';
  }
  const isClosed = ({ passage, gap }: Place): boolean =>
    sourceGap(witness.book[passage]!, gap).marks.some(({ mark }) => !isOpener(mark));
  if (isClosed(first)) return 'late';
  return isClosed({ ...last, gap: last.gap + 1 }) ? 'early' : undefined;
}
