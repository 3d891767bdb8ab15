/** Found, and in the gold, and both. */
export interface Counts {
  found: number;
  gold: number;
  right: number;
}

/** In percent, with the number of gold marks. */
export interface Figures {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly support: number;
}

export const noCounts = (): Counts => ({ found: 0, gold: 0, right: 0 });

export const percent = (part: number, whole: number): number =>
  whole > 0 ? Math.round((10000 * part) / whole) / 100 : 0;

export const figuresOf = ({ found, gold, right }: Counts): Figures => ({
  precision: percent(right, found),
  recall: percent(right, gold),
  f1: percent(2 * right, found + gold),
  support: gold,
});

export function addCounts(into: Counts, { found, gold, right }: Counts): void {
  into.found += found;
  into.gold += gold;
  into.right += right;
}

/** Agreement on stops, gap by gap. Labels are 0 for no stop. */
export class StopCounts {
  readonly break = noCounts();
  readonly mark = noCounts();

  add(gold: number, found: number): void {
    if (gold === 0 && found === 0) return;
    const [inGold, isFound] = [Number(gold > 0), Number(found > 0)];
    addCounts(this.break, { gold: inGold, found: isFound, right: inGold * isFound });
    addCounts(this.mark, { gold: inGold, found: isFound, right: Number(gold === found) });
  }

  figures(): { break: Figures; mark: Figures } {
    return { break: figuresOf(this.break), mark: figuresOf(this.mark) };
  }
}
