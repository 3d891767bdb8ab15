// The Han characters of a source that its format says are not the text.
import { phrase, type Phrase } from '../messages/phrase';

/** `markup` is a tag's attributes, an address or a comment, and `field` another column of a table. */
export const REASONS = [
  'header',
  'apparatus',
  'ruby',
  'deleted',
  'hidden',
  'navigation',
  'code',
  'markup',
  'field',
] as const;
export type Reason = (typeof REASONS)[number];

/** How many there are for each reason. */
export type SetAside = Partial<Record<Reason, number>>;

export function totalOf(all: readonly (SetAside | undefined)[]): SetAside {
  const total: SetAside = {};
  for (const one of all)
    for (const reason of REASONS)
      if (one?.[reason]) total[reason] = (total[reason] ?? 0) + one[reason];
  return total;
}

const PHRASES: Record<Reason, (count: number) => Phrase> = {
  header: (count) => phrase('{0} in headers', count),
  apparatus: (count) => phrase('{0} in its apparatus or comments', count),
  ruby: (count) => phrase('{0} in phonetic guides', count),
  deleted: (count) => phrase('{0} marked as deleted', count),
  hidden: (count) => phrase('{0} in hidden text', count),
  navigation: (count) => phrase('{0} in navigation', count),
  code: (count) => phrase('{0} in code', count),
  markup: (count) => phrase('{0} inside markup', count),
  field: (count) => phrase('{0} in other fields', count),
};

/** What to tell the reader of a book, or null if its text has every character of its source. */
export function noticeOf(setAside: SetAside = {}): Phrase | null {
  const parts = REASONS.flatMap((reason) =>
    setAside[reason] ? PHRASES[reason](setAside[reason]) : [],
  );
  if (parts.length === 0) return null;
  const list = parts.reduce((earlier, next) => phrase('{0}, {1}', earlier, next));
  return phrase('some Han characters of the source are not its text, and are left out: {0}', list);
}
