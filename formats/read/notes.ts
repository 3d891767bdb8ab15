// Notes that a source does not bracket: those told only by their small type, and footnotes.
import { countUnits, NOTE_BRACKETS, textOf, type Piece } from '../../core/text/pieces';
import { hasHan } from '../../core/text/units';
import { trimmed } from './lines';

/** Some pieces as a note. Brackets that they have already serve. */
function asNote(all: readonly Piece[]): Piece[] {
  const pieces = trimmed(all);
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (
    !first ||
    !last ||
    (first.kind === 'open' && last.kind === 'close' && NOTE_BRACKETS.includes(first.text))
  )
    return pieces;
  return [
    { kind: 'open', text: '（', start: first.start, end: first.start },
    ...pieces,
    { kind: 'close', text: '）', start: last.end, end: last.end },
  ];
}

/** Pieces in one size of type, in any unit. */
export interface SizedRun {
  readonly pieces: Piece[];
  readonly size: number;
}

/** Type of up to this share of the main text's size is a note even where it comes just once in a line. */
const PLAINLY_SMALLER = 0.85;

/** The pieces of a line, with what is set smaller than its first words as notes. */
export function withSmallTypeAsNotes(source: string, runs: readonly SizedRun[]): Piece[] {
  const isChinese = ({ pieces }: SizedRun): boolean =>
    pieces.some((piece) => 'units' in piece && hasHan(textOf(source, piece)));
  const main = runs.find(isChinese)?.size ?? 0;
  const isSmall = (size: number): boolean => size < main;
  const groups: SizedRun[] = [];
  for (const run of runs) {
    // Marks and figures are often in another font, whose size says nothing.
    const last = groups.at(-1);
    const size = isChinese(run)
      ? Math.min(run.size, main)
      : isSmall(run.size) && last
        ? last.size
        : main;
    if (last && isSmall(last.size) === isSmall(size))
      for (const piece of run.pieces) last.pieces.push(piece);
    else groups.push({ pieces: [...run.pieces], size });
  }
  const small = groups.filter(({ size, pieces }) => isSmall(size) && countUnits(pieces) > 1);
  const hasInitial = groups.length === 2 && countUnits(groups[0]!.pieces) === 1;
  // One character in another size is more often pasted from elsewhere than a note.
  const isNote = ({ size, pieces }: SizedRun): boolean =>
    isSmall(size) &&
    !hasInitial &&
    (small.length > 1 || (size <= PLAINLY_SMALLER * main && countUnits(pieces) > 1)) &&
    !(countUnits(pieces) === 1 && pieces.some((piece) => textOf(source, piece) === '臣'));
  return groups.flatMap((group) => (isNote(group) ? asNote(group.pieces) : group.pieces));
}

/** Where a footnote is called for, until it is put there. */
export type Call = Piece & { readonly kind: 'prefix'; readonly calls: string };

export const callAt = (offset: number, calls: string): Call => ({
  kind: 'prefix',
  calls,
  start: offset,
  end: offset,
});

/** Puts each footnote at its first call. `take` gives a footnote's pieces once, and nothing after that. */
export const withFootnotes = (
  pieces: readonly Piece[],
  take: (key: string) => readonly Piece[],
): Piece[] =>
  pieces.flatMap((piece) =>
    'calls' in piece ? asNote(withFootnotes(take((piece as Call).calls), take)) : piece,
  );
