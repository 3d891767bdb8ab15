// Divides a sheet from top to bottom: into the tiers that hold its text, and the margins around them.
import { columnCounts, rowCounts, wholeOf } from './raster';
import { lengthOf, runsIn, sumOf, type Range } from './series';
import type { Sheet } from './sheet';

/** The rows of one frame, or of one block of text that has none. */
export interface Tier extends Range {
  /** The rows that the frame's rule wanders through, at each end that has one. */
  readonly head?: Range;
  readonly foot?: Range;
}

export interface Tiers {
  readonly tiers: readonly Tier[];
  readonly margins: readonly Range[];
  /** Rules cross the columns every few characters. The whole table is then one tier. */
  readonly isTable: boolean;
}

// These three are in thicknesses of a strip.
/** How far a rule may lie from level. */
const WANDER = 1;
const TABLE_ROW = 22;
const SHORTEST_TIER = 24;

/** The bands of rows in which a rule runs across the text, and few lines cross it. */
function rulesOf(sheet: Sheet, text: Float32Array): Range[] {
  const { map, levelRules, thickness } = sheet;
  const across = columnCounts(map, wholeOf(map));
  const lines = runsIn({ from: 0, to: map.width }, (x) => across[x]! > thickness);
  const [left, right] = [lines[0]?.from ?? 0, lines.at(-1)?.to ?? 0];
  const reach = Math.ceil(WANDER * thickness);
  const own = rowCounts(levelRules, [left, 0, right, map.height]);
  const isRuled = (y: number): boolean => {
    if (own[y] === 0) return false;
    const near = columnCounts(levelRules, [left, y - reach, right, y + reach]);
    return near.filter(Boolean).length > Math.max(0.4 * (right - left), 4 * thickness);
  };
  const busiest = Math.max(...text);
  return runsIn({ from: 0, to: map.height }, isRuled, reach).filter(({ from, to }) =>
    text.subarray(from, to).some((count) => count <= 0.4 * busiest),
  );
}

/** Without a frame, an empty band parts two tall blocks, or the text from a running head. */
function unframed(sheet: Sheet, text: Float32Array, band: Tier): Tier[] {
  const { thickness } = sheet;
  const blocks = runsIn(band, (y) => text[y]! > 0, 2 * thickness);
  const isTall = (block: Range): boolean => lengthOf(block) >= SHORTEST_TIER * thickness;
  const isSlight = (block: Range): boolean => lengthOf(block) < 2.5 * thickness;
  const inner = blocks.filter((block, nth) => !isSlight(block) || (nth > 0 && blocks[nth + 1]));
  if (inner.length === 0 || !inner.some(isTall)) return [band];
  const body = inner.every(isTall) ? inner : [{ from: inner[0]!.from, to: inner.at(-1)!.to }];
  return [...blocks.filter((block) => !inner.includes(block)), ...body]
    .sort((a, b) => a.from - b.from)
    .map(({ from, to }) => ({
      from: Math.max(from - thickness, band.from),
      to: Math.min(to + thickness, band.to),
    }))
    .map((block) => ({
      ...block,
      head: block.from === band.from ? band.head : undefined,
      foot: block.to === band.to ? band.foot : undefined,
    }));
}

export function tiersOf(sheet: Sheet): Tiers {
  const { map, thickness } = sheet;
  const text = rowCounts(map, wholeOf(map));
  const rules = rulesOf(sheet, text);
  const textIn = ({ from, to }: Range): number => sumOf(text, from, to);
  const bands = [...rules, undefined]
    .map((foot, nth): Tier => {
      const head = rules[nth - 1];
      return { from: head?.to ?? 0, to: foot?.from ?? map.height, head, foot };
    })
    .filter((band) => textIn(band) > thickness ** 2 / 2);
  const isFramed = ({ head, foot }: Tier): boolean => head !== undefined && foot !== undefined;
  const rows = bands.filter((band) => isFramed(band) && lengthOf(band) < TABLE_ROW * thickness);
  if (rows.length >= 3) {
    const [first, last] = [bands[0]!, bands.at(-1)!];
    return { tiers: [{ ...first, to: last.to, foot: last.foot }], margins: [], isTable: true };
  }
  const blocks = bands.flatMap((band) => (isFramed(band) ? band : unframed(sheet, text, band)));
  const fullest = blocks.reduce((a, b) => (textIn(b) > textIn(a) ? b : a), blocks[0]!);
  // The last leaf of a 卷 may be nearly empty, but its frame is as tall as the others.
  const isTier = (block: Tier): boolean =>
    textIn(block) > 0.35 * textIn(fullest) ||
    (lengthOf(block) > 0.7 * lengthOf(fullest) && isFramed(block) >= isFramed(fullest));
  return {
    tiers: blocks.filter(isTier),
    margins: blocks.filter((block) => !isTier(block)),
    isTable: false,
  };
}
