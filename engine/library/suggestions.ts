import type { Address } from '../../core/text/address';
import type { PlacedMark, Suggestion } from '../../core/marks/proof';
import { ifPossible, type Database } from './database';

export interface Made {
  readonly suggestion: Suggestion;
  /** A hash of the model, the text and what was given. */
  readonly basis: string;
  /** The book's revision, and so its counts, at the time. */
  readonly revision: number;
}

const STEPS = 0xffff;

/** The `marks` column: the gaps' marks, or those and the names where the model knows names. */
type Marks = [number, PlacedMark[]][];
type Stored = Marks | { marks: Marks; names: Suggestion['names'] };

/** The suggestions last made for one book's sheets. They can always be made again. */
export class StoredSuggestions {
  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {}

  find(address: Address, basis: string): Made | undefined {
    const row = this.db
      .prepare<
        [number, Address, string],
        { revision: number; model: string; marks: string; chances: Buffer }
      >(
        'SELECT revision, model, marks, chances FROM suggestions WHERE book = ? AND address = ? AND basis = ?',
      )
      .get(this.book, address, basis);
    if (!row) return undefined;
    const chances = Float32Array.from(new Uint16Array(Uint8Array.from(row.chances).buffer)).map(
      (steps) => steps / STEPS,
    );
    const stored = JSON.parse(row.marks) as Stored;
    const { marks, ...named } = Array.isArray(stored) ? { marks: stored } : stored;
    return {
      basis,
      revision: row.revision,
      suggestion: {
        model: row.model,
        chances,
        marks: new Map(marks),
        ...named,
      },
    };
  }

  keep(all: readonly (readonly [Address, Made])[]): void {
    const insert = this.db.prepare(
      'INSERT OR REPLACE INTO suggestions VALUES (?, ?, ?, ?, ?, ?, ?)',
    );
    ifPossible(
      this.db.transaction(() => {
        for (const [address, { basis, revision, suggestion }] of all) {
          const chances = new Uint16Array(
            suggestion.chances.map((chance) => Math.round(chance * STEPS)),
          );
          const [marks, names] = [[...suggestion.marks], suggestion.names];
          insert.run(
            this.book,
            address,
            basis,
            revision,
            suggestion.model,
            JSON.stringify(names ? { marks, names } : marks),
            Buffer.from(chances.buffer),
          );
        }
      }),
    );
  }
}
