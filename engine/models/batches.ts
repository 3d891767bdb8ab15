import type { Feed } from './runtime';

/** Groups items of about one length, so that no batch holds more than `tokens` once padded. */
export function batchesOf<T>(
  items: readonly T[],
  lengthOf: (item: T) => number,
  tokens: number,
): T[][] {
  const batches: T[][] = [];
  for (const item of [...items].sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const last = batches.at(-1);
    if (last && (last.length + 1) * lengthOf(last[0]!) <= tokens) last.push(item);
    else batches.push([item]);
  }
  return batches;
}

/** Rows of `width` values for each token, padded with zeros to `length` tokens. */
export function stacked(
  rows: readonly (Int32Array | Float32Array)[],
  length: number,
  width?: number,
): Feed {
  const dims = width === undefined ? [rows.length, length] : [rows.length, length, width];
  const size = length * (width ?? 1);
  if (rows.length === 1 && rows[0]!.length === size) return { data: rows[0]!, dims };
  const data =
    rows[0] instanceof Int32Array
      ? new Int32Array(rows.length * size)
      : new Float32Array(rows.length * size);
  rows.forEach((row, at) => data.set(row, at * size));
  return { data, dims };
}

/** The same row for each of `length` tokens. */
export function repeated(row: readonly number[], length: number): Float32Array {
  const rows = new Float32Array(length * row.length);
  for (let at = 0; at < rows.length; at++) rows[at] = row[at % row.length]!;
  return rows;
}
