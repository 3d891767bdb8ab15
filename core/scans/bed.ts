// The dark bed of a scanner or camera lies around the leaf, and would pass for its frame.
import { FULL, type Raster } from './raster';

/** The picture is searched in so many squares along its longer side. A frame is thinner than one. */
const SQUARES = 80;
/** A black 版心 may fill some squares at the picture's edge, but fewer than this. */
const SMALLEST_BED = 40;
const DARK = 0.3 * FULL;

type Square = readonly [left: number, top: number];

function isDark({ width, height, values }: Raster, [left, top]: Square, side: number): boolean {
  for (let y = top; y < Math.min(top + side, height); y += 2)
    for (let x = left; x < Math.min(left + side, width); x += 2)
      if (values[y * width + x]! < DARK) return false;
  return true;
}

/** The squares of each large dark area that reaches the picture's edge. */
function bedOf(ink: Raster, side: number): Square[] {
  const { width, height } = ink;
  const seen = new Set<number>();
  const areaAt = (start: Square): Square[] => {
    const [area, pending]: [Square[], Square[]] = [[], [start]];
    for (let square = pending.pop(); square; square = pending.pop()) {
      const [x, y] = square;
      if (x < 0 || y < 0 || x >= width || y >= height || seen.has(y * width + x)) continue;
      seen.add(y * width + x);
      if (!isDark(ink, square, side)) continue;
      area.push(square);
      pending.push([x - side, y], [x + side, y], [x, y - side], [x, y + side]);
    }
    return area.length >= SMALLEST_BED ? area : [];
  };
  const areas: Square[][] = [];
  for (let y = 0; y < height; y += side)
    for (let x = 0; x < width; x += side)
      if (x === 0 || y === 0 || x + side >= width || y + side >= height) areas.push(areaAt([x, y]));
  return areas.flat();
}

/** Clears the bed, up to the edge of the paper. */
export function clearBed(ink: Raster): void {
  const { width, height, values } = ink;
  const side = Math.ceil(Math.max(width, height) / SQUARES);
  const squares = bedOf(ink, side);
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const clearFrom = (x: number, y: number, across: number, down: number): void => {
    for (let step = 0; step < 2 * side && isInside(x, y); step++, x += across, y += down) {
      const isPaper = values[y * width + x]! < DARK;
      values[y * width + x] = 0;
      if (isPaper) return;
    }
  };
  for (const [left, top] of squares)
    for (let y = top; y < Math.min(top + side, height); y++)
      values.fill(0, y * width + left, y * width + Math.min(left + side, width));
  for (const [left, top] of squares)
    for (let nth = 0; nth < side; nth++) {
      clearFrom(left - 1, top + nth, -1, 0);
      clearFrom(left + side, top + nth, 1, 0);
      clearFrom(left + nth, top - 1, 0, -1);
      clearFrom(left + nth, top + side, 0, 1);
    }
}
