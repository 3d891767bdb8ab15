import type { Extent } from '../../core/text/book';
import { scan, type Piece } from '../../core/text/pieces';
import { unitEnd } from '../../core/text/units';
import { spansOfLines } from './lines';

/** How a format spells the characters that it reserves, never more briefly. The pattern is global. */
export interface Escaping {
  readonly pattern: RegExp;
  readonly unescape: (escape: string) => string;
}

/** The pieces of each line of a span, which may spell any character, line ends too, by an escape. */
export function scanEscaped(
  source: string,
  span: Extent,
  { pattern, unescape }: Escaping,
): Piece[][] {
  const raw = source.slice(span.start, span.end);
  if (raw.search(pattern) < 0)
    return Array.from(spansOfLines(raw), (line) =>
      scan(raw, line).map((piece) => ({
        ...piece,
        start: span.start + piece.start,
        end: span.start + piece.end,
      })),
    );
  let text = '';
  /** For each code unit of the text, and for its end, the source offset. */
  const offsets = new Uint32Array(raw.length + 1);
  let [copied, known] = [0, 0];
  const copyTo = (end: number): void => {
    text += raw.slice(copied, end);
    while (copied < end) offsets[known++] = span.start + copied++;
  };
  for (const { 0: escape, index } of raw.matchAll(pattern)) {
    copyTo(index);
    const meant = unescape(escape);
    for (let at = 0; at < meant.length; at++)
      offsets[known++] = span.start + index + (meant === escape ? at : 0);
    text += meant;
    copied += escape.length;
  }
  copyTo(raw.length);
  offsets[known] = span.end;

  const inSource = (piece: Piece): Piece[] => {
    const [start, end] = [offsets[piece.start]!, offsets[piece.end]!];
    if (piece.kind !== 'text' || end - start === piece.end - piece.start)
      return [{ ...piece, start, end }];
    const units: Piece[] = [];
    for (let at = piece.start; at < piece.end;) {
      const next = Math.min(unitEnd(text, at), piece.end);
      units.push({
        kind: 'spelt',
        units: 1,
        text: text.slice(at, next),
        start: offsets[at]!,
        end: offsets[next]!,
      });
      at = next;
    }
    return units;
  };
  return Array.from(spansOfLines(text), (line) => scan(text, line).flatMap(inSource));
}
