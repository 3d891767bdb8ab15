// Divides a column into stretches of large characters and of 夾注, and finds the box of each line.
import type { Grid } from './grid';
import { boxAround, type Box } from './picture';
import { columnCounts, rowCounts, type Raster } from './raster';
import {
  around,
  bestIn,
  lengthOf,
  middleOf,
  placeOfShare,
  runsIn,
  sumOf,
  type Range,
} from './series';
import type { Sheet } from './sheet';
import type { Tier } from './tiers';

/** A stretch, with something for each of its lines. */
export type Stretch<Line> = { readonly main: Line } | { readonly right: Line; readonly left: Line };

export const mapLines = <From, To>(
  stretch: Stretch<From>,
  change: (line: From) => To,
): Stretch<To> =>
  'main' in stretch
    ? { main: change(stretch.main) }
    : { right: change(stretch.right), left: change(stretch.left) };

export const allIn = <T>(stretch: Stretch<T[]>): T[] =>
  'main' in stretch ? stretch.main : [...stretch.right, ...stretch.left];

/** Rows whose kind the recogniser has shown. */
export interface KnownRows extends Range {
  readonly isNote: boolean;
}

/** What one row says for large characters and against a note, as log-odds. */
const ODDS = {
  strip: 0.8,
  inkInGutter: 1.8,
  clearGutter: -0.55,
  strokeAcross: 1,
  oneSided: -1.5,
  known: 100,
};
/** The charge for changing between the two, for each row of a character's height. */
const CHANGE = { anywhere: 0.2, throughInk: 3 };

/** Whether a row has a line, however worn, across a column and its neighbours: the inner one of a double frame. */
function isInnerFrame({ ink, map }: Sheet, column: Range, y: number): boolean {
  const box = [column.from - lengthOf(column), y - 1, column.to + lengthOf(column), y + 2] as const;
  const [inked, strips] = [columnCounts(ink, box), columnCounts(map, box)];
  const count = (from: number, to: number): number =>
    inked.subarray(Math.max(from, 0), Math.max(to, 0)).filter(Boolean).length;
  const beside = Math.max(count(box[0], column.from), count(column.to, box[2]));
  return (
    sumOf(strips) === 0 && Math.min(count(column.from, column.to), beside) > 0.65 * lengthOf(column)
  );
}

/** The rows of a column that lie inside the frame. A word raised out of respect (抬頭) breaks through it. */
export function rowsOf(sheet: Sheet, tier: Tier, column: Range): Range {
  const { map, levelRules, thickness } = sheet;
  const inset = 0.15 * lengthOf(column);
  const box = [column.from + inset, 0, column.to - inset, map.height] as const;
  const [rule, strip] = [rowCounts(levelRules, box), rowCounts(map, box)];
  const rulesIn = (band?: Range): Range[] =>
    band ? runsIn(band, (y) => rule[y]! > 0.35 * lengthOf(column)) : [];
  const edge = (band: Range | undefined, otherwise: number): number =>
    band ? Math.round(middleOf(band)) : otherwise;
  let from = rulesIn(tier.head).at(-1)?.to ?? edge(tier.head, tier.from);
  let to = rulesIn(tier.foot)[0]?.from ?? edge(tier.foot, tier.to);
  const linesFrom = (start: number): Range[] =>
    runsIn({ from: start, to: start + 0.7 * thickness }, (y) => isInnerFrame(sheet, column, y));
  if (tier.head) from = linesFrom(from).at(-1)?.to ?? from;
  if (tier.foot) to = linesFrom(to - 0.7 * thickness)[0]?.from ?? to;
  for (const line of runsIn({ from: 0, to: map.height }, (y) => strip[y]! > 0)) {
    if (line.from < from - 1 && line.to > from + thickness) from = line.from - thickness;
    if (line.to > to + 1 && line.from < to - thickness) to = line.to + thickness;
  }
  return { from: Math.max(from, 0), to: Math.min(to, map.height) };
}

