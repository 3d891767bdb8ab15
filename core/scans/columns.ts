// Sets what was read in a tier as half-leaves of columns, with their indents, in the picture's pixels.
import { halvesOf } from './halves';
import { middleOfCell, type Cell } from './lines';
import type { Column, HalfLeaf, ScannedCharacter } from './page';
import { boxAround, type Box } from './picture';
import type { ReadColumn, ReadTier } from './read-tier';
import { median, sumOf } from './series';
import type { Sheet } from './sheet';
import { allIn, mapLines, type Stretch } from './stretches';
import { boxIn } from './view';

/** The row of the first cell's middle in a column that has no indent, and the height of a cell. */
function measureOf({ tier, grid }: ReadTier, columns: readonly ReadColumn[]) {
  const stretches = columns.flatMap((column) => column.stretches);
  const stepsIn = (lines: readonly Cell[][]): number[] =>
    lines.flatMap((line) =>
      line.slice(1).map((cell, nth) => middleOfCell(cell) - middleOfCell(line[nth]!)),
    );
  const steps = stepsIn(stretches.flatMap((stretch) => ('main' in stretch ? [stretch.main] : [])));
  const usual = steps.length >= 8 ? median(steps)! : grid.advance;
  const even = steps.filter((step) => Math.abs(step / usual - 1) < 0.3);
  const advance = even.length >= 8 ? sumOf(even) / even.length : usual;
  const firsts = stretches.map((stretch) => middleOfCell(allIn(stretch)[0]!));
  const inside = firsts.filter((first) => first > tier.from);
  const highest = Math.min(...(inside.length > 0 ? inside : firsts));
  const above = tier.head ? Math.max(Math.floor((highest - tier.from) / advance), 0) : 0;
  return { origin: highest - above * advance, advance };
}

function columnOf(
  sheet: Sheet,
  { tier }: ReadTier,
  { from, to, stretches }: ReadColumn,
  { origin, advance }: ReturnType<typeof measureOf>,
): Column {
  const inPicture = (box: Box): Box => {
    const { width, height } = sheet.picture;
    const [left, top, right, bottom] = boxIn(sheet.view, box).map((edge, nth) =>
      Math.min(Math.max(Math.round(edge), 0), nth % 2 ? height : width),
    );
    return [left!, top!, right!, bottom!];
  };
  const characterOf = ({ box, guesses: [best, ...alternatives] }: Cell): ScannedCharacter => ({
    ...best!,
    box: inPicture(box),
    alternatives,
  });
  const cellsBetween = (upper: Cell, lower: Cell): number =>
    Math.max(Math.floor((lower.box[1] - upper.box[3]) / advance + 0.1), 0);
  const parts = stretches.flatMap((stretch): Stretch<Cell[]>[] => {
    if (!('main' in stretch)) return [stretch];
    const runs: Cell[][] = [];
    stretch.main.forEach((cell, nth) => {
      if (nth === 0 || cellsBetween(stretch.main[nth - 1]!, cell) > 0) runs.push([]);
      runs.at(-1)!.push(cell);
    });
    return runs.map((main) => ({ main }));
  });
  const spaces = parts.map((part, nth) => {
    const cells = allIn(part);
    // A note's left line may be raised out of respect (抬頭), which is no change of indent.
    if (nth === 0) return Math.max(Math.round((middleOfCell(cells[0]!) - origin) / advance), 0);
    const top = cells.reduce((a, b) => (b.box[1] < a.box[1] ? b : a));
    return Math.min(...allIn(parts[nth - 1]!).map((cell) => cellsBetween(cell, top)));
  });
  const boxes = parts.flatMap(allIn).map(({ box }) => box);
  return {
    box: inPicture(boxAround([[from, tier.from, to, tier.to], ...boxes])),
    parts: parts.map((part) => mapLines(part, (line) => line.map(characterOf))),
    spaces,
  };
}

export function halvesIn(sheet: Sheet, read: ReadTier): HalfLeaf[] {
  const filled = read.columns.map((column) => ({
    ...column,
    cells: column.stretches.flatMap(allIn),
  }));
  return halvesOf(sheet, read.tier, read.grid, filled).map((half) => {
    const measure = measureOf(
      read,
      half.filter(({ aside }) => !aside).map(({ nth }) => filled[nth]!),
    );
    return {
      columns: half.map(({ nth, aside }) =>
        aside
          ? { ...columnOf(sheet, read, filled[nth]!, measureOf(read, [filled[nth]!])), aside }
          : columnOf(sheet, read, filled[nth]!, measure),
      ),
    };
  });
}

/** What stands above or below the tiers. */
export const marginsIn = (sheet: Sheet, read: ReadTier): Column[] =>
  read.columns
    .filter(({ stretches }) => stretches.length > 0)
    .map((column) => ({
      ...columnOf(sheet, read, column, measureOf(read, [column])),
      aside: 'margin',
    }));
