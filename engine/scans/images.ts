// Decodes and encodes images with ImageMagick. It runs as WebAssembly, so it is the same on every
// system, and a hostile file can reach nothing outside it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type * as Magick from '@imagemagick/magick-wasm';
import { verbatim } from '../../core/messages/phrase';
import { messageOf, Refusal } from '../../core/messages/refusal';
import type { Picture } from '../../core/scans/picture';
import type { ImageKind } from '../../formats/scans/kinds';
import { fitted, pictureOf, refuseIfTooManyPixels, type Size } from '../../formats/scans/pixels';
import { putPageFirst } from '../../formats/scans/tiff';
import { readBytes } from '../files';
import { UNPACKED_ROOT } from '../paths';

let loading: Promise<typeof Magick> | undefined;

const loadMagick = (): Promise<typeof Magick> =>
  (loading ??= import('@imagemagick/magick-wasm').then(async (magick) => {
    await magick.initializeImageMagick(await readFile(join(UNPACKED_ROOT, 'dist', 'magick.wasm')));
    return magick;
  }));

/** The decoders fill in what is missing and only warn. Their other warnings are about metadata. */
const LOST_PIXELS = /premature|bad (huffman|code word)|not enough (image )?data|unexpected end/i;
const JPEG_QUALITY = 85;

/** A fax's pixels are about twice as tall as they are wide. */
function withSquarePixels({ width, height, density }: Magick.IMagickImage): Size {
  const tallness = density.x / density.y;
  if (tallness > 1.05 && tallness < 4.5) return { width, height: height * tallness };
  if (tallness < 0.95 && tallness > 1 / 4.5) return { width: width / tallness, height };
  return { width, height };
}

function finish(magick: typeof Magick, image: Magick.IMagickImage, size: Size): Picture {
  if (size.width !== image.width || size.height !== image.height) {
    const exactly = new magick.MagickGeometry(size.width, size.height);
    exactly.ignoreAspectRatio = true;
    image.resize(exactly, magick.FilterType.Triangle);
  }
  image.autoOrient();
  if (image.colorSpace !== magick.ColorSpace.Gray) image.colorSpace = magick.ColorSpace.sRGB;
  if (image.hasAlpha) {
    image.backgroundColor = magick.MagickColors.White;
    image.alpha(magick.AlphaAction.Remove);
  }
  const { width, height } = image;
  const pixels = image.getPixels((all) => all.toByteArray(0, 0, width, height, 'RGB'))!;
  return pictureOf({ width, height }, pixels, 3);
}

/** `name` is what a refusal calls the image. */
export async function readImage(
  path: string,
  kind: ImageKind,
  index: number,
  name: string,
): Promise<Picture> {
  const [magick, bytes] = await Promise.all([loadMagick(), readBytes(path)]);
  if (kind === 'TIFF' ? !putPageFirst(bytes, index) : index > 0)
    throw new Refusal('{0}: the page is missing or damaged', name);
  const settings = new magick.MagickReadSettings({
    format: kind,
    frameIndex: 0,
    frameCount: 1,
  });
  const image = magick.MagickImage.create();
  let loss: Error | undefined;
  try {
    image.ping(bytes, settings);
    refuseIfTooManyPixels(name, image);
    const size = fitted(withSquarePixels(image));
    // A JPEG can be decoded straight to a smaller size, in less time and memory.
    if (size.width < image.width && size.height < image.height)
      settings.setDefine('jpeg:size', `${size.width}x${size.height}`);
    image.onWarning = ({ error }) => {
      loss ??= [error, ...error.relatedErrors].find(({ message }) => LOST_PIXELS.test(message));
    };
    image.read(bytes, settings);
    if (loss) throw loss;
    return finish(magick, image, size);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = verbatim(messageOf(error).replace(/\.? *[`@].*/s, ''));
    throw new Refusal('{0}: the image is damaged or cut short ({1})', name, cause);
  } finally {
    image.dispose();
  }
}

export async function jpegOf({ width, height, channels, pixels }: Picture): Promise<Uint8Array> {
  const { ImageMagick, MagickFormat } = await loadMagick();
  const header = Buffer.from(`${channels === 1 ? 'P5' : 'P6'} ${width} ${height} 255\n`);
  return ImageMagick.read(Buffer.concat([header, pixels]), MagickFormat.Pnm, (image) => {
    image.quality = JPEG_QUALITY;
    return image.write(MagickFormat.Jpeg, (bytes) => bytes.slice());
  });
}
