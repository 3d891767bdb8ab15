// Turns a picture into its ink: how much darker each pixel is than the paper around it.
import { clearBed } from './bed';
import type { Picture } from './picture';
import { blankRaster, FULL, HALF, valueAt, type Raster } from './raster';
import { placeOfShare, quantile } from './series';

/** The paper's shade is taken in so many patches along the longer side. */
const PATCHES = 24;
/** Show-through and stains are fainter than this share of the ink. */
const FAINT = 0.2;

/** Of every third pixel in the middle of the picture, away from the scanner's bed. */
function middleShades({ width, height, channels, pixels }: Picture, channel: number): Uint32Array {
  const shades = new Uint32Array(FULL + 1);
  for (let y = height >> 2; y < 0.75 * height; y += 3)
    for (let x = width >> 2; x < 0.75 * width; x += 3)
      shades[pixels[(y * width + x) * channels + channel]!]!++;
  return shades;
}

const contrastOf = (shades: Uint32Array): number =>
  placeOfShare(shades, 0.5) - placeOfShare(shades, 0.02);

/** Red light hides seals and a reader's vermilion, and green light shows a book that is printed in red. */
function channelOf(picture: Picture): number {
  if (picture.channels === 1) return 0;
  const [red, green] = [0, 1].map((channel) => contrastOf(middleShades(picture, channel)));
  return red! > 0.6 * green! ? 0 : 1;
}

function greyOf(picture: Picture): Raster {
  const { width, height, channels, pixels } = picture;
  const channel = channelOf(picture);
  const shades = middleShades(picture, channel);
  const [dark, usual, light] = [0.03, 0.5, 0.97].map((share) => placeOfShare(shades, share));
  const isRubbing = usual! < HALF && light! - usual! > 2 * (usual! - dark!);
  const grey = blankRaster(width, height);
  for (let at = 0; at < grey.values.length; at++)
    grey.values[at] = pixels[at * channels + channel]! ^ (isRubbing ? FULL : 0);
  return grey;
}

/** A value for each patch, with a border of one patch all round. */
function paperOf({ width, height, values }: Raster, patch: number): Raster {
  const paper = blankRaster(Math.ceil(width / patch) + 2, Math.ceil(height / patch) + 2);
  paper.values.forEach((_, at) => {
    const start = (nth: number, size: number): number =>
      Math.max(Math.min((nth - 1) * patch, size - patch), 0);
    const [left, top] = [
      start(at % paper.width, width),
      start(Math.floor(at / paper.width), height),
    ];
    const shades = new Uint32Array(FULL + 1);
    for (let y = top; y < Math.min(top + patch, height); y += 2)
      for (let x = left; x < Math.min(left + patch, width); x += 2)
        shades[values[y * width + x]!]!++;
    paper.values[at] = placeOfShare(shades, 0.8);
  });
  // A patch that is all ink, or the scanner's bed, is no dark paper.
  const darkest = Math.max(0.5 * quantile(paper.values, 0.75)!, 1);
  paper.values.forEach((shade, at) => (paper.values[at] = Math.max(shade, darkest)));
  return paper;
}

export function inkOf(picture: Picture): Raster {
  const ink = greyOf(picture);
  const { width, height, values } = ink;
  const patch = Math.ceil(Math.max(width, height) / PATCHES);
  const paper = paperOf(ink, patch);
  for (let y = 0; y < height; y++)
    for (let left = 0; left < width; left += 8) {
      const scale = FULL / valueAt(paper, 1 + left / patch, 1 + y / patch);
      for (let at = y * width + left; at < y * width + Math.min(left + 8, width); at++)
        values[at] = Math.max(FULL - values[at]! * scale, 0);
    }
  clearBed(ink);
  return ink;
}

/** Makes ink as dark as `usual` full, and takes away what is far fainter. */
export function stretchInk({ values }: Raster, usual: number): void {
  const stretched = Uint8ClampedArray.from(
    { length: FULL + 1 },
    (_, value) => (FULL * (value / usual - FAINT)) / (1 - FAINT),
  );
  for (let at = 0; at < values.length; at++) values[at] = stretched[values[at]!]!;
}
