import type { PlacedMark, Suggestion } from '../../core/marks/proof';
import type { Address } from '../../core/text/address';
import { ifPossible, type Database } from './database';

/** What a suggestion was made from. Equal stamps mean equal suggestions. */
export interface Stamp {
  /** A hash of the model, the settings, the text and what was given in it. */
  readonly basis: string;
  /** A hash of all that was confirmed in the book, which the model follows. */
  readonly lessons: string;
}

export interface Stamped extends Stamp {
  readonly suggestion: Suggestion;
}

type Written = Omit<Suggestion, 'marks' | 'chances'> & { marks: [number, PlacedMark[]][] };

const STEPS = 0xffff;

const packed = (chances: Float32Array): Uint16Array =>
  new Uint16Array(chances.map((chance) => Math.round(chance * STEPS)));
const unpacked = (steps: Uint16Array): Float32Array =>
  new Float32Array(steps).map((step) => step / STEPS);

/** The suggestion as it will be read back, so that nothing depends on whether it was. */
export const asStored = (suggestion: Suggestion): Suggestion => ({
  ...suggestion,
  chances: unpacked(packed(suggestion.chances)),
});

/** The suggestions last made for one book's segments. They can always be made again. */
export class StoredSuggestions {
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
    const { marks, ...rest } = JSON.parse(row.suggestion) as Written;
    const chances = unpacked(new Uint16Array(Uint8Array.from(row.chances).buffer));
    return { basis, lessons: row.lessons, suggestion: { ...rest, marks: new Map(marks), chances } };
  }

  /** A cache need not wait for the disk. The next edit's commit flushes it. */
  keep(all: readonly (readonly [Address, Stamped])[]): void {
    const synchronous = this.db.pragma('synchronous', { simple: true }) as number;
    this.db.pragma('synchronous = NORMAL');
    try {
      ifPossible(
        this.db.transaction(() => {
          for (const [address, { basis, lessons, suggestion }] of all)
            this.insert.run(
              ...[this.book, address, basis, lessons],
              JSON.stringify({ ...suggestion, marks: [...suggestion.marks], chances: undefined }),
              Buffer.from(packed(suggestion.chances).buffer),
            );
        }),
      );
    } finally {
      this.db.pragma(`synchronous = ${synchronous}`);
    }
  }
}
