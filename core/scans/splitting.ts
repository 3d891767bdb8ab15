// By its ink alone, a large character such as 亂 may look like one row of a note, and a row of a note
// like one character. Where the reading is unsure or the width is odd, the recogniser tries the other.
import { middleOfCell, surenessOf, type Cell, type LineReader } from './lines';
import { boxAround, heightOf, widthOf, type Box } from './picture';
import { columnCounts } from './raster';
import type { ReadColumn, ReadTier } from './read-tier';
import { around, bestIn, median, placeOfShare } from './series';
import type { Sheet } from './sheet';
import type { KnownRows, Stretch } from './stretches';

const UNSURE = 0.7;
const CONVINCING = 0.85;

function inked({ writing }: Sheet, box: Box): Box {
  const across = columnCounts(writing, box);
  return [placeOfShare(across, 0.01), box[1], placeOfShare(across, 0.99) + 1, box[3]];
}

const areLevel = (a: Cell, b: Cell): boolean =>
  a.box[3] > middleOfCell(b) && b.box[3] > middleOfCell(a);

export class Splitting {
  /** Between the usual width of a large character and that of a note's row. */
  private readonly boundary: number;
  private readonly advance: number;

  constructor(
    private readonly sheet: Sheet,
    { grid, columns }: ReadTier,
    private readonly read: LineReader,
  ) {
    const stretches = columns.flatMap((column) => column.stretches);
    const usual = (boxes: readonly Box[]) => median(boxes.map((box) => widthOf(inked(sheet, box))));
    const large = usual(
      stretches.flatMap((one) => ('main' in one ? one.main.map(({ box }) => box) : [])),
    );
    const rows = stretches.flatMap((one) =>
      'main' in one
        ? []
        : one.left.flatMap((left, nth) =>
            one.right[nth] ? [boxAround([left.box, one.right[nth].box])] : [],
          ),
    );
    this.boundary =
      ((large ?? 0.7 * grid.pitch) + (rows.length >= 4 ? usual(rows)! : 0.88 * grid.pitch)) / 2;
    this.advance = grid.advance;
  }

  private async surenessOfOne(box: Box): Promise<number> {
    const cells = await this.read(inked(this.sheet, box));
    return cells.length === 1 ? surenessOf(cells[0]!) : 0;
  }

  private async asNote(cell: Cell): Promise<KnownRows[]> {
    const box = inked(this.sheet, cell.box);
    if (widthOf(box) < this.boundary) return [];
    const across = columnCounts(this.sheet.writing, box);
    const gutter = bestIn(around((box[0] + box[2]) / 2, 0.12 * widthOf(box)), (x) => -across[x]!);
    if (across[gutter]! > 0.05 * heightOf(box)) return [];
    const needed = Math.max(CONVINCING, surenessOf(cell));
    const isNote =
      surenessOf(cell) < 0.95 &&
      (await this.surenessOfOne([box[0], box[1], gutter, box[3]])) > needed &&
      (await this.surenessOfOne([gutter + 1, box[1], box[2], box[3]])) > needed;
    return isNote ? [{ from: box[1], to: box[3], isNote }] : [];
  }

  /** `end` is 0 for a note's first row, and -1 for its last. `beside` is the stretch on that side. */
  private async asLarge(
    note: readonly Cell[][],
    end: number,
    beside?: Stretch<Cell[]>,
  ): Promise<KnownRows[]> {
    const ends = note.flatMap((line) => line.at(end) ?? []).sort((a, b) => a.box[1] - b.box[1]);
    const cells = ends.filter((cell) => areLevel(cell, ends.at(end)!));
    if (cells.length === 0) return [];
    const next = beside && 'main' in beside ? beside.main.at(-1 - end) : undefined;
    const own = boxAround(cells.map(({ box }) => box));
    const joined = next && boxAround([own, next.box]);
    const isCut = joined !== undefined && heightOf(joined) < 1.6 * this.advance;
    const isUnsure = cells.some((cell) => surenessOf(cell) < UNSURE);
    const isNarrow = cells.length === 2 && widthOf(inked(this.sheet, own)) < this.boundary;
    if (isCut ? !isUnsure : cells.length < 2 || !(isUnsure || isNarrow)) return [];
    const box = isCut ? joined : own;
    const isLarge = (await this.surenessOfOne(box)) > (isUnsure ? CONVINCING : 0.98);
    return isLarge ? [{ from: box[1], to: box[3], isNote: false }] : [];
  }

  /** The rows of a column that are of the other kind than they were taken for. */
  async mistakesIn({ stretches }: ReadColumn): Promise<KnownRows[]> {
    const found: KnownRows[] = [];
    for (const [nth, stretch] of stretches.entries())
      if ('main' in stretch)
        for (const cell of stretch.main) found.push(...(await this.asNote(cell)));
      else {
        const note = [stretch.right, stretch.left];
        found.push(...(await this.asLarge(note, 0, stretches[nth - 1])));
        found.push(...(await this.asLarge(note, -1, stretches[nth + 1])));
      }
    return found;
  }
}
