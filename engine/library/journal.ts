import type { Address } from '../../core/text/address';
import type { Annotation } from '../../core/spans/span';
import {
  emptyLedger,
  enter,
  firstAddress,
  inverse,
  type Action,
  type Change,
  type Edit,
  type Ledger,
} from '../../core/edits/edit';
import { Refusal } from '../../core/messages/refusal';
import type { Context } from '../../core/marks/excerpt';
import type { Decision } from '../../core/marks/proof';
import type { Database } from './database';

export interface JournalEntry {
  readonly id: number;
  readonly action: Action;
  readonly madeAt: string;
  readonly state: 'done' | 'undone';
  readonly address: Address;
  /** How many gaps and annotations it changed. */
  readonly size: number;
}

/** An edit with all that the library keeps about it. */
export interface DatedEdit extends Edit {
  readonly madeAt: string;
  readonly gaps: readonly (Edit['gaps'][number] & { readonly context?: Context | null })[];
}

/** Another window or command changed the book first. */
export class OutOfDate extends Refusal {}

type Stored = Change<string>;

const stored = (value: object | null | undefined): string | null =>
  value ? JSON.stringify(value) : null;
const ENTRY = 'id, action, made_at AS madeAt, state, address, size';

/** One book's edits. Each method that writes has committed to disk when it returns. */
export class Journal {
  /** Most decisions of a long book read alike, and can be one object. */
  private readonly parsed = new Map<string, unknown>();

  constructor(
    private readonly db: Database,
    private readonly book: number,
    /** The book's revision as this journal last saw it. */
    public revision: number,
  ) {}

  private parse<T>(json: string | null): T | null {
    if (json === null) return null;
    if (this.parsed.size > 10_000) this.parsed.clear();
    if (!this.parsed.has(json)) this.parsed.set(json, JSON.parse(json));
    return this.parsed.get(json) as T;
  }

  private read({ id, action, madeAt }: JournalEntry): DatedEdit {
    const gaps = this.db
      .prepare<[number], Stored & { address: Address; context: string | null }>(
        'SELECT address, before, after, context FROM gap_changes WHERE edit = ?',
      )
      .all(id);
    const annotations = this.db
      .prepare<[number], Stored>(
        'SELECT before, after FROM annotation_changes WHERE edit = ? ORDER BY rowid',
      )
      .all(id);
    return {
      action,
      madeAt,
      gaps: gaps.map(({ address, before, after, context }) => ({
        address,
        before: this.parse<Decision>(before),
        after: this.parse<Decision>(after),
        context: this.parse<Context>(context),
      })),
      annotations: annotations.map(({ before, after }) => ({
        before: this.parse<Annotation>(before),
        after: this.parse<Annotation>(after),
      })),
    };
  }

  /** The edits that stand, oldest first. */
  *edits(): Generator<DatedEdit> {
    for (const entry of this.db
      .prepare<[number], JournalEntry>(
        `SELECT ${ENTRY} FROM edits WHERE book = ? AND state = 'done' ORDER BY id`,
      )
      .all(this.book))
      yield this.read(entry);
  }

  ledger(): Ledger {
    const ledger = emptyLedger();
    for (const edit of this.edits()) enter(ledger, edit);
    return ledger;
  }

  /** The latest entries, newest first. */
  history(limit: number): JournalEntry[] {
    return this.db
      .prepare<[number, number], JournalEntry>(
        `SELECT ${ENTRY} FROM edits WHERE book = ? AND state != 'abandoned' ORDER BY id DESC LIMIT ?`,
      )
      .all(this.book, limit);
  }

  private next(way: 'undo' | 'redo'): JournalEntry | undefined {
    const order =
      way === 'undo' ? `state = 'done' ORDER BY id DESC` : `state = 'undone' ORDER BY id`;
    return this.db
      .prepare<[number], JournalEntry>(
        `SELECT ${ENTRY} FROM edits WHERE book = ? AND ${order} LIMIT 1`,
      )
      .get(this.book);
  }

  private commit({ gaps }: Edit, write: () => void): void {
    // A gap counts as decided by its closing half, whose address is even.
    const decided = gaps.reduce(
      (sum, { address, before, after }) =>
        sum + (address % 2 ? 0 : Number(!!after) - Number(!!before)),
      0,
    );
    this.db
      .transaction(() => {
        const { changes } = this.db
          .prepare(
            'UPDATE books SET decided = decided + ?, revision = revision + 1 WHERE id = ? AND revision = ?',
          )
          .run(decided, this.book, this.revision);
        if (changes === 0)
          throw new OutOfDate(`${this.db.name}: the book was changed in another window`);
        write();
      })
      .immediate();
    this.revision++;
  }

  /** What was undone can no longer be redone, though it stays in the library. */
  record(edit: DatedEdit): void {
    this.commit(edit, () => {
      this.db
        .prepare(`UPDATE edits SET state = 'abandoned' WHERE book = ? AND state = 'undone'`)
        .run(this.book);
      const size =
        edit.gaps.filter(({ address }) => address % 2 === 0).length + edit.annotations.length;
      const { lastInsertRowid: id } = this.db
        .prepare(`INSERT INTO edits VALUES (NULL, ?, ?, ?, 'done', ?, ?)`)
        .run(this.book, edit.action, edit.madeAt, firstAddress(edit) ?? 0, size || 1);
      const [gap, annotation] = [
        this.db.prepare('INSERT INTO gap_changes VALUES (?, ?, ?, ?, ?)'),
        this.db.prepare('INSERT INTO annotation_changes VALUES (?, ?, ?)'),
      ];
      for (const { address, before, after, context } of edit.gaps)
        gap.run(id, address, stored(before), stored(after), stored(context));
      for (const { before, after } of edit.annotations)
        annotation.run(id, stored(before), stored(after));
    });
  }

  /** Returns the edit that makes a ledger follow suit, or nothing at the end of the history. */
  travel(way: 'undo' | 'redo'): { edit: Edit; address: Address } | undefined {
    const entry = this.next(way);
    if (!entry) return undefined;
    const edit = way === 'undo' ? inverse(this.read(entry)) : this.read(entry);
    this.commit(edit, () =>
      this.db
        .prepare('UPDATE edits SET state = ? WHERE id = ?')
        .run(way === 'undo' ? 'undone' : 'done', entry.id),
    );
    return { edit, address: entry.address };
  }
}
