// Turns the recogniser's frames into characters. It marks each character in a frame or two near its
// middle, and gives a blank in the others.
import type { Guess } from './page';
import { sumOf } from './series';

export const HAN = /^[\p{Ideographic}○]$/u;
/** What a typeset book has besides. None of these is markup in a transcript. */
const TYPESET = /^[，。、；：？！「」『』“”‘’《》〈〉（）〔〕【】·…—0-9A-Za-z]$/;

/** The recogniser is sure of a character at this confidence. */
export const SURE = 0.95;

/** So many guesses are kept for the language to choose from. */
const GUESSES = 12;
const FAINTEST = 1e-4;
/** A frame holds a character if a blank is less likely than this. */
const BLANK_BELOW = 0.7;

export interface Glyph {
  /** Where it is, in frames from the start of the line. */
  readonly frame: number;
  /** Likeliest first, and never empty. What their confidences lack of 1 is the chance that all are wrong. */
  readonly guesses: readonly Guess[];
}

/** The likeliest of several readings of one character, each with its weight. */
export function pooled(readings: readonly (readonly [readonly Guess[], number])[]): Guess[] {
  const total = readings.reduce((sum, [, weight]) => sum + weight, 0);
  const chances = new Map<string, number>();
  for (const [guesses, weight] of readings)
    for (const { text, confidence } of guesses)
      chances.set(text, (chances.get(text) ?? 0) + (confidence * weight) / total);
  return [...chances]
    .map(([text, confidence]) => ({ text, confidence }))
    .sort((a, b) => b.confidence - a.confidence)
    .slice(0, GUESSES);
}

export function glyphsIn(frames: Float32Array, characters: readonly string[]): Glyph[] {
  const classes = characters.length + 2;
  const presence = (frame: number): number =>
    1 - frames[frame * classes]! - frames[(frame + 1) * classes - 1]!;
  const guessesAt = (frame: number): Guess[] => {
    const guesses: Guess[] = [];
    for (let nth = 0; nth < characters.length; nth++) {
      const confidence = frames[frame * classes + 1 + nth]!;
      if (confidence > FAINTEST) guesses.push({ text: characters[nth]!, confidence });
    }
    return guesses.filter(({ text }) => HAN.test(text) || TYPESET.test(text));
  };
  const marks: { frame: number; guesses: Guess[] }[][] = [];
  for (let frame = 0; frame < frames.length / classes; frame++) {
    const guesses = presence(frame) > 1 - BLANK_BELOW ? pooled([[guessesAt(frame), 1]]) : [];
    if (guesses.length === 0) continue;
    const last = marks.at(-1)?.at(-1);
    const goesOn = last?.frame === frame - 1 && last.guesses[0]!.text === guesses[0]!.text;
    if (goesOn) marks.at(-1)!.push({ frame, guesses });
    else marks.push([{ frame, guesses }]);
  }
  return marks.map((own) => {
    const weights = own.map(({ frame }) => presence(frame) ** 4);
    const middle = sumOf(own.map(({ frame }, nth) => (frame + 0.5) * weights[nth]!));
    const guesses = pooled(own.map((mark, nth) => [mark.guesses, weights[nth]!]));
    return { frame: middle / sumOf(weights), guesses };
  });
}

/** Characters that are fewer than `closest` frames apart are rival readings of one, or its parts. Neither is then sure. */
export function joined(glyphs: readonly Glyph[], closest: number): Glyph[] {
  const isWord = ({ guesses }: Glyph): boolean => HAN.test(guesses[0]!.text);
  const kept: Glyph[] = [];
  for (const glyph of glyphs) {
    const last = kept.at(-1);
    // In a typeset book a stop may follow its character closely.
    if (!last || glyph.frame - last.frame >= closest || !isWord(last) || !isWord(glyph))
      kept.push(glyph);
    else
      kept[kept.length - 1] = {
        frame: (last.frame + glyph.frame) / 2,
        guesses: pooled([
          [last.guesses, 1],
          [glyph.guesses, 1],
          [[], 1],
        ]),
      };
  }
  return kept;
}
