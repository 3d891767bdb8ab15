// Finds the columns of a typeset page from where its letters stand.
//
// Each letter is measured along its line and across the lines, both in the direction of reading, so that
// vertical and horizontal setting are one case. The order of drawing tells which way the lines run, and
// whether a clear band parts two tiers or is only a space in each line. All else goes by position: the
// running heads are taken off, each tier is sorted into lines, and each line into large text and 夾注.
import type { Column, ColumnPart, ScannedCharacter } from '../../core/scans/page';
import { boxAround, type Box } from '../../core/scans/picture';
import type { Size } from './pixels';

export interface Letter {
  readonly text: string;
  readonly isKnown: boolean;
  readonly box: Box;
  readonly size: number;
  /** It stands at an angle, as a watermark does. */
  readonly isSlanted: boolean;
}

interface Placed extends Letter {
  /** Its place in the order of drawing. */
  readonly order: number;
  /** Where it starts and ends along its line. */
  readonly start: number;
  readonly end: number;
  readonly across: number;
}

interface Line {
  readonly across: number;
  readonly size: number;
  readonly letters: Placed[];
}

export interface Setting {
  readonly columns: Column[];
  /** The letters that are not set aside, in the order of their lines. */
  readonly body: Letter[];
  /** Its lines are closer together than its letters, as when a vertical page was recognised in rows. */
  readonly runsAcrossColumns: boolean;
}

/** Type that is less than this much of another's size is small beside it. */
const SMALL = 0.8;
/** A running head lies within this share of the page from its edge. */
const MARGIN = 0.15;

export const isHan = ({ text }: Letter): boolean => /\p{sc=Han}/u.test(text);

