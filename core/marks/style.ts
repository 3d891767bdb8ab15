import { isStop, type Mark } from '../text/marks';
import type { PlacedMark } from './proof';

export const MARK_SETS = ['all', 'stops', 'judou'] as const;
export const QUOTE_STYLES = ['corner', 'curly'] as const;

/** How marks are written out. */
export interface Style {
  readonly marks: (typeof MARK_SETS)[number];
  readonly quotes: (typeof QUOTE_STYLES)[number];
  /** Whether the source's own marks take the style too. */
  readonly throughout?: boolean;
}

export const FULL_STYLE: Style = { marks: 'all', quotes: 'corner' };

const CURLY: Partial<Record<Mark, Mark>> = { '「': '“', '」': '”', '『': '‘', '』': '’' };
const CORNER: Partial<Record<Mark, Mark>> = { '“': '「', '”': '」', '‘': '『', '’': '』' };

export const quoteIn = (quotes: Style['quotes'], mark: Mark): Mark =>
  (quotes === 'curly' ? CURLY : CORNER)[mark] ?? mark;

/** One gap's marks in a style. */
export function styled(marks: readonly PlacedMark[], style: Style): readonly PlacedMark[] {
  if (marks.length === 0) return marks;
  return marks.flatMap((placed) => {
    if (placed.origin === 'source' && !style.throughout) return placed;
    if (style.marks === 'judou' && marks.find(({ mark }) => isStop(mark)) !== placed) return [];
    if (style.marks !== 'all' && !isStop(placed.mark)) return [];
    return { ...placed, mark: style.marks === 'judou' ? '。' : quoteIn(style.quotes, placed.mark) };
  });
}
