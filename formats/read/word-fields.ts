// Word keeps a character that has a phonetic guide or a ring, or is one of a stack, in an EQ field's code.
import type { Extent } from '../../core/text/book';
import type { Piece } from '../../core/text/pieces';
import type { Account } from './conservation';
import { scanEscaped } from './escapes';
import { XML } from './xml';

const FONT = /(?:"|&quot;)Font:.*?(?:"|&quot;)/g;
const GUIDE = /\\s\\(?:up|do) ?\d+\([^()]*\)/g;
const WORDS = /[^\p{ASCII}○□△◇]+/gu;

/** The words that a field shows. Its code may be cut into any number of `spans`. */
export function wordsOfField(source: string, spans: readonly Extent[], account: Account): Piece[] {
  const code = spans.map(({ start, end }) => source.slice(start, end)).join('');
  if (!/^\s*EQ\b/i.test(code)) return [];
  const blanked = (text: string): string => ' '.repeat(text.length);
  const isGuided = /\\\* *(jc|hps)\d|\\o\\a[dlr]/.test(code);
  const shown = code
    .replace(FONT, blanked)
    .replace(GUIDE, (guide) => (isGuided ? blanked(guide) : guide));
  let read = 0;
  return spans.flatMap((span) => {
    const own = shown.slice(read, (read += span.end - span.start));
    account.setAside('ruby', span);
    for (const { 0: font, index } of source.slice(span.start, span.end).matchAll(FONT))
      account.setAside('markup', {
        start: span.start + index,
        end: span.start + index + font.length,
      });
    return [...own.matchAll(WORDS)].flatMap(({ 0: words, index }) => {
      const start = span.start + index;
      return scanEscaped(source, { start, end: start + words.length }, XML).flat();
    });
  });
}
