// Applies the scholar's corrections to the paragraphs that a reader found.
import { fileOf, offsetOf } from '../text/address';
import type { Annotation, Division } from '../spans/span';
import type { Paragraph } from '../text/assemble';
import { isOpener } from '../marks/marks';
import type { Piece } from '../text/pieces';
import { unitEnd } from '../text/units';

const holdsUnits = (piece: Piece): boolean => 'units' in piece;

function countBetween(source: string, start: number, end: number): number {
  let units = 0;
  for (let at = start; at < end; at = unitEnd(source, at)) units++;
  return units;
}

/** Makes sure that no piece runs across the offset. */
function cutAt(source: string, pieces: Piece[], offset: number): void {
  const at = pieces.findIndex(
    ({ kind, start, end }) => kind === 'text' && start < offset && offset < end,
  );
  if (at < 0) return;
  const part = (start: number, end: number): Piece => ({
    kind: 'text',
    start,
    end,
    units: countBetween(source, start, end),
  });
  pieces.splice(at, 1, part(pieces[at]!.start, offset), part(offset, pieces[at]!.end));
}

/** The first piece after the closing marks and notes of the gap at this offset. */
function afterGap(pieces: readonly Piece[], offset: number): number {
  let depth = 0;
  const at = pieces.findIndex((piece) => {
    if (piece.start < offset) return false;
    if (piece.kind === 'open' && (depth > 0 || '（(【'.includes(piece.text))) depth++;
    else if (depth > 0) depth -= Number(piece.kind === 'close');
    else
      return piece.kind === 'mark'
        ? isOpener(piece.mark)
        : piece.kind !== 'close' && piece.kind !== 'space';
    return false;
  });
  return at < 0 ? pieces.length : at;
}

function markNote(source: string, pieces: Piece[], from: number, to: number): void {
  cutAt(source, pieces, from);
  cutAt(source, pieces, to);
  const [first, last] = [afterGap(pieces, from), afterGap(pieces, to)];
  pieces.splice(last, 0, { kind: 'close', text: '）', start: to, end: to });
  pieces.splice(first, 0, { kind: 'open', text: '（', start: from, end: from });
}

/** Turns the brackets of the note that starts at this offset into text that is read through. */
function markInline(pieces: Piece[], offset: number): void {
  const opened: number[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (piece.kind === 'open') opened.push(at);
    const open = piece.kind === 'close' ? opened.pop() : undefined;
    if (open === undefined || pieces[open]!.start > offset || piece.start < offset) continue;
    for (const side of [open, at])
      pieces[side] = { ...(pieces[side] as Piece & { text: string }), kind: 'space' };
    return;
  }
}

export function divide(
  source: string,
  file: number,
  paragraphs: readonly Paragraph[],
  annotations: Iterable<Annotation>,
): readonly Paragraph[] {
  const own = [...annotations].filter(({ from }) => fileOf(from) === file);
  const result = paragraphs.map(({ kind, pieces }) => ({ kind, pieces: pieces as Piece[] }));
  // In this order, whatever order they were made in.
  const kinds: Division['kind'][] = ['join', 'inline', 'split', 'note', 'heading', 'paragraph'];
  for (const kind of kinds)
    for (const annotation of own.filter((candidate) => candidate.kind === kind)) {
      const offset = offsetOf(annotation.from);
      const reach = offset + (annotation.from % 2);
      const at = result.findIndex(
        ({ pieces }) => (pieces.at(-1)?.end ?? -1) >= reach && pieces.some(holdsUnits),
      );
      const paragraph = result[at];
      if (!paragraph) continue;
      paragraph.pieces = [...paragraph.pieces];
      if (kind === 'heading' || kind === 'paragraph') paragraph.kind = kind;
      else if (kind === 'inline') markInline(paragraph.pieces, offset);
      else if (kind === 'note') markNote(source, paragraph.pieces, offset, offsetOf(annotation.to));
      else if (kind === 'split') {
        cutAt(source, paragraph.pieces, offset);
        result.splice(at + 1, 0, {
          kind: paragraph.kind,
          pieces: paragraph.pieces.splice(afterGap(paragraph.pieces, offset)),
        });
      } else {
        const first = result.findLastIndex(
          ({ pieces }, index) => index < at && pieces.some(holdsUnits),
        );
        if (first < 0) continue;
        const joined = result.slice(first, at + 1).flatMap(({ pieces }) => pieces);
        result.splice(first, at + 1 - first, { kind: 'paragraph', pieces: joined });
      }
    }
  return result;
}
