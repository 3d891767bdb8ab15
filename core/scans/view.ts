// A view shows a raster scaled, turned or straightened, without changing it.
import { boxAround, heightOf, widthOf, type Box } from './picture';
import { blankRaster, valueAt, type Raster } from './raster';

export type Point = readonly [x: number, y: number];

/** Where a point of the view lies in the raster. An upright line of the view is straight there too. */
export type View = (x: number, y: number) => Point;

export const AS_IT_IS: View = (x, y) => [x, y];

export const scaled =
  (view: View, factor: number): View =>
  (x, y) =>
    view(x * factor, y * factor);

export function boxIn(view: View, [left, top, right, bottom]: Box): Box {
  const corners = [view(left, top), view(right, top), view(left, bottom), view(right, bottom)];
  return boxAround(corners.map(([x, y]) => [x, y, x, y]));
}

/** How many of the raster's pixels one of the view's spans. */
export function stepOf(view: View): number {
  const [[x0, y0], [x1, y1]] = [view(0, 0), view(0, 1)];
  return Math.hypot(x1 - x0, y1 - y0);
}

/** Draws a box of the view at the given size. Where that shrinks it, each pixel is a mean of several. */
export function render(
  raster: Raster,
  view: View,
  box: Box,
  width: number,
  height: number,
): Raster {
  const drawn = blankRaster(width, height);
  const tapsFor = (span: number): number => Math.ceil((stepOf(view) * span) / 1.6);
  const [across, down] = [tapsFor(widthOf(box) / width), tapsFor(heightOf(box) / height)];
  const rows = height * down;
  const sums = new Float32Array(height);
  for (let column = 0; column < width; column++) {
    sums.fill(0);
    for (let tap = 0; tap < across; tap++) {
      const x = box[0] + ((column + (tap + 0.5) / across) * widthOf(box)) / width;
      const [[x0, y0], [x1, y1]] = [view(x, box[1]), view(x, box[3])];
      for (let row = 0; row < rows; row++) {
        const share = (row + 0.5) / rows;
        sums[(row / down) | 0]! += valueAt(raster, x0 + share * (x1 - x0), y0 + share * (y1 - y0));
      }
    }
    for (let y = 0; y < height; y++)
      drawn.values[y * width + column] = sums[y]! / (across * down) + 0.5;
  }
  return drawn;
}