/** The part of a column between its rules, which may be worn to dashes that look like strokes. */
function laneOf({ uprightRules }: Sheet, column: Range, rows: Range): Range {
  const size = lengthOf(column);
  const rules = columnCounts(uprightRules, [column.from, rows.from, column.to, rows.to]);
  const ruled = runsIn(column, (x) => (rules[x] ?? 0) > 0.2 * lengthOf(rows));
  const left = ruled.findLast(({ to }) => to < column.from + 0.25 * size);
  const right = ruled.find(({ from }) => from > column.to - 0.25 * size);
  return {
    from: left?.to ?? Math.round(column.from + 0.02 * size),
    to: right?.from ?? Math.round(column.to - 0.02 * size),
  };
}

/** For each row, the middles of the strips that run down a column. */
const stripsIn = (crossings: readonly Range[][], column: Range): number[][] =>
  crossings.map((row) =>
    row
      // The detector takes the two last characters of a note for one line that runs across.
      .filter((run) => lengthOf(run) < 0.6 * lengthOf(column))
      .map(middleOf)
      .filter((x) => Math.abs(x - middleOf(column)) < 0.42 * lengthOf(column)),
  );

/** The rows of each connected stroke that passes the gutter and reaches well to both sides of it. */
function rowsAcross(
  { width, values }: Raster,
  lane: Range,
  rows: Range,
  gutterAt: (y: number) => number,
): Set<number> {
  const across = new Set<number>();
  const seen = new Set<number>();
  for (let start = rows.from; start < rows.to; start++) {
    const gutter = gutterAt(start);
    const pending = [[gutter, start] as const];
    const found: Box[] = [];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [x, y] = next;
      const isInside =
        x >= Math.max(lane.from, 0) &&
        x < Math.min(lane.to, width) &&
        y >= rows.from &&
        y < rows.to;
      if (!isInside || !values[y * width + x] || seen.has(y * width + x)) continue;
      seen.add(y * width + x);
      found.push([x, y, x + 1, y + 1]);
      pending.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
    const [left, top, right, bottom] = boxAround(found);
    if (Math.min(gutter - left, right - gutter) > 0.14 * lengthOf(lane))
      for (let y = top; y < bottom; y++) across.add(y);
  }
  return across;
}

/** The likeliest kind of each row, 1 for large characters, given its odds and the charge for changing before it. */
function kindsOf(odds: readonly number[], charges: readonly number[]): number[] {
  let [note, main] = [0, 0];
  const changed = odds.map((own, y) => {
    const changes = [main - charges[y]! > note, note - charges[y]! > main];
    [note, main] = [Math.max(note, main - charges[y]!), Math.max(main, note - charges[y]!) + own];
    return changes;
  });
  const kinds: number[] = [];
  for (let y = odds.length - 1, kind = Number(main >= note); y >= 0; y--) {
    kinds[y] = kind;
    if (changed[y]![kind]) kind = 1 - kind;
  }
  return kinds;
}

/** The boxes of the writing in a lane. Specks and the remains of rules are left out, and a wide gap parts two boxes. */
function linesIn(sheet: Sheet, lane: Range, rows: Range, advance: number): Box[] {
  const inset = 0.15 * lengthOf(lane);
  const middle = [lane.from + inset, rows.from, lane.to - inset, rows.to] as const;
  const [ink, strip] = [rowCounts(sheet.writing, middle), rowCounts(sheet.map, middle)];
  const amountOf = ({ from, to }: Range): number =>
    sumOf(ink, from, to) / (advance * lengthOf(lane));
  const all = runsIn(rows, (y) => ink[y]! > 0, 0.08 * advance).filter(
    (blot) => amountOf(blot) > 0.005,
  );
  const sure = all.filter(
    (blot) =>
      sumOf(strip, blot.from, blot.to) > 0 ||
      (amountOf(blot) > 0.07 && lengthOf(blot) > 0.4 * advance),
  );
  // A strip stops short of its line's ends, and so of the first stroke of 二.
  const blots = all.filter(({ from, to }) =>
    sure.some((blot) => from < blot.to + 0.7 * advance && to > blot.from - 0.7 * advance),
  );
  const isInBlot = (y: number): boolean => blots.some(({ from, to }) => y >= from && y < to);
  return runsIn(rows, isInBlot, 1.6 * advance).map(({ from, to }) => {
    const across = columnCounts(sheet.writing, [lane.from, from, lane.to, to]);
    return [placeOfShare(across, 0.01), from, placeOfShare(across, 0.99) + 1, to];
  });
}

