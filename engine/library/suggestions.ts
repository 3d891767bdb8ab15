import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Scores } from '../../core/decode/suggest';
import type { Address } from '../../core/text/address';
import { ifPossible, type Database } from './database';

/** What the network's scores were made from. Equal stamps mean equal scores. */
export interface Stamp {
  /** A hash of the model, the settings, the text and what was given in it. */
  readonly basis: string;
  /** A hash of all that was confirmed in the book, which the model follows. */
  readonly lessons: string;
}

/** Scores as they are stored. Suggestions are made from this form, whether or not it was. */
export interface Packed {
  /** How many scores there are for stops, pairs and names. */
  readonly sizes: readonly number[];
  readonly steps: Uint16Array;
}

export type Stamped = Stamp & Packed;

const STEPS = 0xffff;

export function packed({ stops, pairs, names }: Scores): Packed {
  const heads = names ? [stops, pairs, names] : [stops, pairs];
  const steps = new Uint16Array(stops.length + pairs.length + (names?.length ?? 0));
  let at = 0;
  for (const head of heads) for (const score of head) steps[at++] = score * STEPS + 0.5;
  return { sizes: heads.map(({ length }) => length), steps };
}

export function unpacked({ sizes, steps }: Packed): Scores {
  const all = new Float32Array(steps.length);
  for (let at = 0; at < all.length; at++) all[at] = steps[at]! / STEPS;
  let end = 0;
  const [stops, pairs, names] = sizes.map((size) => all.subarray(end, (end += size)));
  return { stops: stops!, pairs: pairs!, names };
}

/** The network's last scores for one book's segments. They can always be made again. */
export class StoredScores {
  private readonly select;
  private readonly insert;

  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {
    this.select = db.prepare<
      [number, Address, string],
      { lessons: string; suggestion: string; chances: Buffer }
    >(
      'SELECT lessons, suggestion, chances FROM suggestions WHERE book = ? AND address = ? AND basis = ?',
    );
    this.insert = db.prepare('INSERT OR REPLACE INTO suggestions VALUES (?, ?, ?, ?, ?, ?)');
  }

  find(address: Address, basis: string): Stamped | undefined {
    const row = this.select.get(this.book, address, basis);
    if (!row) return undefined;
    const steps = new Uint16Array(Uint8Array.from(inflateRawSync(row.chances)).buffer);
    return { basis, lessons: row.lessons, sizes: JSON.parse(row.suggestion) as number[], steps };
  }

  /** A cache need not wait for the disk. The next edit's commit flushes it. */
  keep(all: readonly (readonly [Address, Stamped])[]): void {
    const synchronous = this.db.pragma('synchronous', { simple: true }) as number;
    this.db.pragma('synchronous = NORMAL');
    try {
      ifPossible(
        this.db.transaction(() => {
          for (const [address, { basis, lessons, sizes, steps }] of all)
            this.insert.run(
              ...[this.book, address, basis, lessons],
              JSON.stringify(sizes),
              deflateRawSync(steps, { level: 1 }),
            );
        }),
      );
    } finally {
      this.db.pragma(`synchronous = ${synchronous}`);
    }
  }
}
