// Finds the columns of a tier. A column holds lines in three places: large characters down its middle,
// and a 夾注's two lines a quarter of its width to either side. So the tier is tiled with columns of
// about one width, in the way that puts most strips in those places, most edges on rules, and fewest
// edges through writing. Each width that the strips or the rules suggest is tried.
import { columnCounts, rowCounts } from './raster';
import {
  bestIn,
  interpolate,
  lengthOf,
  median,
  middleOf,
  runsIn,
  sumOf,
  type Range,
} from './series';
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

/** What a strip is worth, by its distance from the middle of its column, in widths of the column. */
const WORTH = [
  [0.04, 1],
  [0.13, 0.6],
  [0.2, 0.88],
  [0.27, 0.88],
  [0.38, 0.2],
  [0.5, -0.5],
] as const;
const WEIGHTS = { onRule: 0.5, overRule: 1, throughWriting: 2, leftAlone: 0.5, uneven: 4 };
/** A 版心 or a gutter may be of any width, so the charge for an odd one stops here. */
const MOST_UNEVEN = 0.3;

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

function tiled({ middles, rules, writing }: Evidence, pitch: number) {
  const [narrowest, widest] = [Math.ceil(0.6 * pitch), Math.floor(1.5 * pitch)];
  const worths = Array.from({ length: widest + 1 }, (_, width) =>
    Float32Array.from({ length: width }, (_, at) =>
      interpolate(WORTH, Math.abs((at + 0.5) / width - 0.5)),
    ),
  );
  const scoreOf = (from: number, width: number): number => {
    let [score, leftOverRight, rule] = [0, 0, 0];
    const end = Math.min(width, middles.length - from);
    for (let at = Math.max(-from, 0); at < end; at++) {
      const place = (at + 0.5) / width - 0.5;
      score += middles[from + at]! * worths[width]![at]!;
      if (Math.abs(place) > 0.13) leftOverRight -= Math.sign(place) * middles[from + at]!;
      if (Math.abs(place) < 0.3) rule = Math.max(rule, rules[from + at]!);
    }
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

/** `crossings` are those of the tier's rows. */
export function gridOf(sheet: Sheet, tier: Range, crossings: readonly Range[][]): Grid {
  const { map, thickness } = sheet;
  const box = [0, tier.from, map.width, tier.to] as const;
  const shares = (counts: Float32Array) => counts.map((count) => count / lengthOf(tier));
  const counts = new Float32Array(map.width);
  for (const run of crossings.flat()) counts[Math.floor(middleOf(run))]!++;
  const evidence = {
    middles: shares(counts),
    rules: shares(columnCounts(sheet.uprightRules, box)),
    writing: shares(columnCounts(sheet.writing, box)),
  };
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
    score - (pitch < 1.05 * advance ? 0.2 * sumOf(evidence.middles) : 0);
  const [best = tiled(evidence, 4 * thickness)] = tilings.sort((a, b) => merit(b) - merit(a));
  return { ...best, advance };
}