/** From the top. `crossings` are those of the whole sheet. */
export function stretchesOf(
  sheet: Sheet,
  crossings: readonly Range[][],
  { advance }: Grid,
  column: Range,
  rows: Range,
  known: readonly KnownRows[] = [],
): Stretch<Box[]>[] {
  const { writing } = sheet;
  const lane = laneOf(sheet, column, rows);
  const [size, middle] = [lengthOf(column), middleOf(column)];
  const ink = rowCounts(writing, [
    lane.from + 0.1 * size,
    rows.from,
    lane.to - 0.1 * size,
    rows.to,
  ]);
  const strips = stripsIn(crossings, column);
  const isInked = (x: number, y: number): boolean =>
    x >= 0 && x < writing.width && writing.values[y * writing.width + x]! > 0;
  const voteAt = (y: number): number =>
    strips[y]!.length > 1
      ? -2.5
      : sumOf(strips[y]!.map((x) => (Math.abs(x - middle) < 0.12 * size ? 1 : -1)));
  const knownAt = (y: number): number =>
    sumOf(
      known.filter(({ from, to }) => y >= from && y < to).map(({ isNote }) => (isNote ? -1 : 1)),
    );
  /** The clearest way down between a note's lines, by those of its rows that are in a range. */
  const gutterIn = (range: Range): number => {
    const noted = ys.filter(
      (y) => y >= range.from && y < range.to && (knownAt(y) || voteAt(y)) < 0,
    );
    const costOf = (x: number): number =>
      noted.filter((y) => isInked(x, y)).length + Math.abs(x + 0.5 - middle) / 2;
    return bestIn(around(middle, 0.16 * size), (x) => -costOf(x));
  };
  const ys = Array.from({ length: lengthOf(rows) }, (_, nth) => rows.from + nth);
  const gutters = Array.from({ length: Math.ceil(rows.to / advance) }, (_, nth) =>
    gutterIn(around((nth + 0.5) * advance, 3 * advance)),
  );
  const gutterAt = (y: number): number => gutters[Math.floor(y / advance)]!;
  const across = rowsAcross(writing, lane, rows, gutterAt);
  const [left, right] = [
    [lane.from + 0.1 * size, middle - 0.05 * size],
    [middle + 0.05 * size, lane.to - 0.1 * size],
  ].map(([from, to]) => rowCounts(writing, [from!, rows.from, to!, rows.to]));
  const isOneSided = (y: number): boolean =>
    sumOf(left!, y - 0.3 * advance, y + 0.3 * advance) <
    0.06 * sumOf(right!, y - 0.3 * advance, y + 0.3 * advance);
  const oddsAt = (y: number): number =>
    ODDS.strip * voteAt(y) +
    (isInked(gutterAt(y), y) ? ODDS.inkInGutter : ODDS.clearGutter) +
    (across.has(y) ? ODDS.strokeAcross : 0) +
    (isOneSided(y) ? ODDS.oneSided : 0) +
    ODDS.known * knownAt(y);
  const chargeAt = (y: number): number =>
    advance * (CHANGE.anywhere + (CHANGE.throughInk * Math.min(ink[y]!, ink[y - 1] ?? 0)) / size);
  const kinds = kindsOf(
    ys.map((y) => (ink[y] ? oddsAt(y) : 0)),
    ys.map(chargeAt),
  );
  return [0, 1]
    .flatMap((kind) => runsIn(rows, (y) => kinds[y - rows.from] === kind))
    .sort((a, b) => a.from - b.from)
    .map((run) => {
      const linesOf = (from: number, to: number): Box[] =>
        linesIn(sheet, { from, to }, run, advance);
      if (kinds[run.from - rows.from]) return { main: linesOf(lane.from, lane.to) };
      const gutter = gutterIn(run);
      return { right: linesOf(gutter + 1, lane.to), left: linesOf(lane.from, gutter) };
    });
}
