import {
  conflictsAfter,
  type Conflict,
  type Exchange,
  type Turns,
} from '../../core/merging/exchange';
import type { Database } from './database';

/** An edit that stands and has an exchange. */
export interface Exchanged {
  readonly id: number;
  readonly uid: string;
  readonly madeAt: string;
  readonly exchange: Exchange;
}

/** What one book's history keeps for merging. Only the journal, and making a book, write to it. */
export class ExchangeStore {
  /** By the edit's uid. A merge's may be megabytes long, and a review asks for it at every key. */
  private readonly parsed = new Map<string, Exchange>();
  private readonly select;

  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {
    this.select = db
      .prepare<[number], string>('SELECT exchange FROM exchanges WHERE edit = ?')
      .pluck();
  }

  of(edit: number): Exchange | undefined {
    const json = this.select.get(edit);
    return json === undefined ? undefined : (JSON.parse(json) as Exchange);
  }

  add(edit: number | bigint, exchange: Exchange): void {
    this.db.prepare('INSERT INTO exchanges VALUES (?, ?)').run(edit, JSON.stringify(exchange));
  }

  /** Oldest first. */
  standing(): Exchanged[] {
    // CROSS JOIN has SQLite start from the few exchanges, and not from the many edits.
    return this.db
      .prepare<[number], Omit<Exchanged, 'exchange'>>(
        `SELECT id, uid, made_at AS madeAt FROM exchanges CROSS JOIN edits ON edit = id
         WHERE book = ? AND state = 'done' ORDER BY edit`,
      )
      .all(this.book)
      .map((row) => {
        if (!this.parsed.has(row.uid)) this.parsed.set(row.uid, this.of(row.id)!);
        return { ...row, exchange: this.parsed.get(row.uid)! };
      });
  }

  conflicts(): Conflict[] {
    return conflictsAfter(this.standing().map(({ exchange }) => exchange)).conflicts;
  }

  turns(): Turns {
    const rows = this.db.prepare<[number], [string, number]>(
      'SELECT uid, turns FROM turns WHERE book = ?',
    );
    return new Map(rows.raw().all(this.book));
  }

  setTurns(turns: Turns): void {
    const insert = this.db.prepare('INSERT OR REPLACE INTO turns VALUES (?, ?, ?)');
    for (const [uid, times] of turns) insert.run(this.book, uid, times);
  }

  /** An edit that an earlier release undid was not counted, so its redo is the second turn. */
  countTurn(uid: string, way: 'undo' | 'redo'): void {
    this.db
      .prepare('INSERT INTO turns VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET turns = turns + 1')
      .run(this.book, uid, way === 'undo' ? 1 : 2);
  }
}
