// Where one edition stands in another that is much longer.
import type { Hunk } from '../text/align';
import { piecesOf, type Keyed } from './pieces';
import type { Strand } from './strand';

/** A piece, by how much of each main text comes before its ends, and by their positions. */
export interface Piece {
  readonly main: Hunk;
  readonly all: Hunk;
  /** The shorter text, if the piece ends in its note, where it may break off at any word. */
  readonly endsInNoteOf?: Strand;
}

export const wholeOf = (a: Strand, b: Strand): Piece => ({
  main: { aFrom: 0, aTo: a.main.length, bFrom: 0, bTo: b.main.length },
  all: { aFrom: 0, aTo: a.keys.length, bFrom: 0, bTo: b.keys.length },
});

/**
 * As `piecesOf`, by the main text alone, since either edition may lack the other's notes. The note
 * on a piece's last character belongs to it if the shorter text has one there.
 */
export function piecesByMainText(
  a: Strand,
  b: Strand,
  fold: (key: number) => number = (key) => key,
): Piece[] | undefined {
  const keyed = ({ main, keys, passages }: Strand): Keyed => ({
    keys: main.map((at) => fold(keys[at]!)),
    passages: new Uint32Array(main).map((at) => passages[at]!),
  });
  return piecesOf(keyed(a), keyed(b))?.map((main) => {
    const [short, end] = a.main.length <= b.main.length ? [a, main.aTo] : [b, main.bTo];
    const endsInNote = short.inNote(short.main[end - 1]! + 1);
    const startOf = (text: Strand, from: number): number => (from > 0 ? text.main[from]! : 0);
    const endOf = (text: Strand, to: number): number =>
      endsInNote ? (text.main[to] ?? text.keys.length) : text.main[to - 1]! + 1;
    const [aFrom, bFrom] = [startOf(a, main.aFrom), startOf(b, main.bFrom)];
    const all = { aFrom, aTo: endOf(a, main.aTo), bFrom, bTo: endOf(b, main.bTo) };
    return { main, all, ...(endsInNote && { endsInNoteOf: short }) };
  });
}
