// Reads each line of each column of a tier.
import { gridOf, type Grid } from './grid';
import { middleOfCell, readLine, surenessOf, type Cell, type LineReader } from './lines';
import type { Networks } from './networks';
import type { Box } from './picture';
import type { Range } from './series';
import type { Sheet } from './sheet';
import { Splitting } from './splitting';
import { allIn, mapLines, rowsOf, stretchesOf, type KnownRows, type Stretch } from './stretches';
import type { Tier } from './tiers';

export interface ReadColumn extends Range {
  readonly stretches: readonly Stretch<Cell[]>[];
}

export interface ReadTier {
  readonly tier: Tier;
  readonly grid: Grid;
  readonly columns: readonly ReadColumn[];
}

export const cellsIn = (tiers: readonly ReadTier[]): Cell[] =>
  tiers.flatMap(({ columns }) => columns.flatMap(({ stretches }) => stretches.flatMap(allIn)));

async function readStretches(stretches: readonly Stretch<Box[]>[], read: LineReader) {
  const cells = new Map<Box, Cell[]>();
  for (const line of stretches.flatMap(allIn)) cells.set(line, await read(line));
  return stretches.map((stretch) =>
    mapLines(stretch, (lines) => lines.flatMap((line) => cells.get(line)!)),
  );
}

/** The inner line of a double frame is read as 一, which would stand in the middle of its cell. */
function isFrame(cell: Cell, tier: Tier, rows: Range, advance: number): boolean {
  const near = (surenessOf(cell) > 0.9 ? 0.3 : 0.45) * advance;
  const isAtHead = tier.head !== undefined && middleOfCell(cell) < rows.from + near;
  const isAtFoot = tier.foot !== undefined && middleOfCell(cell) > rows.to - near;
  return /^[一—]?$/.test(cell.guesses[0]?.text ?? '') && (isAtHead || isAtFoot);
}

/** `crossings` are those of the whole sheet. */
export async function readTier(
  sheet: Sheet,
  networks: Networks,
  tier: Tier,
  crossings: readonly Range[][],
): Promise<ReadTier> {
  const grid = gridOf(sheet, tier, crossings.slice(tier.from, tier.to));
  const lines = new Map<string, Promise<Cell[]>>();
  const read: LineReader = (line) => {
    const key = line.join();
    if (!lines.has(key)) lines.set(key, readLine(sheet, networks, line, grid.advance));
    return lines.get(key)!;
  };
  const readColumn = async (
    { from, to }: Range,
    known: readonly KnownRows[] = [],
  ): Promise<ReadColumn> => {
    const rows = rowsOf(sheet, tier, { from, to });
    const stretches = await readStretches(
      stretchesOf(sheet, crossings, grid, { from, to }, rows, known),
      read,
    );
    const isText = (cell: Cell): boolean => !isFrame(cell, tier, rows, grid.advance);
    return {
      from,
      to,
      stretches: stretches.map((one) => mapLines(one, (line) => line.filter(isText))),
    };
  };
  const columns: ReadColumn[] = [];
  for (const column of grid.columns) columns.push(await readColumn(column));
  const splitting = new Splitting(sheet, { tier, grid, columns }, read);
  for (const [nth, column] of columns.entries()) {
    const known = await splitting.mistakesIn(column);
    if (known.length > 0) columns[nth] = await readColumn(column, known);
  }
  return { tier, grid, columns };
}
