// Finds where the parts of a commentary begin: at ○, and at the labels of a 注疏 edition.
import type { Paragraph } from '../text/assemble';
import { textOf, unitByUnit, type Piece } from '../text/pieces';

const LABELS = /(音[義义]|[疏䟽疎])[(（【]|[(（【○][注註疏][^)）】]{0,14}(正[義义]|[釋释])曰/g;
/** A book that has this many labels before notes is a 注疏 edition. */
const FEWEST_LABELS = 3;

/** Before ○, unless it is a zero or stands for lost characters. */
const CIRCLE =
  /(?<=[^○〇(（【\s])(?<![一二三四五六七八九](?=○[一二三四五六七八九○年]))○(?=[^○)）】])/gu;
const LABEL =
  /(?<=[^○(（【\s])(?:(?:音[義义]|[疏䟽])(?=[(（【])|(?<![及同此彼見见之故杜鄭郑何舊旧集]|[下上]文?(?=注同))[注註](?![同云(（【]))/gu;

/** Within a note, and in any book. */
const SUBCOMMENTARY = /(?<=[^○(（【\s])[疏䟽](?=(正[義义]|[釋释])曰)/gu;
const SOUNDS = /(?<=[^○(（【\s])音[義义](?![同並并與与云曰])/gu;

function pausedAt(source: string, pieces: readonly Piece[], labelled: boolean): readonly Piece[] {
  const whole = pieces.map((piece) => textOf(source, piece)).join('');
  const found = (...patterns: RegExp[]): Set<number> =>
    new Set(patterns.flatMap((one) => Array.from(whole.matchAll(one), ({ index }) => index)));
  const anywhere = labelled ? found(CIRCLE, SUBCOMMENTARY, SOUNDS) : found(CIRCLE, SUBCOMMENTARY);
  const labels = labelled ? found(LABEL) : found();
  if (anywhere.size + labels.size === 0) return pieces;
  let [at, depth] = [0, 0];
  return unitByUnit(source, pieces).flatMap((piece): Piece | Piece[] => {
    if (piece.kind === 'open') depth++;
    if (piece.kind === 'close') depth = Math.max(depth - 1, 0);
    // Within a note the same words are the commentator's own.
    const begins = 'units' in piece && (anywhere.has(at) || (depth === 0 && labels.has(at)));
    at += textOf(source, piece).length;
    const { start } = piece;
    return begins ? [{ kind: 'pause', pause: 'part', start, end: start }, piece] : piece;
  });
}

export function withParts(source: string, paragraphs: readonly Paragraph[]): Paragraph[] {
  const labels = paragraphs.reduce((sum, { pieces }) => {
    const text = pieces.map((piece) => textOf(source, piece)).join('');
    return sum + (text.match(LABELS)?.length ?? 0);
  }, 0);
  const labelled = labels >= Math.max(FEWEST_LABELS, paragraphs.length / 50);
  return paragraphs.map((paragraph) => ({
    ...paragraph,
    pieces: pausedAt(source, paragraph.pieces, labelled && paragraph.kind !== 'heading'),
  }));
}
