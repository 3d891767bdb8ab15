// Sums, runs and averages of a row of numbers.

/** From `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export const lengthOf = ({ from, to }: Range): number => to - from;
export const middleOf = ({ from, to }: Range): number => (from + to) / 2;

export function sumOf(values: ArrayLike<number>, from = 0, to = values.length): number {
  let sum = 0;
  const end = Math.min(Math.round(to), values.length);
  for (let at = Math.max(Math.round(from), 0); at < end; at++) sum += values[at]!;
  return sum;
}

/** The value that `share` of them are below. Undefined if there are none. */
export const quantile = (values: ArrayLike<number>, share: number): number | undefined =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1) + 0.5)];

export const median = (values: ArrayLike<number>): number | undefined => quantile(values, 0.5);

/** The place below which `share` of a histogram's weight lies. */
export function placeOfShare(weights: ArrayLike<number>, share: number): number {
  let left = share * sumOf(weights);
  let at = 0;
  while (at < weights.length - 1 && (left -= weights[at]!) > 0) at++;
  return at;
}

/** The runs of places in a range at which `holds` is true. Those at most `bridge` apart are joined. */
export function runsIn({ from, to }: Range, holds: (at: number) => boolean, bridge = 0): Range[] {
  const runs: { from: number; to: number }[] = [];
  for (let at = Math.ceil(from); at < to; at++) {
    if (!holds(at)) continue;
    const last = runs[runs.length - 1];
    if (last && at - last.to <= bridge) last.to = at + 1;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}

/** The first whole place in a range with the highest score. */
export function bestIn({ from, to }: Range, scoreOf: (at: number) => number): number {
  let [best, highest] = [Math.round(from), -Infinity];
  for (let at = Math.round(from); at < to; at++) {
    const score = scoreOf(at);
    if (score > highest) [best, highest] = [at, score];
  }
  return best;
}

export const around = (middle: number, reach: number): Range => ({
  from: middle - reach,
  to: middle + reach,
});

/** Reads a value off the straight lines between points, which are in order. It is level beyond them. */
export function interpolate(points: readonly (readonly [number, number])[], x: number): number {
  const next = points.findIndex((point) => point[0] > x);
  if (next <= 0) return points.at(next)![1];
  const [[x0, y0], [x1, y1]] = [points[next - 1]!, points[next]!];
  return y0 + ((x - x0) / (x1 - x0)) * (y1 - y0);
}
