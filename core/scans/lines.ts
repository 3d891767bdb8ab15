// Reads one line of a sheet, and gives each character its cell.
import { glyphsIn, HAN, joined, pooled, SURE, type Glyph } from './frames';
import { FRAME_WIDTH, LINE_HEIGHT, type Networks } from './networks';
import type { Guess } from './page';
import { heightOf, widthOf, type Box } from './picture';
import { blankRaster, paste, rowCounts, type Raster } from './raster';
import { around, bestIn, median, runsIn, sumOf } from './series';
import type { Sheet } from './sheet';
import { twinsOf } from './twins';
import { render, type View } from './view';

/** A character's place on the sheet, with what it may be, likeliest first. */
export interface Cell {
  readonly box: Box;
  readonly guesses: readonly Guess[];
}

export type LineReader = (line: Box) => Promise<Cell[]>;

export const middleOfCell = ({ box }: Cell): number => (box[1] + box[3]) / 2;
export const surenessOf = ({ guesses }: Cell): number => guesses[0]?.confidence ?? 0;

/** The share of the recogniser's height that the writing takes, and the blank at each end of a line. */
const FILL = 0.85;
const LEAD = 12;
/** A line is stretched or squeezed until its characters follow one another at so many pixels. */
const ADVANCE = { least: 40, most: 48 };
/** In advances: characters that are closer than this are one, and a wider space than that may hide another. */
const [CLOSEST, WIDEST] = [0.5, 1.65];

/** A quarter turn anticlockwise, which makes a column run to the right. */
const lyingDown =
  (view: View): View =>
  (x, y) =>
    view(-y, x);

/** A line is never narrower than its characters could be, though it hold only 卜. */
function widened(box: Box, least: number): Box {
  const more = Math.max(least - widthOf(box), 0) / 2;
  return [box[0] - more, box[1], box[2] + more, box[3]];
}

function inRow(pieces: readonly Raster[], gap: number): Raster {
  const length = sumOf(pieces.map(({ width }) => width + gap)) - gap + 2 * LEAD;
  const row = blankRaster(FRAME_WIDTH * Math.ceil(length / FRAME_WIDTH), LINE_HEIGHT);
  let left = LEAD;
  for (const piece of pieces) {
    paste(row, piece, left, Math.round((LINE_HEIGHT - piece.height) / 2));
    left += piece.width + gap;
  }
  return row;
}

/** Cuts between the characters, where there is least ink near the middle of each two. */
function cellsAt(sheet: Sheet, line: Box, middles: readonly number[], advance: number): Box[] {
  const ink = rowCounts(sheet.writing, line);
  const cuts = middles.slice(1).map((next, nth) => {
    const between = (middles[nth]! + next) / 2;
    const reach = Math.max(0.3 * (next - middles[nth]!), 1);
    const costOf = (y: number): number => (ink[y] ?? 0) + (3 * Math.abs(y - between)) / reach;
    return bestIn(around(between, reach), (y) => -costOf(y)) + 0.5;
  });
  return middles.map((middle, nth): Box => {
    const from = Math.max(cuts[nth - 1] ?? line[1], middle - 0.75 * advance);
    const to = Math.min(cuts[nth] ?? line[3], middle + 0.75 * advance);
    const inked = runsIn({ from, to }, (y) => ink[y]! > 0, Infinity)[0] ?? { from, to };
    // 一 has a cell as tall as the others.
    const more = Math.max(0.75 * advance - (inked.to - inked.from), 0) / 2;
    return [line[0], inked.from - more, line[2], inked.to + more];
  });
}

/** The middles of the cells that have writing, though the recogniser marked nothing there. */
function holesIn(sheet: Sheet, line: Box, middles: readonly number[], advance: number): number[] {
  const ink = rowCounts(sheet.writing, line);
  const edges = [line[1] - 0.55 * advance, ...middles, line[3] + 0.55 * advance];
  return edges.slice(1).flatMap((next, nth) => {
    const room = next - edges[nth]!;
    const missing = Math.max(Math.floor(room / advance - WIDEST + 1), 0);
    return Array.from(
      { length: missing },
      (_, at) => next - ((missing - at) * room) / (missing + 1),
    ).filter(
      (y) => sumOf(ink, y - 0.3 * advance, y + 0.3 * advance) > 0.025 * advance * widthOf(line),
    );
  });
}

