// Draws woodblock pages, in the window's own typeface.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as magick from '@imagemagick/magick-wasm';
import { decompress } from 'wawoff2';
import { ROOT } from './files';

const FONT = join(ROOT, 'node_modules', '@fontsource-variable', 'noto-serif-tc');
const SUBSETS = Object.entries(JSON.parse(readFileSync(join(FONT, 'unicode.json'), 'utf8')));
const GLYPH = 96;
/** In place of a column's text: a 版心 with its fishtail, or the half of one that a half-leaf shows. */
export const FOLD = 'fold';

let started;
const fonts = new Set();
const glyphs = new Map();

const start = () =>
  (started ??= magick.initializeImageMagick(readFileSync(join(ROOT, 'dist', 'magick.wasm'))));

async function fontFor(character) {
  const code = character.codePointAt(0);
  const [subset] = SUBSETS.find(([, ranges]) =>
    ranges.split(',').some((range) => {
      const [first, last = first] = range.slice(2).split('-');
      return parseInt(first, 16) <= code && code <= parseInt(last, 16);
    }),
  );
  const name = `noto-serif-tc-${subset.slice(1, -1)}-wght-normal.woff2`;
  if (!fonts.has(name))
    magick.Magick.addFont(name, await decompress(readFileSync(join(FONT, 'files', name))));
  fonts.add(name);
  return name;
}

async function glyphOf(character) {
  if (glyphs.has(character)) return glyphs.get(character);
  await start();
  const { Black, White } = magick.MagickColors;
  const image = magick.MagickImage.create(White, GLYPH, GLYPH);
  const pen = new magick.Drawables().font(await fontFor(character)).fontPointSize(GLYPH - 4);
  pen
    .strokeColor(Black)
    .strokeWidth(2.5)
    .text(2, 0.86 * GLYPH, character)
    .draw(image);
  glyphs.set(
    character,
    image.getPixels((all) => all.toByteArray(0, 0, GLYPH, GLYPH, 'R')),
  );
  image.dispose();
  return glyphs.get(character);
}

/**
 * Where everything on a page goes, before it is skewed. Each of `tiers` is a list of columns from the right,
 * written as mandoku writes them. `lines` are the runs of characters, and `bars` the rules and fishtails.
 */
function planOf({
  columns,
  tiers = [columns],
  size = 40,
  pitch = 1.5 * size,
  ruled = true,
  framed = ruled,
  above = '',
  rows,
}) {
  const cellsIn = (column) => [...column.replace(/\/.*?\)|\(/g, '')].length;
  const tall = size * (0.3 + (rows ?? Math.max(12, ...tiers.flat().map(cellsIn))));
  const [lines, bars] = [[], []];
  const line = (text, x, y, width, advance = size) =>
    lines.push(
      [...text].map((character, nth) => ({
        character,
        x,
        y: y + (nth + 0.5) * advance,
        width,
        height: 0.92 * advance,
      })),
    );
  const [left, right] = [2 * pitch, (2 + tiers[0].length) * pitch];
  const isCut = (column) => column === FOLD;
  const shown = [
    isCut(tiers[0].at(-1)) ? left + 0.45 * pitch : 0,
    isCut(tiers[0][0]) ? right - 0.45 * pitch : right + left,
  ];
  if (above) line(above, right - 2.5 * pitch, 0.4 * size, 0.6 * size, 0.6 * size);
  tiers.forEach((tier, nth) => {
    const top = 3.5 * size + nth * (tall + 1.5 * size);
    if (framed)
      bars.push(
        [left - 6, top - 6, right + 6, top],
        [left - 6, top + tall, right + 6, top + tall + 6],
        [left - 6, top, left, top + tall],
        [right, top, right + 6, top + tall],
      );
    tier.forEach((column, at) => {
      const x = right - (at + 0.5) * pitch;
      if (ruled) bars.push([x - pitch / 2 - 1, top, x - pitch / 2 + 1, top + tall]);
      if (column === FOLD) {
        line('論語', x, top + 0.2 * size, 0.8 * size, 0.8 * size);
        bars.push([
          x - pitch / 2,
          top + 0.27 * tall,
          x + pitch / 2,
          top + 0.27 * tall + 0.5 * pitch,
        ]);
        line('卷一', x, top + 0.45 * tall, 0.6 * size, 0.6 * size);
        return line('三', x, top + 0.8 * tall, 0.6 * size, 0.6 * size);
      }
      let y = top + 0.15 * size;
      for (const [part, first, second] of column.matchAll(
        /\((.*?)\/(.*?)\)|\u3000|[^(\u3000]+/gu,
      )) {
        if (first) line(first, x + 0.24 * pitch, y, 0.44 * pitch);
        if (second) line(second, x - 0.24 * pitch, y, 0.44 * pitch);
        if (!first && part.trim()) line(part, x, y, size);
        y += size * [...(first ?? part)].length;
      }
    });
  });
  return { lines, bars, shown, height: Math.round(4 * size + tiers.length * (tall + 1.5 * size)) };
}

/**
 * A grey picture of a page. `skew` is in degrees. Besides its pixels it has `lines`: for each run of
 * characters, where the middle of each came to lie, and how wide it is.
 */
export async function drawPage({ skew = 0, ...layout }) {
  const { lines, bars, shown, height } = planOf(layout);
  const width = Math.round(shown[1] - shown[0]);
  const [sin, cos] = [Math.sin((skew * Math.PI) / 180), Math.cos((skew * Math.PI) / 180)];
  const placed = (x, y) => {
    const [across, down] = [x - shown[0] - width / 2, y - height / 2];
    return { x: width / 2 + across * cos - down * sin, y: height / 2 + across * sin + down * cos };
  };
  const pixels = new Uint8Array(width * height).fill(255);
  const paint = ([left, top, right, bottom], shadeAt) => {
    for (let y = top; y < bottom; y += 0.5)
      for (let x = Math.max(left, shown[0]); x < Math.min(right, shown[1]); x += 0.5) {
        const point = placed(x, y);
        const at = Math.floor(point.y) * width + Math.floor(point.x);
        const shade = shadeAt((x - left) / (right - left), (y - top) / (bottom - top));
        if (point.x >= 0 && point.x < width)
          pixels[at] = Math.max(pixels[at] - (255 - shade) / 4, 0);
      }
  };
  for (const bar of bars) paint(bar, () => 0);
  for (const { character, x, y, width: across, height: down } of lines.flat()) {
    const glyph = await glyphOf(character);
    const box = [x - across / 2, y - down / 2, x + across / 2, y + down / 2];
    paint(box, (u, v) => glyph[Math.floor(v * GLYPH) * GLYPH + Math.floor(u * GLYPH)]);
  }
  const drawn = lines.map((line) => line.map((cell) => ({ ...cell, ...placed(cell.x, cell.y) })));
  return { width, height, channels: 1, pixels, lines: drawn };
}

async function encoded({ width, height, channels, pixels }, format) {
  await start();
  const header = Buffer.from(`P${channels === 1 ? 5 : 6} ${width} ${height} 255\n`);
  return magick.ImageMagick.read(Buffer.concat([header, pixels]), (image) =>
    image.write(format, (bytes) => Buffer.from(bytes)),
  );
}

export const pngOf = (picture) => encoded(picture, magick.MagickFormat.Png);

/** As `pdfOfJpegs` takes it. */
export const jpegOf = async (picture) => ({
  ...picture,
  bytes: await encoded(picture, magick.MagickFormat.Jpeg),
});
