// How large a page's picture is, whatever file it comes from. `docs/reference/` states the limits.
import { Refusal } from '../../core/messages/refusal';
import type { Picture } from '../../core/scans/picture';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** An A3 sheet at 600 dpi has 70. */
const MOST_MEGAPIXELS = 100;
/** Stored boxes are in a picture's pixels, so a change to this would move them all. */
export const LONGEST_SIDE = 4000;

export function refuseIfTooManyPixels(name: string, { width, height }: Size): void {
  if (width * height > MOST_MEGAPIXELS * 1e6)
    throw new Refusal(
      '{0}: the image is {1} × {2} pixels, and the limit is {3} megapixels',
      name,
      width,
      height,
      MOST_MEGAPIXELS,
    );
}

/** The size in whole pixels, reduced if it is longer than `LONGEST_SIDE`. */
export function fitted({ width, height }: Size): Size {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  return { width: scaled(width), height: scaled(height) };
}

/** Copies pixels of `step` bytes, each starting with red, green and blue. It is grey if none has colour. */
export function pictureOf({ width, height }: Size, bytes: Uint8Array, step: number): Picture {
  let isGrey = true;
  for (let at = 0; isGrey && at < bytes.length; at += step)
    isGrey = bytes[at] === bytes[at + 1] && bytes[at] === bytes[at + 2];
  const channels = isGrey ? 1 : 3;
  const pixels = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; to < pixels.length; from += step)
    for (let channel = 0; channel < channels; channel++) pixels[to++] = bytes[from + channel]!;
  return { width, height, channels, pixels };
}