/** A cell that the recogniser passed over has no guesses yet. */
export async function readLine(
  sheet: Sheet,
  networks: Networks,
  written: Box,
  usualAdvance: number,
): Promise<Cell[]> {
  const line = widened(written, 0.55 * usualAdvance);
  const height = Math.round(FILL * LINE_HEIGHT);
  const scale = Math.min(
    Math.max(height / widthOf(line), ADVANCE.least / usualAdvance),
    ADVANCE.most / usualAdvance,
  );
  const length = Math.ceil((heightOf(line) + 2) * scale);
  const box = [line[1] - 1, -line[2] - 1, line[1] - 1 + length / scale, -line[0] + 1] as const;
  const drawn = render(sheet.picture, lyingDown(sheet.view), box, length, height + 2);
  const frames = await networks.recognise(inRow([drawn], 0));
  const marked = glyphsIn(frames, networks.characters);
  const middleOf = ({ frame }: Glyph): number => box[0] + (frame * FRAME_WIDTH - LEAD) / scale;
  const steps = marked.slice(1).map((glyph, nth) => middleOf(glyph) - middleOf(marked[nth]!));
  const advance = steps.length >= 4 ? median(steps)! : usualAdvance;
  const found = joined(marked, (CLOSEST * advance * scale) / FRAME_WIDTH);
  const holes = holesIn(sheet, line, found.map(middleOf), advance);
  const places = [
    ...found.map((glyph) => ({ middle: middleOf(glyph), guesses: glyph.guesses })),
    ...holes.map((middle) => ({ middle, guesses: [] })),
  ].sort((a, b) => a.middle - b.middle);
  const middles = places.map(({ middle }) => middle);
  return cellsAt(sheet, line, middles, advance).map((cell, nth) => ({
    box: cell,
    guesses: places[nth]!.guesses,
  }));
}

/** So many cells are set in one row for a second look. */
const ROW = 12;
const UPRIGHT = { side: 38, gap: 8 };

/**
 * Reads the unsure cells again, upright and out of their lines. The recogniser errs differently that
 * way, so the two readings together are more often right, and where they differ the doubt shows.
 */
export async function secondLook(
  sheet: Sheet,
  networks: Networks,
  cells: readonly Cell[],
): Promise<Map<Cell, readonly Guess[]>> {
  const unsure = cells.filter(
    (cell) => surenessOf(cell) < SURE || twinsOf(cell.guesses).length > 0,
  );
  const { side, gap } = UPRIGHT;
  const upright = ({ box }: Cell): Raster =>
    sheet.turned
      ? render(sheet.picture, lyingDown(sheet.view), [box[1], -box[2], box[3], -box[0]], side, side)
      : render(
          sheet.picture,
          sheet.view,
          [box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1],
          side,
          side,
        );
  const looked = new Map<Cell, readonly Guess[]>();
  for (let first = 0; first < unsure.length; first += ROW) {
    const row = unsure.slice(first, first + ROW);
    const frames = await networks.recognise(inRow(row.map(upright), gap));
    const found = joined(glyphsIn(frames, networks.characters), side / 2 / FRAME_WIDTH);
    row.forEach((cell, nth) => {
      const middle = (LEAD + nth * (side + gap) + side / 2) / FRAME_WIDTH;
      const again = found.find(({ frame }) => Math.abs(frame - middle) < side / 2 / FRAME_WIDTH);
      const guesses = again?.guesses.filter(({ text }) => HAN.test(text)) ?? [];
      const readings = [
        [cell.guesses, cell.guesses.length > 0 ? 1 : 0.25],
        [guesses, 1],
      ] as const;
      looked.set(cell, pooled(readings));
    });
  }
  return looked;
}
