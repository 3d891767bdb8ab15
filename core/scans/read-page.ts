// From a picture to its columns of characters, by what the two networks see and nothing else.
//
// The detector's map shows where lines of text run. By it the page is straightened (sheet.ts), and cut
// into tiers (tiers.ts), columns (grid.ts), and stretches of large characters or of notes (stretches.ts).
// The ink, and not the map, gives each line its extent, so a character that the detector missed is still
// read (lines.ts). Last, the 版心 and the margins are told from the text (halves.ts).
import { halvesIn, marginsIn } from './columns';
import { inkOf } from './ink';
import { surenessOf, type Cell } from './lines';
import type { Networks } from './networks';
import type { PageTrouble, ScannedPage } from './page';
import type { Box, Picture } from './picture';
import { HALF, rowCounts, type Raster } from './raster';
import { cellsIn, readTier, type ReadTier } from './read-tier';
import { median, runsIn, sumOf, type Range } from './series';
import { settled } from './settling';
import { sheetsOf, type Sheet } from './sheet';
import { crossingsOf, mapText } from './text-map';
import { tiersOf } from './tiers';
import { stepOf } from './view';

/** Below so many pixels from one character to the next, the recogniser's errors multiply. */
const SMALLEST_CHARACTER = 18;
/** One more than the inner lines of a double frame. */
const TABLE_RULES = 3;

const isLegible = (cell: Cell): boolean => surenessOf(cell) > 0.5;

const inkIn = (ink: Raster, box: Box): number => sumOf(rowCounts(ink, box));

/** Whether the middle of the page has much ink, of which little was read. */
function isPicture(ink: Raster, read: readonly Box[]): boolean {
  const { width, height } = ink;
  const all = inkIn(ink, [0.15 * width, 0.15 * height, 0.85 * width, 0.85 * height]);
  return all > Math.max(3 * sumOf(read.map((box) => inkIn(ink, box))), 0.01 * width * height);
}

/** At how many places a typical column is ruled across, from the middle of one neighbour to the other's. */
function crossRulesIn({ ink }: Sheet, { tier, grid, columns }: ReadTier): number {
  const isInked = (x: number, y: number): boolean =>
    [-1, 0, 1].some((down) => ink.values[(y + down) * ink.width + x]! >= HALF);
  const rulesOf = ({ from, to }: Range): number => {
    const [left, right] = [Math.round(from - grid.pitch / 4), to + grid.pitch / 4];
    const isRuled = (y: number): boolean => {
      let spare = 0.1 * (right - left);
      for (let x = left; x < right && spare >= 0; x++) if (!isInked(x, y)) spare--;
      return spare >= 0;
    };
    return runsIn(tier, isRuled, grid.pitch / 3).length;
  };
  return median(columns.filter(({ stretches }) => stretches.length > 0).map(rulesOf)) ?? 0;
}

function troubleOf(sheet: Sheet, tiers: readonly ReadTier[]): PageTrouble | undefined {
  if (sumOf(tiers.map((tier) => crossRulesIn(sheet, tier))) >= TABLE_RULES) return 'table';
  const cells = cellsIn(tiers);
  const advance = median(tiers.map(({ grid }) => grid.advance)) ?? Infinity;
  if (cells.length > 0 && advance * stepOf(sheet.view) < SMALLEST_CHARACTER) return 'small';
  const sure = cells.filter(isLegible).map(({ box }) => box);
  return isPicture(sheet.writing, sure) ? 'picture' : undefined;
}

type Reading = Pick<ScannedPage, 'halves' | 'trouble'> & { readonly cells: readonly Cell[] };

async function readSheet(sheet: Sheet, networks: Networks): Promise<Reading> {
  const { tiers, margins, isTable } = tiersOf(sheet);
  const crossings = crossingsOf(sheet.map);
  const found: ReadTier[] = [];
  for (const tier of [...tiers, ...margins])
    found.push(await readTier(sheet, networks, tier, crossings));
  const read = await settled(sheet, networks, found);
  const body = read.slice(0, tiers.length);
  const halves = body.flatMap((tier) => halvesIn(sheet, tier));
  const aside = read.slice(tiers.length).flatMap((margin) => marginsIn(sheet, margin));
  if (aside.length > 0) halves.push({ columns: [...halves.pop()!.columns, ...aside] });
  return { halves, trouble: isTable ? 'table' : troubleOf(sheet, body), cells: cellsIn(body) };
}

const legibleIn = ({ cells }: Reading): number => cells.filter(isLegible).length;

export async function readPage(
  picture: Picture,
  number: number,
  networks: Networks,
): Promise<ScannedPage> {
  const ink = inkOf(picture);
  let best: Reading | undefined;
  for (const sheet of sheetsOf(await mapText(ink, networks), ink)) {
    const reading = await readSheet(sheet, networks);
    if (!best || legibleIn(reading) > 2 * legibleIn(best) + 2) best = reading;
    if (legibleIn(best) >= 0.5 * best.cells.length) break;
  }
  const { halves, trouble } = best ?? {
    halves: [],
    trouble: isPicture(ink, []) ? 'picture' : undefined,
  };
  return {
    number,
    width: picture.width,
    height: picture.height,
    halves,
    ...(trouble && { trouble }),
  };
}
