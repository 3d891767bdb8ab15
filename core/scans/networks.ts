import type { Raster } from './raster';

/** Both sides of the detector's input are multiples of this. */
export const DETECTOR_STEP = 32;
export const LINE_HEIGHT = 48;
/** The recogniser gives a frame for so many pixels along a line. */
export const FRAME_WIDTH = 8;

/** The two networks that read a page. Each is given ink, and not a picture's own shades. */
export interface Networks {
  /** A map of the same size, which is full along the middle of each line of text. */
  detect(ink: Raster): Promise<Raster>;
  /** For each frame of a line that runs to the right, the chance of a blank, of each character, and of a space. */
  recognise(line: Raster): Promise<Float32Array>;
  readonly characters: readonly string[];
}
