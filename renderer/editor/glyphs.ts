// Whether any font in use can draw a character. No browser says so, and so the character is drawn
// on a canvas, and compared with the empty box that stands for a code point that is in no font.
import { SvelteSet } from 'svelte/reactivity';
import { isRare } from '../../core/text/rare';
import { app } from '../shell/app.svelte';

const SIZE = 24;
/** Unicode will never assign it. */
const NO_CHARACTER = '\u{10ffff}';

let canvas: OffscreenCanvasRenderingContext2D | undefined;

function pixelsOf(text: string, font: string): Uint32Array {
  canvas ??= new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true })!;
  Object.assign(canvas, { font, textBaseline: 'middle' });
  canvas.clearRect(0, 0, SIZE, SIZE);
  canvas.fillText(text, 0, SIZE / 2);
  return new Uint32Array(canvas.getImageData(0, 0, SIZE, SIZE).data.buffer);
}

/** The text's fonts and the scholar's `chosen` one. The first in a list is the one whose box is drawn. */
function fontWith(chosen: string): string {
  const style = getComputedStyle(document.documentElement);
  const lists = ['--serif', '--rare'].map((name) => style.getPropertyValue(name));
  return `${SIZE}px ${["'Stand-in'", ...(chosen ? [JSON.stringify(chosen)] : []), ...lists, 'serif'].join()}`;
}

async function drawsNoGlyph(unit: string, font: string): Promise<boolean> {
  const character = String.fromCodePoint(unit.codePointAt(0)!);
  // The bundled fonts come in parts. Until a part is loaded, its characters draw as nothing.
  await document.fonts.load(font, ` ${character}`).catch(() => undefined);
  const [drawn, box] = [pixelsOf(character, font), pixelsOf(NO_CHARACTER, font)];
  return drawn.every((pixel, at) => pixel === box[at]) || !drawn.some(Boolean);
}

const keyOf = (unit: string): string => `${unit} ${app.preferences.font}`;
const answers = new Map<string, Promise<boolean>>();
/** It changes only when a character is found wanting, so only then is the text drawn again. */
const lacking = new SvelteSet<string>();

async function tried(unit: string): Promise<boolean> {
  const key = keyOf(unit);
  if (!answers.has(key)) answers.set(key, drawsNoGlyph(unit, fontWith(app.preferences.font)));
  const lacks = await answers.get(key)!;
  if (lacks) lacking.add(key);
  return lacks;
}

/** Whether no font has a rare unit. Each character is tried once. */
export const lacksGlyph = async (unit: string): Promise<boolean> => isRare(unit) && tried(unit);

/** False until it is known, and reactive. */
function isKnownToLack(unit: string): boolean {
  if (!answers.has(keyOf(unit))) void tried(unit);
  return lacking.has(keyOf(unit));
}

/** Every installed Chinese font has it, and the bundled ones do not. */
const NOT_BUNDLED = '勔';

/** For text that is being drawn. A common character is tried only where no Chinese font is installed. */
export const isUndrawable = (unit: string): boolean =>
  (isRare(unit) || (unit.length === 1 && unit > '\x7f' && isKnownToLack(NOT_BUNDLED))) &&
  isKnownToLack(unit);
