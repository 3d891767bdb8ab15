// Weighs the patterns that a poem may follow against the network's scores, and mixes them in.
import type { Given } from '../marks/givens';
import { labelOf, stopOf, type Stop } from '../text/marks';
import { LABELS } from '../marks/proof';
import { patternsOf, patternsOfSize, SLIPS, type Pattern } from '../structure/tunes';
import type { Passage } from '../text/book';

/** A pattern, with the log of how much likelier it is beforehand than verse that follows none. */
interface Candidate {
  readonly lines: Pattern['lines'];
  readonly odds: number;
}

// How likely a poem is to depart from its pattern in one gap. They were chosen on `dev-ci` and `dev`.
const STRAY_BREAK = 0.01;
const MISSED_BREAK = 0.003;
const MISSED_DOU = 0.1;
const OTHER_STOP = 0.05;

const METRES = [5, 7, 4, 6];
const STOPS_AT: Readonly<Record<string, readonly Stop[]>> = {
  韻: ['。', '？', '！'],
  句: ['，', '？'],
  讀: ['、'],
};

function regular(size: number): Candidate[] {
  return METRES.filter((metre) => size % metre === 0).map((metre) => {
    const count = size / metre;
    const end = (line: number): string => (count % 2 ? '行' : line % 2 ? '韻' : '句');
    return {
      lines: Array.from({ length: count }, (_, line) => [metre, end(line)] as const),
      odds: (metre % 2 ? 2 : 0) + Math.min(size, 200) / 6,
    };
  });
}

/** A pattern as it stands, or with one line the longer or shorter for a copyist's slip. */
function fitted({ lines, size, count }: Pattern, wanted: number, odds: number): Candidate[] {
  const slip = wanted - size;
  const common = odds + Math.log(count + 1) / 2;
  if (slip === 0) return [{ lines, odds: common }];
  if (Math.abs(slip) > SLIPS) return [];
  return lines.flatMap(([length, end], at) =>
    length + slip > 0
      ? {
          lines: lines.map((line, other) =>
            other === at ? ([length + slip, end] as const) : line,
          ),
          odds: common - 7 - 2 * Math.abs(slip),
        }
      : [],
  );
}

function candidatesOf({ units: { length }, tune }: Passage): Candidate[] {
  const named = tune ? patternsOf(tune).flatMap((one) => fitted(one, length, 6 + length / 5)) : [];
  const any = patternsOfSize(length).flatMap((one) => fitted(one, length, length / 8 - 6));
  return [...named, ...any, ...regular(length)];
}

function chanceOfBreak(chances: Float32Array, { stop, marks }: Given, gap: number): number {
  if (stop === 'open') return 1 - chances[gap * LABELS]!;
  return Number(stop === 'break' || stopOf(marks) !== undefined);
}

const FREE = '';
/** For what a pattern has in a gap, the weight of no stop there and of each stop. */
const weightsAt = (end: string): number[] =>
  Array.from({ length: LABELS }, (_, label) => {
    if (end === FREE) return label === 0 ? 1 : STRAY_BREAK;
    if (label === 0) return end === '讀' ? MISSED_DOU : MISSED_BREAK;
    return STOPS_AT[end]?.some((stop) => labelOf(stop) === label) === false ? OTHER_STOP : 1;
  });
const WEIGHTS = new Map([FREE, '韻', '句', '讀', '行'].map((end) => [end, weightsAt(end)]));

/** Changes, in place, the chances of each open gap of a whole poem. */
export function followMetre(
  chances: Float32Array,
  passage: Passage,
  givens: readonly Given[],
): void {
  const size = passage.units.length;
  const breaks = givens.map((given, gap) => chanceOfBreak(chances, given, gap));
  /** The log of how well each gap suits being a break, or being none. */
  const suits = (gap: number, end: string): number =>
    Math.log(
      end === FREE
        ? 1 - breaks[gap]! + STRAY_BREAK * breaks[gap]!
        : breaks[gap]! + WEIGHTS.get(end)![0]! * (1 - breaks[gap]!),
    );
  const unbroken = breaks.map((_, gap) => (gap > 0 ? suits(gap, FREE) : 0));
  const base = unbroken.reduce((sum, each) => sum + each);
  const scored = candidatesOf(passage).map(({ lines, odds }) => {
    let gap = 0;
    const gains = lines.map(([length, end]) => suits((gap += length), end) - unbroken[gap]!);
    return { lines, odds: gains.reduce((sum, gain) => sum + gain, odds + base) };
  });
  const best = scored.reduce((most, { odds }) => Math.max(most, odds), 0);
  const likely = scored.filter(({ odds }) => odds > best - 6);
  const total = likely.reduce((sum, { odds }) => sum + Math.exp(odds - best), Math.exp(-best));

  const before = chances.slice(0, (size + 1) * LABELS);
  for (let at = 0; at < before.length; at++) chances[at]! *= Math.exp(-best) / total;
  for (const { lines, odds } of likely) {
    const share = Math.exp(odds - best) / total;
    const ends = Array<string>(size + 1).fill(FREE);
    lines.reduce((gap, [length, end]) => ((ends[gap + length] = end), gap + length), 0);
    ends.forEach((end, gap) => {
      const row = gap * LABELS;
      const weights = WEIGHTS.get(end)!;
      // Whether there is a stop is weighed first, and then which.
      const [none, some] = [before[row]! * weights[0]!, 1 - before[row]!];
      const stop = some * (end === FREE ? STRAY_BREAK : 1);
      const stops = weights.map((weight, label) =>
        label ? weight * (before[row + label]! + 1e-9) : 0,
      );
      const sum = stops.reduce((all, each) => all + each);
      chances[row]! += (share * none) / (none + stop);
      for (let label = 1; label < LABELS; label++)
        chances[row + label]! += (((share * stop) / (none + stop)) * stops[label]!) / sum;
    });
  }
}
