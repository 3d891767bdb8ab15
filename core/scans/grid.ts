// Finds the columns of a tier. A column holds lines in three places: large characters down its middle,
// and a 夾注's two lines a quarter of its width to either side. So the tier is tiled with columns of
// about one width, in the way that puts most strips in those places, most edges on rules, and fewest
// edges through writing. Each width that the strips or the rules suggest is tried.
import { columnCounts, rowCounts } from './raster';
import { bestIn, lengthOf, median, middleOf, runsIn, sumOf, type Range } from './series';
import type { Sheet } from './sheet';
import { spacingsOf } from './text-map';

export interface Grid {
  /** From right to left, across the whole sheet. */
  readonly columns: readonly Range[];
  /** The usual width of a column. */
  readonly pitch: number;
  /** The usual distance from one character to the next below it. */
  readonly advance: number;
}

/** What a strip is worth, up to each distance from the middle of its column, in widths of the column. */
const WORTH = [
  [0.06, 1],
  [0.1, 0.85],
  [0.17, 0.68],
  [0.29, 0.88],
  [0.35, 0.55],
  [0.42, 0.1],
  [0.5, -0.35],
] as const;
const WEIGHTS = { onRule: 0.5, overRule: 1, throughWriting: 2, leftAlone: 0.5, uneven: 4 };
/** A 版心 or a gutter may be of any width, so the charge for an odd one stops here. */
const MOST_UNEVEN = 0.3;
const WORN_RULE = 0.15;

/** For each column of pixels, shares of the tier's height. */
interface Evidence {
  readonly middles: Float32Array;
  readonly rules: Float32Array;
  readonly writing: Float32Array;
}

/** The distance at which the writing along the strips best repeats itself. */
function advanceOf(sheet: Sheet, tier: Range, middles: Float32Array): number {
  const { thickness, writing, map } = sheet;
  const echo = new Float64Array(7 * thickness);
  for (const { from, to } of runsIn({ from: 0, to: map.width }, (x) => middles[x]! > 0.03, 1)) {
    const x = middleOf({ from, to });
    const ink = rowCounts(writing, [x - thickness, tier.from, x + thickness, tier.to]);
    const strip = rowCounts(map, [from, tier.from, to, tier.to]);
    for (const line of runsIn(tier, (y) => strip[y]! > 0)) {
      // What repeats is the gap between characters, whatever their strokes.
      const gaps = ink.slice(line.from, line.to).map((count) => 1 / (1 + count));
      const mean = sumOf(gaps) / gaps.length;
      for (let lag = 0; lag < echo.length; lag++)
        for (let y = lag; y < gaps.length; y++)
          echo[lag]! += (gaps[y]! - mean) * (gaps[y - lag]! - mean);
    }
  }
  const best = bestIn({ from: 1.2 * thickness, to: echo.length }, (lag) => echo[lag]!);
  const half = bestIn({ from: best / 2 - 1, to: best / 2 + 2 }, (lag) => echo[lag]!);
  if (echo[best]! <= 0.05 * echo[0]!) return 2.3 * thickness;
  return half >= 1.2 * thickness && echo[half]! > 0.3 * echo[best]! ? half : best;
}

/** The values that many of the distances lie near, commonest first. */
function modesOf(distances: readonly number[]): number[] {
  const modes: number[] = [];
  for (let rest = distances; rest.length > 0.1 * distances.length && modes.length < 3;) {
    const counts = new Float32Array(Math.ceil(rest.reduce((a, b) => Math.max(a, b))) + 1);
    for (const distance of rest) counts[Math.round(distance)]!++;
    const near = bestIn({ from: 1, to: counts.length }, (at) =>
      sumOf(counts, 0.92 * at - 0.5, 1.08 * at + 1),
    );
    const isNear = (distance: number): boolean => Math.abs(distance - near) <= 0.15 * near + 1;
    modes.push(median(rest.filter(isNear)) ?? near);
    rest = rest.filter((distance) => !isNear(distance));
  }
  return modes;
}

/** Sums the values between any two places at once. Only a part of the first and the last may count. */
function summing(values: Float32Array): (from: number, to: number) => number {
  const sums = new Float64Array(values.length + 1);
  values.forEach((value, at) => (sums[at + 1] = sums[at]! + value));
  const upTo = (x: number): number => {
    const whole = Math.floor(x);
    if (whole < 0 || whole >= values.length) return whole < 0 ? 0 : sums[values.length]!;
    return sums[whole]! + (x - whole) * values[whole]!;
  };
  return (from, to) => upTo(to) - upTo(from);
}

