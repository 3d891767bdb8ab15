// Finds where the parts of a commentary begin in any book: at ○, and at a subcommentary's formula.
import type { Paragraph } from '../text/assemble';
import { textOf, unitByUnit, type Piece } from '../text/pieces';
import { inLayers } from './layers';

/** Before ○, unless it is a zero or stands for lost characters. */
const CIRCLE =
  /(?<=[^○〇(（【\s])(?<![一二三四五六七八九](?=○[一二三四五六七八九○年]))○(?=[^○)）】])/gu;
const SUBCOMMENTARY = /(?<=[^○(（【\s])[疏䟽](?=(正[義义]|[釋释])曰)/gu;

function pausedAt(source: string, pieces: readonly Piece[]): readonly Piece[] {
  const whole = pieces.map((piece) => textOf(source, piece)).join('');
  const starts = new Set(
    [CIRCLE, SUBCOMMENTARY].flatMap((one) => Array.from(whole.matchAll(one), ({ index }) => index)),
  );
  if (starts.size === 0) return pieces;
  let at = 0;
  return unitByUnit(source, pieces).flatMap((piece): Piece | Piece[] => {
    const begins = 'units' in piece && starts.has(at);
    at += textOf(source, piece).length;
    const { start } = piece;
    return begins ? [{ kind: 'pause', pause: 'part', start, end: start }, piece] : piece;
  });
}

export const withParts = (source: string, paragraphs: readonly Paragraph[]): Paragraph[] =>
  inLayers(source, paragraphs).map((paragraph) => ({
    ...paragraph,
    pieces: pausedAt(source, paragraph.pieces),
  }));
