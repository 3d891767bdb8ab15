// Parts a tier's columns into half-leaves, and finds those that are not the text: the 版心, down
// which a leaf was folded, and whatever stands beside the frame.
import type { Grid } from './grid';
import { middleOfCell, surenessOf, type Cell } from './lines';
import type { Column } from './page';
import { columnCounts, FULL, rowCounts } from './raster';
import { lengthOf, median, middleOf, quantile, runsIn, sumOf, type Range } from './series';
import type { Sheet } from './sheet';
import type { Tier } from './tiers';

/** A column of the grid, with all that was read in it. */
export interface Filled extends Range {
  readonly cells: readonly Cell[];
}

export interface Placed {
  readonly nth: number;
  readonly aside?: Column['aside'];
}

/** The share of a column's width over which the frame's head or foot runs. */
function framedShare({ levelRules }: Sheet, { head, foot }: Tier, column: Range): number {
  const shareAt = (band?: Range): number =>
    band
      ? columnCounts(levelRules, [column.from, band.from, column.to, band.to]).filter(Boolean)
          .length
      : 0;
  return Math.max(shareAt(head), shareAt(foot)) / lengthOf(column);
}

/** Whether a column has a solid patch of ink (魚尾), a nearly solid one, or a rule across it, away from the frame. */
function marksOfFold({ ink, map }: Sheet, tier: Tier, column: Range, pitch: number) {
  const inner = {
    from: Math.max(Math.round(column.from + 0.08 * pitch), 0),
    to: Math.min(Math.round(column.to - 0.08 * pitch), ink.width),
  };
  const rows = { from: Math.round(tier.from + 0.5 * pitch), to: tier.to - 0.5 * pitch };
  const isSolid = (y: number): boolean =>
    runsIn(inner, (x) => ink.values[y * ink.width + x]! > 0.75 * FULL).some(
      (run) =>
        lengthOf(run) >= Math.max(0.8 * lengthOf(inner), 0.25 * pitch) ||
        lengthOf(run) >= 0.3 * pitch,
    );
  const patches = runsIn(rows, isSolid).filter((run) => lengthOf(run) >= 0.2 * pitch);
  const inked = rowCounts(ink, [inner.from, 0, inner.to, ink.height]);
  const band = Math.round(0.2 * pitch);
  const strip = rowCounts(map, [column.from, 0, column.to, map.height]);
  return {
    hasFishtail: patches.length > 0 && sumOf(patches.map(lengthOf)) < 0.6 * lengthOf(tier),
    hasDarkBand:
      runsIn(rows, (y) => sumOf(inked, y, y + band) > 0.7 * band * lengthOf(inner)).length > 0,
    isCrossed: runsIn(rows, (y) => isSolid(y) && sumOf(strip, y - 2, y + 3) === 0).length > 0,
  };
}

const meanSureness = (cells: readonly Cell[]): number =>
  sumOf(cells.map(surenessOf)) / (cells.length || 1);

/** The share of the tier's height that has characters. */
const fullnessOf = (cells: readonly Cell[], tier: Tier): number =>
  sumOf(
    runsIn(
      tier,
      (y) => cells.some(({ box }) => y >= box[1] && y < box[3]),
      0.02 * lengthOf(tier),
    ).map(lengthOf),
  ) / lengthOf(tier);

const fromTop = (cells: readonly Cell[]): Cell[] => [...cells].sort((a, b) => a.box[1] - b.box[1]);

const hasWideGap = (cells: readonly Cell[], advance: number): boolean =>
  fromTop(cells).some(
    ({ box }, nth, all) => nth > 0 && box[1] - all[nth - 1]!.box[3] > 1.5 * advance,
  );

/** A 版心 gives the title, the 卷 and the leaf's number, far apart. */
function readsLikeFold(cells: readonly Cell[], tier: Tier, advance: number): boolean {
  const last = fromTop(cells).at(-1);
  const isNumbered =
    last !== undefined &&
    last.box[1] > tier.from + 0.6 * lengthOf(tier) &&
    /[一二三四五六七八九十廿卄卅百]/.test(last.guesses[0]?.text ?? '');
  return isNumbered && hasWideGap(cells, advance) && fullnessOf(cells, tier) < 0.75;
}

