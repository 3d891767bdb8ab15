// Decides which cells hold a character, and gives each its final guesses.
import { HAN } from './frames';
import { secondLook, surenessOf, type Cell } from './lines';
import type { Networks } from './networks';
import { DROPPED } from './page';
import { widthOf } from './picture';
import { rowCounts } from './raster';
import { cellsIn, type ReadTier } from './read-tier';
import { median, sumOf } from './series';
import type { Sheet } from './sheet';
import { allIn, mapLines } from './stretches';

/** How sure a cell must be to stay, if the detector saw nothing there, or it has the look of a speck. */
const LEAST_SURE = { offMap: 0.6, slight: 0.3 };
/** Below this, no guess is worth printing, and □ stands for the character. */
const UNREAD_BELOW = 0.02;

/** A woodblock's specks and circles are read as marks too, but only a typeset book has commas throughout. */
function isTypeset(cells: readonly Cell[]): boolean {
  const commas = cells.filter((cell) => cell.guesses[0]?.text === '，' && surenessOf(cell) > 0.6);
  return commas.length >= Math.max(0.03 * cells.length, 2);
}

const isMark = ({ guesses: [best] }: Cell): boolean => best !== undefined && !HAN.test(best.text);

export async function settled(
  sheet: Sheet,
  networks: Networks,
  tiers: readonly ReadTier[],
): Promise<ReadTier[]> {
  const cells = cellsIn(tiers);
  const marks = new Set(isTypeset(cells) ? cells.filter(isMark) : []);
  const looked = await secondLook(
    sheet,
    networks,
    cells.filter((cell) => !marks.has(cell)),
  );
  const inkOf = ({ box }: Cell) => {
    const rows = rowCounts(sheet.writing, box);
    return { amount: sumOf(rows) / widthOf(box), height: rows.filter(Boolean).length };
  };
  const inks = cells.map(inkOf);
  const usual = {
    amount: median(inks.map(({ amount }) => amount))!,
    height: median(inks.map(({ height }) => height))!,
  };
  const leastFor = (cell: Cell): number => {
    if (sumOf(rowCounts(sheet.map, cell.box)) === 0) return LEAST_SURE.offMap;
    const { amount, height } = inkOf(cell);
    return isMark(cell) || amount < 0.35 * usual.amount || height < 0.5 * usual.height
      ? LEAST_SURE.slight
      : 0;
  };
  const final = (cell: Cell): Cell[] => {
    if (marks.has(cell)) return [cell];
    const guesses = (looked.get(cell) ?? cell.guesses).filter(({ text }) => HAN.test(text));
    const sureness = surenessOf({ ...cell, guesses });
    if (sureness < leastFor(cell)) return [];
    return [
      {
        ...cell,
        guesses: sureness < UNREAD_BELOW ? [{ text: DROPPED, confidence: 0 }, ...guesses] : guesses,
      },
    ];
  };
  return tiers.map((read) => ({
    ...read,
    columns: read.columns.map((column) => ({
      ...column,
      stretches: column.stretches
        .map((stretch) => mapLines(stretch, (line) => line.flatMap(final)))
        .filter((stretch) => allIn(stretch).length > 0),
    })),
  }));
}
