// Text that the scholar types, with or without marks.
import type { Mark } from './marks';
import { scan, textOf } from './pieces';
import { unitsOf } from './units';

/** The units of some typed words, and the marks at each of their gaps. */
export function wordsOf(typed: string): { units: string[]; marks: Mark[][] } {
  const units: string[] = [];
  const marks: Mark[][] = [[]];
  for (const piece of scan(typed, { start: 0, end: typed.length }))
    if (piece.kind === 'mark') marks.at(-1)!.push(piece.mark);
    else
      for (const unit of unitsOf(textOf(typed, piece))) {
        units.push(unit);
        marks.push([]);
      }
  return { units, marks };
}

export const withoutMarks = (typed: string): string => wordsOf(typed).units.join('');