/** The columns are from right to left. Each half lists its own, in that order. */
export function halvesOf(
  sheet: Sheet,
  tier: Tier,
  grid: Grid,
  columns: readonly Filled[],
): Placed[][] {
  const { pitch, advance } = grid;
  const written = columns.filter(({ cells }) => cells.length > 0);
  const usualSureness = median(written.map(({ cells }) => meanSureness(cells))) ?? 0;
  const isFramed = (column: Range): boolean => framedShare(sheet, tier, column) > 0.3;
  const hasFrame = written.filter(isFramed).length > 0.6 * written.length;
  const rules = columnCounts(sheet.uprightRules, [0, tier.from, sheet.ink.width, tier.to]);
  const isRuledAt = (x: number): boolean =>
    rules
      .subarray(Math.max(x - 0.2 * pitch, 0), Math.max(x + 0.3 * pitch, 0))
      .some((count) => count > 0.3 * lengthOf(tier));
  /** A long column that reads well is the text, however worn the frame is there. */
  const isPlainlyText = ({ cells }: Filled): boolean =>
    fullnessOf(cells, tier) > 0.75 && meanSureness(cells) > 0.9 * usualSureness;
  /** A reprint sets its own title beside the text, in smaller type. */
  const isRunningHead = (column: Filled): boolean => {
    const steps = column.cells
      .slice(1)
      .map((cell, nth) => middleOfCell(cell) - middleOfCell(column.cells[nth]!));
    const isOutermost = column === written[0] || column === written.at(-1);
    return (
      isOutermost &&
      (quantile(steps, 0.25) ?? advance) < 0.72 * advance &&
      fullnessOf(column.cells, tier) < 0.5
    );
  };
  const isInside = (column: Filled): boolean =>
    hasFrame
      ? isFramed(column) || isPlainlyText(column)
      : column.cells.length > 0 && !isRunningHead(column);

  /** `outer` is the column's side that is towards the edge of the leaf. */
  const isHalfFold = (column: Filled, outer: number): boolean => {
    if (isPlainlyText(column)) return false;
    const { hasFishtail, isCrossed } = marksOfFold(sheet, tier, column, pitch);
    const isOpen = hasFrame ? !isRuledAt(outer) : outer <= 0 || outer >= sheet.ink.width;
    const readsBadly = meanSureness(column.cells) < 0.75 * usualSureness;
    const isNumbered = readsLikeFold(column.cells, tier, advance);
    const isCut = hasFrame && isOpen && framedShare(sheet, tier, column) < 0.8;
    const signs = [hasFishtail, hasFishtail, isCrossed, isOpen, isCut, readsBadly, isNumbered];
    return signs.filter(Boolean).length >= 2;
  };
  const isWholeFold = (column: Filled): boolean => {
    const { cells } = column;
    if (fullnessOf(cells, tier) >= 0.75) return false;
    const { hasFishtail, hasDarkBand, isCrossed } = marksOfFold(sheet, tier, column, pitch);
    // In a table of contents every column has such gaps.
    const isAlone = written.filter((other) => hasWideGap(other.cells, advance)).length <= 2;
    const namesVolume = cells.some(({ guesses }) => /[卷巻]/.test(guesses[0]!.text));
    const hasItsWords =
      readsLikeFold(cells, tier, advance) || (namesVolume && hasWideGap(cells, advance));
    return (
      hasFishtail ||
      (hasDarkBand && hasWideGap(cells, advance)) ||
      (hasItsWords && (isCrossed || isAlone))
    );
  };

  const all = { from: 0, to: columns.length };
  const frames = runsIn(all, (nth) => isInside(columns[nth]!), hasFrame ? 0 : 2);
  const widest = Math.max(...frames.map(lengthOf));
  const halves = frames
    .filter((frame) => lengthOf(frame) >= (hasFrame ? 0.4 * widest : 0))
    .flatMap(({ from, to }) => {
      const placed = columns.slice(from, to).map((column, at): Placed => {
        const nth = from + at;
        // The sliver that is left beside a 版心 may count as a column.
        const isOutermost = (others: readonly Filled[]): boolean =>
          others.length === 0 ||
          (others.length === 1 &&
            others[0]!.cells.length === 0 &&
            framedShare(sheet, tier, others[0]!) < 0.7);
        const isFold =
          (isOutermost(columns.slice(from, nth)) && isHalfFold(column, column.to)) ||
          (isOutermost(columns.slice(nth + 1, to)) && isHalfFold(column, column.from));
        return isFold && to - from > 3 ? { nth, aside: 'fold' } : { nth };
      });
      const offCentre = ({ nth }: Placed): number => Math.abs(nth + 0.5 - middleOf({ from, to }));
      const [fold] = placed
        .filter((one) => to - from >= 13 && offCentre(one) <= 1.5 && isWholeFold(columns[one.nth]!))
        .sort((a, b) => offCentre(a) - offCentre(b));
      if (!fold) return [placed];
      const at = placed.indexOf(fold);
      return [[...placed.slice(0, at), { ...fold, aside: 'fold' as const }], placed.slice(at + 1)];
    });
  if (halves.length === 0) halves.push([]);
  columns.forEach(({ cells }, nth) => {
    if (cells.length === 0 || halves.flat().some((placed) => placed.nth === nth)) return;
    const half = halves.findLast(([first]) => first && first.nth < nth) ?? halves[0]!;
    half.push({ nth, aside: 'margin' });
    half.sort((a, b) => a.nth - b.nth);
  });
  return halves;
}
