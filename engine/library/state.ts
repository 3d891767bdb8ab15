import { UNEDITED, type Editorial } from '../../core/editions/editorial';
import type { Edit } from '../../core/edits/edit';
import type { StoredHalves } from '../../core/edits/marked-block';
import type { Decision } from '../../core/marks/proof';
import { keyOf, type Span } from '../../core/spans/span';
import type { Address, Stretch } from '../../core/text/address';
import type { Database } from './database';

/** One book's decisions and spans as they now stand. */
export class StoredState implements StoredHalves {
  /** Most decisions of a long book read alike, and can be one object. */
  private readonly parsed = new Map<string, Decision>();
  private readonly sql;

  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {
    this.sql = {
      at: db
        .prepare<[number, Address], string>(
          'SELECT decision FROM decisions WHERE book = ? AND address = ?',
        )
        .pluck(),
      within: db
        .prepare<[number, Address, Address], [Address, string]>(
          'SELECT address, decision FROM decisions WHERE book = ? AND address BETWEEN ? AND ?',
        )
        .raw(),
      decide: db.prepare('INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)'),
      undecide: db.prepare('DELETE FROM decisions WHERE book = ? AND address = ?'),
      add: db.prepare('INSERT OR REPLACE INTO spans VALUES (?, ?, ?)'),
      remove: db.prepare('DELETE FROM spans WHERE book = ? AND key = ?'),
    };
  }

  private parse(json: string): Decision {
    if (this.parsed.size > 10_000) this.parsed.clear();
    if (!this.parsed.has(json)) this.parsed.set(json, JSON.parse(json) as Decision);
    return this.parsed.get(json)!;
  }

  at(address: Address): Decision | undefined {
    const json = this.sql.at.get(this.book, address);
    return json === undefined ? undefined : this.parse(json);
  }

  within({ from, to }: Stretch<Address>): Map<Address, Decision> {
    const rows = this.sql.within.all(this.book, from, to);
    return new Map(rows.map(([address, json]) => [address, this.parse(json)]));
  }

  spans(): Span[] {
    return this.db
      .prepare<[number], string>('SELECT span FROM spans WHERE book = ?')
      .pluck()
      .all(this.book)
      .map((json) => JSON.parse(json) as Span);
  }

  editorial(): Editorial {
    const json = this.db
      .prepare<[number], string | null>('SELECT editorial FROM books WHERE id = ?')
      .pluck()
      .get(this.book);
    return json ? (JSON.parse(json) as Editorial) : UNEDITED;
  }

  /** Only the journal calls this, in the transaction of the edit's entry. */
  enter({ gaps, spans, editorial }: Edit): void {
    const { book, sql } = this;
    if (editorial)
      this.db
        .prepare('UPDATE books SET editorial = ? WHERE id = ?')
        .run(JSON.stringify(editorial.after), book);
    for (const { address, after } of gaps)
      if (after) sql.decide.run(book, address, JSON.stringify(after));
      else sql.undecide.run(book, address);
    for (const { before, after } of spans)
      if (after) sql.add.run(book, keyOf(after), JSON.stringify(after));
      else if (before) sql.remove.run(book, keyOf(before));
  }
}
