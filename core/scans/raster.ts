import type { Box } from './picture';

/** One byte for each pixel, in rows from the top. 0 is nothing, and `FULL` is the most. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly values: Uint8Array;
}

export const FULL = 255;
export const HALF = 128;

export const blankRaster = (width: number, height: number): Raster => ({
  width,
  height,
  values: new Uint8Array(width * height),
});

/** Pixel centres lie at halves, and all is 0 beyond the edges. */
export function valueAt({ width, height, values }: Raster, x: number, y: number): number {
  const left = Math.floor(x - 0.5);
  const top = Math.floor(y - 0.5);
  if (left < 0 || top < 0 || left + 1 >= width || top + 1 >= height) return 0;
  const across = x - 0.5 - left;
  const down = y - 0.5 - top;
  const at = top * width + left;
  const upper = values[at]! + across * (values[at + 1]! - values[at]!);
  const lower = values[at + width]! + across * (values[at + width + 1]! - values[at + width]!);
  return upper + down * (lower - upper);
}

function clipped({ width, height }: Raster, box: Box): Box {
  const within = (value: number, most: number): number =>
    Math.min(Math.max(Math.round(value), 0), most);
  return [
    within(box[0], width),
    within(box[1], height),
    within(box[2], width),
    within(box[3], height),
  ];
}

/** For each row of the raster, how many of its pixels in the box are at least half full. */
export function rowCounts(raster: Raster, box: Box): Float32Array {
  const [left, top, right, bottom] = clipped(raster, box);
  const counts = new Float32Array(raster.height);
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) counts[y]! += raster.values[y * raster.width + x]! >> 7;
  return counts;
}

/** The same for each column of pixels. */
export function columnCounts(raster: Raster, box: Box): Float32Array {
  const [left, top, right, bottom] = clipped(raster, box);
  const counts = new Float32Array(raster.width);
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) counts[x]! += raster.values[y * raster.width + x]! >> 7;
  return counts;
}

export const wholeOf = ({ width, height }: Raster): Box => [0, 0, width, height];

/** Rows become columns. */
export function transposed({ width, height, values }: Raster): Raster {
  const turned = blankRaster(height, width);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) turned.values[x * height + y] = values[y * width + x]!;
  return turned;
}

/** Copies all of `piece` that fits into `target`, with its top left corner at a pixel. */
export function paste(target: Raster, piece: Raster, left: number, top: number): void {
  const [from, to] = [Math.max(-left, 0), Math.min(piece.width, target.width - left)];
  for (let y = Math.max(-top, 0); y < Math.min(piece.height, target.height - top); y++)
    target.values.set(
      piece.values.subarray(y * piece.width + from, y * piece.width + to),
      (top + y) * target.width + left + from,
    );
}

/** The box's edges are whole numbers. */
export function cropped(raster: Raster, [left, top, right, bottom]: Box): Raster {
  const piece = blankRaster(right - left, bottom - top);
  paste(piece, raster, -left, -top);
  return piece;
}
