// By its ink alone, a large character such as 亂 may look like one row of a note, and a row of a note
// like one character. Where the reading is unsure or the width is odd, the recogniser tries the other.
import { middleOfCell, surenessOf, type Cell, type LineReader } from './lines';
import { SURE } from './frames';
import type { Guess } from './page';
import { boxAround, heightOf, widthOf, type Box } from './picture';
import { columnCounts } from './raster';
import type { ReadColumn, ReadTier } from './read-tier';
import { around, bestIn, median, placeOfShare } from './series';
import type { Sheet } from './sheet';
import { allIn, type KnownRows, type Stretch } from './stretches';

const UNSURE = 0.7;
const CONVINCING = 0.85;

function inked({ writing }: Sheet, box: Box): Box {
  const across = columnCounts(writing, box);
  return [placeOfShare(across, 0.01), box[1], placeOfShare(across, 0.99) + 1, box[3]];
}

const areLevel = (a: Cell, b: Cell): boolean =>
  a.box[3] > middleOfCell(b) && b.box[3] > middleOfCell(a);

export class Splitting {
  /** The usual width of a large character. */
  private readonly large: number;
  /** Between that and the usual width of a note's row. */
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
    this.large = large ?? 0.7 * grid.pitch;
    this.boundary = (this.large + (rows.length >= 4 ? usual(rows)! : 0.88 * grid.pitch)) / 2;
    this.advance = grid.advance;
  }

  /** Undefined unless the box reads as exactly one character. */
  private async readOne(box: Box): Promise<Guess | undefined> {
    const cells = await this.read(inked(this.sheet, box));
    return cells.length === 1 ? cells[0]!.guesses[0] : undefined;
  }

  /** Shown two characters side by side, the recogniser often names one of them, and is sure of it. */
  private async isLarge(box: Box, halves: readonly Cell[], needed: number): Promise<boolean> {
    const whole = await this.readOne(box);
    return (
      whole !== undefined &&
      whole.confidence > needed &&
      !halves.some(({ guesses }) => guesses[0]?.text === whole.text)
    );
  }

  private async asNote(cell: Cell, isBesideNote: boolean): Promise<KnownRows[]> {
    const box = inked(this.sheet, cell.box);
    if (widthOf(box) < this.large || (surenessOf(cell) > 0.99 && !isBesideNote)) return [];
    const across = columnCounts(this.sheet.writing, box);
    const gutter = bestIn(around((box[0] + box[2]) / 2, 0.12 * widthOf(box)), (x) => -across[x]!);
    if (across[gutter]! > 0.12 * heightOf(box)) return [];
    const halves: Guess[] = [];
    for (const [from, to] of [
      [box[0], gutter],
      [gutter + 1, box[2]],
    ] as const) {
      const half = await this.readOne([from, box[1], to, box[3]]);
      if (!half || half.confidence < UNSURE) return [];
      halves.push(half);
    }
    const namesHalf = halves.some(({ text }) => text === cell.guesses[0]?.text);
    // A rare character is unsure too, and may be made of two common ones.
    const isOdd = surenessOf(cell) < UNSURE && (isBesideNote || widthOf(box) >= this.boundary);
    return namesHalf || isOdd ? [{ from: box[1], to: box[3], isNote: true }] : [];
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
    const isLarge = await this.isLarge(box, isCut ? [] : cells, isUnsure ? CONVINCING : 0.98);
    return isLarge ? [{ from: box[1], to: box[3], isNote: false }] : [];
  }

  /** One large character between two notes, such as 疏, is taken for a row of one long note. */
  private async amidNote({ right, left }: { right: Cell[]; left: Cell[] }): Promise<KnownRows[]> {
    const cells = [...right, ...left];
    const [from, , to] = boxAround(cells.map(({ box }) => box));
    const found: KnownRows[] = [];
    for (const cell of cells.filter((one) => surenessOf(one) < UNSURE)) {
      const row = cells.filter((other) => areLevel(other, cell));
      const [, top, , bottom] = boxAround(row.map(({ box }) => box));
      if (row.every((other) => other === cell || surenessOf(other) > SURE) && row.length > 1)
        continue;
      if (await this.isLarge([from, top, to, bottom], row, CONVINCING))
        found.push({ from: top, to: bottom, isNote: false });
    }
    return found;
  }

  /** The rows of a column that are of the other kind than they were taken for. */
  async mistakesIn(column: ReadColumn): Promise<KnownRows[]> {
    const stretches = column.stretches.filter((stretch) => allIn(stretch).length > 0);
    const found: KnownRows[] = [];
    for (const [nth, stretch] of stretches.entries())
      if ('main' in stretch)
        for (const cell of stretch.main) {
          const isBesideNote =
            (nth > 0 && cell === stretch.main[0]) ||
            (nth + 1 < stretches.length && cell === stretch.main.at(-1));
          found.push(...(await this.asNote(cell, isBesideNote)));
        }
      else {
        const note = [stretch.right, stretch.left];
        found.push(...(await this.amidNote(stretch)));
        found.push(...(await this.asLarge(note, 0, stretches[nth - 1])));
        found.push(...(await this.asLarge(note, -1, stretches[nth + 1])));
      }
    return found;
  }
}
