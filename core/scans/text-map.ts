// The detector's map of a page, on which each line of text is a strip, narrower than its characters.
import { DETECTOR_STEP, type Networks } from './networks';
import { blankRaster, cropped, HALF, paste, transposed, wholeOf, type Raster } from './raster';
import { lengthOf, middleOf, placeOfShare, quantile, runsIn, type Range } from './series';
import { AS_IT_IS, render } from './view';

/** A page is first seen in so many pixels, which is enough for a half-leaf. */
const FIRST_PIXELS = 600_000;
/** Lines that are closer than `least` pixels run together, and the page is seen again with them `good` apart. */
const SPACING = { least: 19, good: 26 };
/** A note's characters may stand closer side by side than one below another, and the detector then reads across. */
export const SQUEEZE = 0.78;
const MOST_PIXELS = 5_000_000;
/** The detector's memory grows with its input, so a large one goes in tiles. */
const TILE = { side: 640, overlap: 64 };

/** For each row, where it crosses a strip. */
export const crossingsOf = ({ width, height, values }: Raster): Range[][] =>
  Array.from({ length: height }, (_, y) =>
    runsIn({ from: 0, to: width }, (x) => values[y * width + x]! >= HALF),
  );

/** The distances between neighbouring strips, row by row. */
export const spacingsOf = (crossings: readonly (readonly Range[])[]): number[] =>
  crossings.flatMap((row) => row.slice(1).map((run, nth) => middleOf(run) - middleOf(row[nth]!)));

/** How wide the strip is that a typical pixel of the map lies in. */
export function thicknessOf(map: Raster): number {
  const pixels = new Float64Array(map.width + 1);
  for (const run of crossingsOf(map).flat()) pixels[lengthOf(run)]! += lengthOf(run);
  return placeOfShare(pixels, 0.5);
}

/** Whether the lines run across the page, as a modern book's do. */
export const runsAcross = (map: Raster): boolean =>
  thicknessOf(map) > 2 * thicknessOf(transposed(map));

function tilesAlong(length: number): Range[] {
  const count = Math.max(Math.ceil((length - 2 * TILE.overlap) / TILE.side), 1);
  const edge = (nth: number): number => Math.round((nth * length) / count);
  return Array.from({ length: count }, (_, nth) => ({ from: edge(nth), to: edge(nth + 1) }));
}

function withOverlap({ from, to }: Range, length: number): Range {
  const start = Math.max(from - TILE.overlap, 0);
  const size = Math.min(to + TILE.overlap, length) - start;
  return { from: start, to: start + DETECTOR_STEP * Math.ceil(size / DETECTOR_STEP) };
}

export interface TextMap {
  readonly map: Raster;
  /** The ink, at the map's size. */
  readonly ink: Raster;
  /** How many of the picture's pixels one of the map's spans. */
  readonly step: number;
}

async function detectInTiles(ink: Raster, networks: Networks): Promise<Raster> {
  const map = blankRaster(ink.width, ink.height);
  for (const rows of tilesAlong(ink.height))
    for (const columns of tilesAlong(ink.width)) {
      const [x, y] = [withOverlap(columns, ink.width), withOverlap(rows, ink.height)];
      const found = await networks.detect(cropped(ink, [x.from, y.from, x.to, y.to]));
      const [left, top] = [columns.from - x.from, rows.from - y.from];
      const kept = cropped(found, [left, top, left + lengthOf(columns), top + lengthOf(rows)]);
      paste(map, kept, columns.from, rows.from);
    }
  return map;
}

async function mapAt(whole: Raster, step: number, networks: Networks): Promise<TextMap> {
  const [width, height] = [Math.ceil(whole.width / step), Math.ceil(whole.height / step)];
  const ink = render(whole, AS_IT_IS, [0, 0, width * step, height * step], width, height);
  const squeezed = render(ink, AS_IT_IS, wholeOf(ink), width, Math.ceil(SQUEEZE * height));
  const found = await detectInTiles(squeezed, networks);
  return { map: render(found, AS_IT_IS, wholeOf(found), width, height), ink, step };
}

export async function mapText(ink: Raster, networks: Networks): Promise<TextMap> {
  const stepFor = (pixels: number): number => Math.sqrt((ink.width * ink.height) / pixels);
  // A cutting of a few characters is not blown up to the size of a page.
  const first = await mapAt(ink, Math.max(stepFor(FIRST_PIXELS), 0.5), networks);
  const upright = runsAcross(first.map) ? transposed(first.map) : first.map;
  const spacing = quantile(spacingsOf(crossingsOf(upright)), 0.25) ?? Infinity;
  if (spacing >= SPACING.least) return first;
  const step = Math.max((first.step * spacing) / SPACING.good, stepFor(MOST_PIXELS), 0.5);
  return step < first.step ? mapAt(ink, step, networks) : first;
}
