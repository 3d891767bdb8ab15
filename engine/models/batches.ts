// A network's inputs travel as rows, in few bytes, and become tensors only where they are run.

/** One input of a network, for one sequence of tokens. */
export interface Input {
  /** An `Int32Array` is fed as it is, and the others as floats. */
  readonly data: Int32Array | Float32Array | Int8Array;
  /** Values for each token, where the input has that dimension. */
  readonly width?: number;
  /** What each value is multiplied by. */
  readonly scale?: number;
  /** Whether `data` is one token's values, which every token has. */
  readonly repeats?: boolean;
  /** A picture's dimensions, in place of tokens and their width. A picture is a batch by itself. */
  readonly shape?: readonly number[];
}

/** One sequence of tokens, as a network reads it. */
export interface Row {
  readonly length: number;
  readonly inputs: Readonly<Record<string, Input>>;
}

/** The first row is the longest, and the others are padded to its length. */
export type Batch = readonly Row[];

export const tokensIn = (batch: Batch): number => batch.length * batch[0]!.length;

/** Groups rows of about one length, so that no batch holds more than `tokens` once padded. */
export function batchesOf<T extends Row>(rows: readonly T[], tokens: number): T[][] {
  const batches: T[][] = [];
  for (const row of [...rows].sort((a, b) => b.length - a.length)) {
    const last = batches.at(-1);
    if (last && (last.length + 1) * last[0]!.length <= tokens) last.push(row);
    else batches.push([row]);
  }
  return batches;
}

/** The same with no padding, which would let a row's neighbours change its rounding. */
export function unpaddedBatchesOf<T extends Row>(rows: readonly T[], tokens: number): T[][] {
  const byLength = new Map<number, T[]>();
  for (const row of rows) if (!byLength.get(row.length)?.push(row)) byLength.set(row.length, [row]);
  return [...byLength.values()].flatMap((alike) => batchesOf(alike, tokens));
}

export interface Feed {
  readonly data: Int32Array | Float32Array;
  readonly dims: readonly number[];
}

function write(
  target: Feed['data'],
  start: number,
  size: number,
  { data, scale, repeats }: Input,
): void {
  if (scale === undefined) target.set(data, start);
  else for (let at = 0; at < data.length; at++) target[start + at] = data[at]! * scale;
  for (let done = data.length; repeats && done < size; done *= 2)
    target.copyWithin(start + done, start, start + Math.min(done, size - done));
}

/** Makes tensors of batches, in memory that it uses again for the next batch. */
export class Stacker {
  private readonly buffers = new Map<string, ArrayBuffer>();

  /** One input of each row, padded with zeros. It is good until that input is next stacked. */
  stack(batch: Batch, name: string): Feed {
    const { length, inputs } = batch[0]!;
    const { data: first, width, shape } = inputs[name]!;
    if (shape) return { data: first as Float32Array, dims: [1, ...shape] };
    const size = length * (width ?? 1);
    const bytes = 4 * batch.length * size;
    if ((this.buffers.get(name)?.byteLength ?? -1) < bytes)
      this.buffers.set(name, new ArrayBuffer(bytes));
    const Values = first instanceof Int32Array ? Int32Array : Float32Array;
    const data = new Values(this.buffers.get(name)!, 0, batch.length * size);
    batch.forEach((row, nth) => {
      const own = row.length * (width ?? 1);
      write(data, nth * size, own, row.inputs[name]!);
      data.fill(0, nth * size + own, (nth + 1) * size);
    });
    const dims = [batch.length, length];
    return { data, dims: width === undefined ? dims : [...dims, width] };
  }
}
