// Lays a returned document over what was printed. With its tracked changes rejected it should read as
// printed, so whatever still differs was changed without tracking.
import { hunksOf } from '../text/align';
import type { Place } from '../text/book';
import type { Look, Piece, Printed, WordDocument, Signature } from './printed';

/** One code point that was printed, or added, or both added and deleted again. */
export interface Cell {
  readonly text: string;
  /** Absent unless it was printed. */
  readonly piece?: Piece;
  /** Which of the piece's parts it is in, and whether it is not the first code point there. */
  readonly part: number;
  readonly continues: boolean;
  /** Its place among the returned letters or, if it is not among them, the next one's. */
  readonly at: number;
  readonly look?: Look;
  readonly added?: Signature;
  readonly deleted?: Signature;
}

type PrintedCell = Pick<Cell, 'text' | 'piece' | 'part' | 'continues'>;

/** The gap before a printed cell. */
export const placeOfCell = ({ piece, part }: Cell): Place => ({
  passage: piece!.passage,
  gap: piece!.gap + part,
});

function printedCells(pieces: readonly Piece[]): PrintedCell[] {
  const cells: PrintedCell[] = [];
  for (const piece of pieces)
    piece.parts.forEach((words, part) =>
      [...words].forEach((text, nth) => cells.push({ text, piece, part, continues: nth > 0 })),
    );
  return cells;
}

const codesOf = (all: readonly { readonly text: string }[]): Int32Array =>
  Int32Array.from(all, ({ text }) => text.codePointAt(0)!);

export function cellsOf({ pieces }: Printed, { letters, saver }: WordDocument): Cell[] {
  const printed = printedCells(pieces);
  const [a, b] = [codesOf(printed), codesOf(letters.filter(({ look }) => !look.inserted))];
  const cells: Cell[] = [];
  let [inA, inB, at] = [0, 0, 0];

  const passPrinted = (look: Look | undefined, deleted: Signature | undefined): void => {
    const { text, piece, part, continues } = printed[inA++]!;
    cells.push({ text, piece, part, continues, at, look, deleted });
  };
  const passAdded = (added: Signature): void => {
    const { text, look } = letters[at]!;
    // What someone typed and then deleted was never proposed.
    if (look.deleted?.name !== added.name)
      cells.push({ text, part: 0, continues: false, at, look, added, deleted: look.deleted });
    at++;
  };
  const passTracked = (): void => {
    while (letters[at]?.look.inserted) passAdded(letters[at]!.look.inserted!);
  };
  const agreeUpTo = (bTo: number): void => {
    for (; inB < bTo; inB++, at++) {
      passTracked();
      passPrinted(letters[at]!.look, letters[at]!.look.deleted);
    }
  };

  for (const { aTo, bFrom, bTo } of hunksOf({ a, b, same: (one, other) => a[one] === b[other] })) {
    agreeUpTo(bFrom);
    while (inA < aTo) passPrinted(undefined, saver);
    for (; inB < bTo; inB++) {
      passTracked();
      passAdded(saver);
    }
  }
  agreeUpTo(b.length);
  passTracked();
  return cells;
}