const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), 1e9);
const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -1e9);
const median = (values: readonly number[]): number =>
  [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;
const neighbours = <T>(items: readonly T[]): [T, T][] =>
  items.slice(1).map((item, nth) => [items[nth]!, item]);
const sizeOf = (letters: readonly Letter[]): number => median(letters.map(({ size }) => size));

/** Cuts a list between each two neighbours that `parts` holds for. */
function cut<T>(items: readonly T[], parts: (before: T, after: T) => boolean): T[][] {
  const pieces: T[][] = [];
  items.forEach((item, nth) => {
    if (nth === 0 || parts(items[nth - 1]!, item)) pieces.push([]);
    pieces.at(-1)!.push(item);
  });
  return pieces;
}

const follows = (before: Placed, after: Placed): boolean =>
  after.start > before.start &&
  after.start - before.end < before.size &&
  Math.abs(after.across - before.across) < 0.3 * before.size &&
  Math.abs(after.size - before.size) < 0.15 * before.size;

function placed(letters: readonly Letter[], isVertical: boolean, page: Size): Placed[] {
  const each = letters.map((letter, order) => {
    const [left, top, right, bottom] = letter.box;
    return isVertical
      ? { ...letter, order, start: top, end: bottom, across: page.width - (left + right) / 2 }
      : { ...letter, order, start: left, end: right, across: (top + bottom) / 2 };
  });
  // Letters drawn in one run share a line, though it may lean with the scan beneath it.
  return cut(each, (before, after) => !follows(before, after)).flatMap((run) => {
    const across = median(run.map((letter) => letter.across));
    return run.map((letter) => ({ ...letter, across }));
  });
}

function linesOf(letters: readonly Placed[]): Line[] {
  const lines: Line[] = [];
  // The largest characters found the lines. Marks come last, since they may stand beside theirs.
  const founders = [...letters].sort((a, b) => +isHan(b) - +isHan(a) || b.size - a.size);
  for (const letter of founders) {
    const distances = lines.map(({ across, size }) => Math.abs(letter.across - across) / size);
    const distance = least(distances);
    if (distance < (isHan(letter) ? 0.5 : 0.9))
      lines[distances.indexOf(distance)]!.letters.push(letter);
    else lines.push({ across: letter.across, size: letter.size, letters: [letter] });
  }
  return lines.sort((a, b) => a.across - b.across);
}

/** A column that is all 夾注 was found as two small lines that nearly touch. */
function withNotesJoined(lines: readonly Line[]): Line[] {
  const large = most(lines.map(({ size }) => size));
  const distances = neighbours(lines).map(([a, b]) => b.across - a.across);
  const joined: Line[] = [];
  for (let nth = 0; nth < lines.length; nth++) {
    const [line, next, distance] = [lines[nth]!, lines[nth + 1], distances[nth]!];
    const isPair =
      next &&
      Math.max(line.size, next.size) < SMALL * large &&
      distance < 1.3 * line.size &&
      distance < 0.95 * Math.min(distances[nth - 1] ?? 1e9, distances[nth + 1] ?? 1e9);
    if (!isPair) joined.push(line);
    else {
      const letters = [...line.letters, ...lines[++nth]!.letters];
      joined.push({ across: line.across + distance / 2, size: large, letters });
    }
  }
  return joined;
}

/** Parts the letters at each clear band that no line is drawn across. */
function bandsOf(letters: readonly Placed[]): Placed[][] {
  const size = sizeOf(letters);
  const reach = new Map(letters.map((letter) => [letter.order, letter.end]));
  for (const [before, after] of neighbours([...letters].sort((a, b) => a.order - b.order)))
    if (Math.abs(after.across - before.across) < 0.8 * size)
      reach.set(before.order, Math.max(before.end, after.start));
  let end = -Infinity;
  return cut(
    [...letters].sort((a, b) => a.start - b.start),
    (before, after) => after.start - (end = Math.max(end, reach.get(before.order)!)) > 0.8 * size,
  );
}

/** The parts of a page that are each read through before the next. A title may span several. */
function tiersOf(letters: readonly Placed[]): (readonly Placed[])[] {
  const lines = linesOf(letters);
  if (lines.length < 3) return [letters];
  const bands = bandsOf(letters);
  const spans = bands.map((band) => linesOf(band).map(({ across }) => across));
  const standSideBySide = most(spans.map(least)) < least(spans.map(most));
  if (bands.length > 1 && standSideBySide && spans.every(({ length }) => length >= 3))
    return bands.flatMap(tiersOf);
  const distances = neighbours(lines).map(([a, b]) => b.across - a.across);
  if (most(distances) < 1.2 * median(distances)) return [letters];
  const widest = distances.indexOf(most(distances)) + 1;
  const tiers = [lines.slice(0, widest), lines.slice(widest)].flatMap((part) =>
    tiersOf(part.flatMap((line) => line.letters)),
  );
  return tiers.length > 2 ? tiers : [letters];
}

const isOuter = (place: number, side: number): boolean =>
  place < MARGIN * side || place > (1 - MARGIN) * side;

/** The running heads and page numbers: first those above or below the lines' ends, then those beside them. */
function marginsOf(letters: readonly Placed[], length: number, breadth: number): Placed[][] {
  const size = sizeOf(letters);
  const bands = bandsOf(letters);
  const ends = (bands.length > 1 ? [bands[0]!, bands.at(-1)!] : []).filter(
    (band) =>
      band.length < letters.length / 2 &&
      band.every(({ start }) => start - band[0]!.start < size && isOuter(start, length)),
  );
  const taken = new Set(ends.flat());
  const lines = linesOf(letters.filter((letter) => !taken.has(letter)));
  const usual = median(neighbours(lines).map(([a, b]) => b.across - a.across));
  const isBeside = (line: Line, next: Line | undefined): boolean =>
    isOuter(line.across, breadth) &&
    line.letters.length * line.size < 0.5 * length &&
    (!next || Math.abs(next.across - line.across) > (lines.length > 2 ? 1.25 * usual : 3 * size)) &&
    (!next || line.size < 0.95 * size || line.letters.some(({ text }) => /\d/.test(text)));
  const sides = [...new Set([lines[0], lines.at(-1)])].filter(
    (line, nth) => line && isBeside(line, nth === 0 ? lines[1] : lines.at(-2)),
  );
  return [...ends, ...sides.map((line) => line!.letters)];
}

const rounded = (box: Box): Box => box.map(Math.round) as [...Box];

const charactersOf = (letters: readonly Letter[]): ScannedCharacter[] =>
  letters.map(({ text, isKnown, box }) => ({
    text,
    confidence: isKnown ? 1 : 0,
    box: rounded(box),
    alternatives: [],
  }));

function noteOf(letters: readonly Placed[]): ColumnPart {
  const places = letters.filter(isHan).map(({ across }) => across);
  const hasTwoLines = most(places) - least(places) > 0.6 * sizeOf(letters);
  const middle = hasTwoLines ? (most(places) + least(places)) / 2 : Infinity;
  return {
    right: charactersOf(letters.filter(({ across }) => across < middle)),
    left: charactersOf(letters.filter(({ across }) => across >= middle)),
  };
}

const inLineOrder = ({ letters }: Line): Placed[] =>
  [...letters].sort((a, b) => a.start + a.end - b.start - b.end || a.order - b.order);

/** `top` is where an unindented line starts, and `cell` is the length that one character takes. */
function columnOf(line: Line, top: number, cell: number): Column {
  const isSmall = ({ size }: Placed): boolean => size < SMALL * line.size;
  const cellsIn = (length: number): number => Math.max(0, Math.floor(length / cell + 0.3));
  const cellsBetween = (before: Placed, after: Placed): number =>
    cellsIn(after.start - before.end - Math.max(0, cell - line.size));
  const stretches = cut(inLineOrder(line), (before, after) => isSmall(before) !== isSmall(after));
  // Small marks and note numbers among large characters are no 夾注.
  const inNotes = new Set(stretches.filter((run) => isSmall(run[0]!) && run.some(isHan)).flat());
  const parts = cut(
    stretches.flat(),
    (before, after) =>
      inNotes.has(before) !== inNotes.has(after) || cellsBetween(before, after) > 0,
  );
  return {
    box: rounded(boxAround(line.letters.map(({ box }) => box))),
    parts: parts.map((part) =>
      inNotes.has(part[0]!) ? noteOf(part) : { main: charactersOf(part) },
    ),
    spaces: parts.map(([first], nth) =>
      nth === 0 ? cellsIn(first!.start - top) : cellsBetween(parts[nth - 1]!.at(-1)!, first!),
    ),
  };
}

/** The usual distance from one large character to the next. */
function cellOf(lines: readonly Line[]): number {
  const steps = lines.flatMap((line) =>
    neighbours(inLineOrder(line))
      .filter((pair) => pair.every((letter) => isHan(letter) && letter.size >= SMALL * line.size))
      .map(([before, after]) => after.start - before.start),
  );
  const size = median(lines.map((line) => line.size));
  return median(steps) > size / 2 ? median(steps) : size;
}

const asideOf = (letters: readonly Letter[]): Column => ({
  box: rounded(boxAround(letters.map(({ box }) => box))),
  parts: [{ main: charactersOf(letters) }],
  spaces: [0],
  aside: 'margin',
});

/** The letters that were drawn one after another along a line, without the single ones. */
const runsOf = (letters: readonly Placed[]): Placed[][] =>
  cut(
    letters,
    (before, after) =>
      after.across !== before.across || after.start - before.start < before.size / 4,
  ).filter(({ length }) => length > 1);

/** A line in the margin that runs the other way from the text is no part of it, however near it stands. */
function crosswiseHeadsOf(letters: readonly Placed[], breadth: number): Placed[][] {
  const starts = runsOf(letters)
    .filter((run) => run.length >= 4 && isOuter(run[0]!.across, breadth))
    .map((run) => run[0]!);
  const inHeads = letters.filter((letter) =>
    starts.some(({ across, size }) => Math.abs(letter.across - across) < 0.1 * size),
  );
  return linesOf(inHeads).map((line) => line.letters);
}

export function setInColumns(all: readonly Letter[], page: Size): Setting {
  const upright = all.filter(({ isSlanted }) => !isSlanted);
  const [down, rightwards] = [placed(upright, true, page), placed(upright, false, page)];
  const isVertical = runsOf(down).flat().length >= runsOf(rightwards).flat().length;
  const [length, breadth] = isVertical ? [page.height, page.width] : [page.width, page.height];
  const crosswise = crosswiseHeadsOf(isVertical ? rightwards : down, length);
  const inCrosswise = new Set(crosswise.flat().map(({ order }) => order));
  const letters = (isVertical ? down : rightwards).filter(({ order }) => !inCrosswise.has(order));
  const margins = [...crosswise, ...marginsOf(letters, length, breadth)];
  const inMargins = new Set(margins.flat());
  const tiers = tiersOf(letters.filter((letter) => !inMargins.has(letter))).map((tier) =>
    withNotesJoined(linesOf(tier)),
  );
  const cell = cellOf(tiers.flat());
  const columns = tiers.flatMap((lines) => {
    const top = least(lines.flatMap((line) => line.letters.map(({ start }) => start)));
    return lines.map((line) => columnOf(line, top, cell));
  });
  const asides = [
    ...margins.map((margin) => margin.sort((a, b) => a.order - b.order)),
    all.filter(({ isSlanted }) => isSlanted),
  ].filter(({ length }) => length > 0);
  const leading = median(tiers.flatMap(neighbours).map(([a, b]) => b.across - a.across));
  return {
    columns: [...columns, ...asides.map(asideOf)],
    body: tiers.flat().flatMap(inLineOrder),
    runsAcrossColumns: !isVertical && leading < cell,
  };
}
