// The twin of `book_counts.py` in the trainer.
import { STOPS } from '../text/marks';
import { hashOf } from '../text/hash';

const ORDERS = [1, 2, 3, 4];
/** The group of each label: none ， 。？！ 、 ； ： */
export const GROUP_OF = [0, 1, 2, 3, 4, 5, 2, 2] as const;
const GROUPS = 6;
const STYLE_PRIOR = 50;

export const BOOK_COUNTS_WIDTH = ORDERS.reduce(
  (sum, order) => sum + (order + 1) * GROUPS,
  STOPS.length,
);

/** The label of a gap that nobody has confirmed. */
export const UNTAUGHT = 255;

/** A passage to learn from: its tokens, and a stop label or UNTAUGHT for each gap. */
export interface Lesson {
  readonly tokens: Int32Array;
  readonly labels: Uint8Array;
}

export const taughtIn = ({ labels }: Lesson): number =>
  labels.reduce((sum, label) => sum + Number(label !== UNTAUGHT), 0);

interface Table {
  /** From an n-gram's hash to the start of its row, which has GROUPS cells for each gap touched. */
  readonly rows: Map<number, number>;
  cells: Uint32Array;
}

/** How confirmed text punctuated the 1- to 4-grams around each of its gaps. */
export class BookCounts {
  private readonly tables = ORDERS.map((): Table => ({
    rows: new Map(),
    cells: new Uint32Array(1024),
  }));
  private readonly used = new Float64Array(STOPS.length + 1);

  constructor(lessons: Iterable<Lesson> = []) {
    for (const lesson of lessons) this.add(lesson);
  }

  /** With `times` at -1, takes back a lesson that was added. */
  add({ tokens, labels }: Lesson, times: 1 | -1 = 1): void {
    for (const label of labels) if (label !== UNTAUGHT) this.used[label]! += times;
    ORDERS.forEach((order, nth) => {
      const table = this.tables[nth]!;
      for (let start = 0; start + order <= tokens.length; start++) {
        let row: number | undefined;
        for (let place = 0; place <= order; place++) {
          const label = labels[start + place - 1] ?? UNTAUGHT;
          if (label === UNTAUGHT) continue;
          row ??= rowIn(table, hashOf(tokens, start, order) | 0, (order + 1) * GROUPS);
          table.cells[row + place * GROUPS + GROUP_OF[label]!]! += times;
        }
      }
    });
  }

  /** The model's `book_counts` input for gaps `from` to `to`, from all of `counts` together. */
  static input(
    counts: readonly BookCounts[],
    tokens: Int32Array,
    from: number,
    to: number,
    stopMix: readonly number[],
  ): Float32Array {
    const input = new Float32Array((to - from) * BOOK_COUNTS_WIDTH);
    let column = 0;
    ORDERS.forEach((order, nth) => {
      for (
        let start = Math.max(from + 1 - order, 0);
        start <= Math.min(to, tokens.length - order);
        start++
      )
        for (const { tables } of counts) {
          const { rows, cells } = tables[nth]!;
          const row = rows.get(hashOf(tokens, start, order) | 0);
          if (row === undefined) continue;
          for (let cell = 0; cell < (order + 1) * GROUPS; cell++) {
            const gap = start + Math.floor(cell / GROUPS) - 1;
            if (gap >= from && gap < to)
              input[(gap - from) * BOOK_COUNTS_WIDTH + column + cell]! += cells[row + cell]!;
          }
        }
      column += (order + 1) * GROUPS;
    });

    const used = STOPS.map((_, stop) => counts.reduce((sum, { used }) => sum + used[stop + 1]!, 0));
    const stops = used.reduce((sum, count) => sum + count);
    const style = used.map(
      (count, stop) => Math.log((count / stopMix[stop]! + STYLE_PRIOR) / (stops + STYLE_PRIOR)) / 2,
    );
    for (let row = 0; row < input.length; row += BOOK_COUNTS_WIDTH) {
      for (let group = row; group < row + column; group += GROUPS) {
        let total = 1;
        for (let cell = group; cell < group + GROUPS; cell++) total += input[cell]!;
        for (let cell = group; cell < group + GROUPS; cell++) input[cell]! /= total;
      }
      input.set(style, row + column);
    }
    return input;
  }
}

function rowIn(table: Table, hash: number, width: number): number {
  let row = table.rows.get(hash);
  if (row !== undefined) return row;
  table.rows.set(hash, (row = table.rows.size * width));
  if (row + width > table.cells.length) {
    const grown = new Uint32Array(2 * table.cells.length);
    grown.set(table.cells);
    table.cells = grown;
  }
  return row;
}