function tiled({ middles, rules, writing }: Evidence, pitch: number) {
  const [narrowest, widest] = [Math.ceil(0.6 * pitch), Math.floor(1.5 * pitch)];
  const stripsIn = summing(middles);
  // Each rise counts, so that a rule is counted once however thick it is.
  const rulesIn = summing(rules.map((share, x) => Math.max(share - (rules[x - 1] ?? 0), 0)));
  const scoreOf = (from: number, width: number): number => {
    const middle = from + width / 2;
    let [score, nearer] = [0, 0];
    for (const band of WORTH) {
      const within = stripsIn(middle - band[0] * width, middle + band[0] * width);
      score += band[1] * (within - nearer);
      nearer = within;
    }
    const leftOverRight =
      stripsIn(from, middle - 0.13 * width) - stripsIn(middle + 0.13 * width, from + width);
    const rule = rulesIn(middle - 0.3 * width, middle + 0.3 * width);
    return (
      score +
      WEIGHTS.onRule * (rules[from] ?? 0) -
      WEIGHTS.throughWriting * (writing[from] ?? 0) -
      WEIGHTS.overRule * rule -
      // A note's left line never runs on below its right one.
      WEIGHTS.leftAlone * Math.max(leftOverRight, 0) -
      Math.min(WEIGHTS.uneven * (width / pitch - 1) ** 2, MOST_UNEVEN)
    );
  };
  // The best tiling that ends at each edge. The first and last columns may hang over the sheet's sides.
  const best: { score: number; from: number }[] = [];
  for (let to = 1; to < middles.length + widest; to++) {
    best[to] = { score: -Infinity, from: 0 };
    for (let from = to - widest; from <= to - narrowest && from < middles.length; from++) {
      const score = (from > 0 ? best[from]!.score : 0) + scoreOf(from, to - from);
      if (score > best[to]!.score) best[to] = { score, from };
    }
  }
  const last = bestIn({ from: middles.length, to: best.length }, (to) => best[to]!.score);
  const columns: Range[] = [];
  for (let to = last; to > 0; to = best[to]!.from) columns.push({ from: best[to]!.from, to });
  return { columns, pitch, score: best[last]!.score };
}

function evidenceOf(sheet: Sheet, tier: Range, crossings: readonly Range[][]): Evidence {
  const { writing, uprightRules, thickness } = sheet;
  const box = [0, tier.from, writing.width, tier.to] as const;
  const [middles, beside] = [new Float32Array(writing.width), new Float32Array(writing.width)];
  crossings.forEach((row, nth) => {
    let x = 0;
    for (const run of row) {
      middles[Math.floor(middleOf(run))]!++;
      const end = Math.min(run.to + thickness, writing.width);
      for (x = Math.max(x, run.from - thickness); x < end; x++)
        beside[x]! += writing.values[(tier.from + nth) * writing.width + x]! >> 7;
    }
  });
  const shares = (counts: Float32Array) => counts.map((count) => count / lengthOf(tier));
  const [all, rules] = [
    shares(columnCounts(writing, box)),
    shares(columnCounts(uprightRules, box)),
  ];
  const written = shares(beside);
  // Much ink in one line, away from any strip, is a rule that has worn to dashes.
  const worn = all.map((share, x) => (share - written[x]! > WORN_RULE ? share : 0));
  return {
    middles: shares(middles),
    rules: rules.map((share, x) => share + worn[x]!),
    writing: all.map((share, x) => share - worn[x]!),
  };
}

/** `crossings` are those of the tier's rows. */
export function gridOf(sheet: Sheet, tier: Range, crossings: readonly Range[][]): Grid {
  const { map, thickness } = sheet;
  const evidence = evidenceOf(sheet, tier, crossings);
  const advance = advanceOf(sheet, tier, evidence.middles);
  const rules = runsIn({ from: 0, to: map.width }, (x) => evidence.rules[x]! > 0.25, thickness);
  const pitches = [
    ...modesOf(spacingsOf([rules])),
    ...modesOf(spacingsOf(crossings)).flatMap((spacing) => [spacing, 2 * spacing]),
    1.6 * advance,
  ].filter((pitch) => pitch >= Math.max(2 * thickness, 4) && pitch <= 14 * thickness);
  const tilings = pitches
    .filter((pitch, nth) => pitches.slice(0, nth).every((one) => Math.abs(pitch / one - 1) > 0.07))
    .map((pitch) => tiled(evidence, pitch));
  // Lines that stand closer than their characters follow one another are the halves of notes.
  const merit = ({ score, pitch }: (typeof tilings)[number]): number =>
    score - (pitch < 1.15 * advance ? 0.2 * sumOf(evidence.middles) : 0);
  const [best = tiled(evidence, 4 * thickness)] = tilings.sort((a, b) => merit(b) - merit(a));
  // On a page of short lines, what repeats best may be every other character.
  return { ...best, advance: advance > 1.1 * best.pitch ? advance / 2 : advance };
}
