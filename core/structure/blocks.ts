// Tells headings, bylines and verse by the wording of a block and of its neighbours.
import { CONTEXT, hashOf, oddsOf, weigh } from './weights';

/** The code points of a block's Han characters. */
export type Wording = readonly number[];

const HAN = /[\p{sc=Han}□]/u;

export function wordingOf(text: string): Wording {
  const wording: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at)!;
    // Every character of a book comes here, and most are in the main block.
    if ((code >= 0x4e00 && code <= 0x9fff) || HAN.test(String.fromCodePoint(code)))
      wording.push(code);
    if (code > 0xffff) at++;
  }
  return wording;
}

/** Nothing longer is a heading, and so much of a longer block tells verse from prose. */
export const LONGEST_HEADING = 64;

const sizeClass = (size: number): number => (size < 12 ? size : Math.round(4 * Math.log2(size)));

export function headingFeatures(text: Wording): number[] {
  const last = text.length - 1;
  const size = sizeClass(text.length);
  const features = [
    hashOf(0),
    hashOf(1, size),
    hashOf(2, text[0]),
    hashOf(3, text[0], text[1]),
    hashOf(4, text[last]),
    hashOf(5, text[last], text[last - 1]),
    hashOf(6, text[last], text[last - 1], text[last - 2]),
    hashOf(7, text[last - 1]),
    hashOf(8, text[last], size >> 2),
    hashOf(9, text[0], size >> 2),
    hashOf(10, text[0], text[last]),
  ];
  text.forEach((code, at) => features.push(hashOf(11, code), hashOf(12, code, text[at + 1])));
  return features;
}

export function verseFeatures(text: Wording): number[] {
  const size = text.length;
  const features = [hashOf(0), hashOf(1, Math.min(size, 120)), hashOf(2, text[size - 1])];
  for (const metre of [4, 5, 7, 10, 14]) features.push(hashOf(3, metre, Number(size % metre > 0)));
  for (const code of text.slice(0, LONGEST_HEADING)) features.push(hashOf(4, code));
  return features;
}

/** Log odds. */
export interface Odds {
  /** Of a heading or a byline. */
  readonly heading: number;
  readonly verse: number;
}

export const NEVER = -12;
const REACH = [0, -1, 1, -2, 2, -3, 3];
const NEARBY = 8;
const squashed = (odds: number): number => Math.tanh(odds / 5);

/** What the context network reads of the block at `at`, given each block's odds alone. */
export function contextOf(texts: readonly Wording[], alone: readonly Odds[], at: number): number[] {
  const own = texts[at]!;
  const inputs: number[] = [];
  for (const offset of REACH) {
    const [text, odds] = [texts[at + offset], alone[at + offset]];
    if (!text || !odds) inputs.push(0, 0, 0, 0, 0, 0, 0, 0);
    else
      inputs.push(
        1,
        squashed(odds.heading),
        squashed(odds.verse),
        Math.log(Math.min(text.length, 300) + 1) / 2 - 1.5,
        Number(text.length === own.length),
        Number(text.length % 5 === 0 || text.length % 7 === 0),
        Number(text.at(-1) === own.at(-1)),
        Number(text[0] === own[0]),
      );
  }
  let [count, headings, verses, short, alike, likeHeadings] = [0, 0, 0, 0, 0, 0];
  for (let other = Math.max(at - NEARBY, 0); other <= at + NEARBY && texts[other]; other++) {
    if (other === at) continue;
    const text = texts[other]!;
    count++;
    headings += squashed(alone[other]!.heading);
    verses += squashed(alone[other]!.verse);
    short += Number(text.length <= 20);
    if (text.at(-1) !== own.at(-1) && text[0] !== own[0]) continue;
    alike++;
    likeHeadings += squashed(alone[other]!.heading);
  }
  const means = [headings, verses, short].map((sum) => sum / (count || 1));
  return [...inputs, ...means, likeHeadings / (alike + 1), alone[at]!.heading / 8];
}

/** For each block of a file, in order. */
export function oddsOfBlocks(texts: readonly Wording[]): Odds[] {
  const alone = texts.map((text) => ({
    heading: text.length > LONGEST_HEADING ? NEVER : oddsOf('heading', headingFeatures(text)),
    verse: oddsOf('verse', verseFeatures(text)),
  }));
  return texts.map((text, at) => {
    const inputs = contextOf(texts, alone, at);
    const hidden = CONTEXT.hidden.map((row) => Math.max(weigh(row, inputs), 0));
    const [heading, verse] = CONTEXT.output.map((row) => weigh(row, hidden));
    return { heading: text.length > LONGEST_HEADING ? -Infinity : heading!, verse: verse! };
  });
}

/** The log odds, from its wording alone. */
export const oddsOfHeading = (text: Wording): number => oddsOf('heading', headingFeatures(text));

/** Of a block that is a heading or a byline, whether it is the latter. */
export const isByline = (text: Wording): boolean => oddsOf('byline', headingFeatures(text)) > 0;

/** The log odds that a paragraph ends at a gap, against its being any gap within one. */
export const oddsOfParagraphEnd = (text: Wording, gap: number): number =>
  oddsOf('joint', gapFeatures(text, gap));

/** What lies on either side of a gap. */
export function gapFeatures(text: Wording, gap: number): number[] {
  const [z, y, x] = [text[gap - 1], text[gap - 2], text[gap - 3]];
  const [a, b, c, d] = [text[gap], text[gap + 1], text[gap + 2], text[gap + 3]];
  const features = [
    hashOf(0),
    hashOf(1, z),
    hashOf(2, y),
    hashOf(3, z, y),
    hashOf(4, x),
    hashOf(5, a),
    hashOf(6, b),
    hashOf(7, c),
    hashOf(8, d),
    hashOf(9, a, b),
    hashOf(10, b, c),
  ];
  // A new paragraph takes up fewer of the words before it than a new sentence does.
  const before = new Set(text.slice(Math.max(gap - 24, 0), gap));
  const after = text.slice(gap, gap + 16);
  const shared = after.filter((code) => before.has(code)).length;
  features.push(hashOf(11, shared), hashOf(12, Number(before.has(a!)), Number(before.has(b!))));
  for (const code of after.slice(4, 10)) features.push(hashOf(13, code));
  return features;
}
