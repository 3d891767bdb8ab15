import type { Piece } from '../../core/text/pieces';

const markAt = (mark: '《' | '》', at: number): Piece => ({
  kind: 'mark',
  mark,
  start: at,
  end: at,
});

/** A line's pieces, with 《 and 》 around the words under each 書名線, unless they have them already. */
export function withTitleMarks(pieces: Piece[], lined: ReadonlySet<Piece>): Piece[] {
  if (lined.size === 0) return pieces;
  const marked: Piece[] = [];
  for (let from = 0, to = 1; from < pieces.length; from = to++) {
    const [first, previous] = [pieces[from]!, pieces[from - 1]];
    if (!lined.has(first) || !('units' in first)) {
      // A thin space only keeps two lines apart.
      if (!(lined.has(previous!) && 'text' in first && first.text === '\u2009')) marked.push(first);
      continue;
    }
    for (let at = to; lined.has(pieces[at]!); at++) if ('units' in pieces[at]!) to = at + 1;
    const title = pieces.slice(from, to);
    const [{ start }, { end }] = [first, title.at(-1)!];
    if (previous?.kind === 'mark' && '《〈'.includes(previous.mark)) marked.push(...title);
    else marked.push(markAt('《', start), ...title, markAt('》', end));
  }
  return marked;
}
