import { randomUUID } from 'node:crypto';
import { inverse, siteOf, type Action, type Change, type Edit } from '../../core/edits/edit';
import type { Context } from '../../core/marks/excerpt';
import type { Decision } from '../../core/marks/proof';
import type { DecidedCounts } from '../../core/marks/tally';
import type { Exchange } from '../../core/merging/exchange';
import { Refusal } from '../../core/messages/refusal';
import type { Span } from '../../core/spans/span';
import { leansOnNext, type Address } from '../../core/text/address';
import { AuthorStore } from './authors';
import type { Database } from './database';
import { ExchangeStore } from './exchanges';
import { generationOf } from './generation';
import { StoredState } from './state';

export interface JournalEntry {
  readonly id: number;
  readonly uid: string;
  readonly author: string | null;
  readonly action: Action;
  readonly madeAt: string;
  /** An edit that was undone is `abandoned` by the next one that is made. */
  readonly state: 'done' | 'undone' | 'abandoned';
  readonly address: Address;
  /** How many gaps and spans it changed. */
  readonly size: number;
}

/** An edit with all that the library keeps about it. */
export interface SignedEdit extends Edit {
  /** The same in every library that has the edit, and in no other edit. */
  readonly uid: string;
  /** The id of the library in which it was made, where that is known. */
  readonly author: string | null;
  readonly madeAt: string;
  readonly gaps: readonly (Edit['gaps'][number] & { readonly context?: Context | null })[];
  readonly exchange?: Exchange;
}

/** What is saved with an edit, of the key that made it. */
export interface Press {
  /** Tells a key that is sent again from a new one. */
  readonly token?: string | null;
  /** Where the book is to open. The window notes its cursor too, but a moment later. */
  readonly cursor?: Address;
  /** Writes what the edit needs, such as a witness's files, in its transaction. */
  readonly alongside?: () => void;
}

/** Another process changed the book first. */
export class OutOfDate extends Refusal {}

const stored = (value: object | null | undefined): string | null =>
  value ? JSON.stringify(value) : null;
const parsed = <T>(json: string | null): T | null =>
  json === null ? null : (JSON.parse(json) as T);
const ENTRIES =
  'SELECT id, uid, author, action, made_at AS madeAt, state, address, size FROM edits WHERE book = ?';
const UNCHANGED: DecidedCounts = { characters: 0, decided: 0 };
/** A key press that is sent again follows its first sending within so many edits. */
const RESENT_WITHIN = 64;

/** One book's edits, and the state that they add up to. A method that writes has committed when it returns. */
export class Journal {
  readonly state: StoredState;
  readonly exchanges: ExchangeStore;
  /** The library's own. */
  readonly author: string;
  private readonly generation: string;
  private readonly sql;

  constructor(
    private readonly db: Database,
    private readonly book: number,
    /** The book's revision as this journal last saw it. */
    public revision: number,
  ) {
    this.state = new StoredState(db, book);
    this.exchanges = new ExchangeStore(db, book);
    this.generation = generationOf(db);
    this.author = new AuthorStore(db).own().id;
    this.sql = {
      gaps: db.prepare<[number], Change<string> & { address: Address; context: string | null }>(
        'SELECT address, before, after, context FROM gap_changes WHERE edit = ?',
      ),
      spans: db.prepare<[number], Change<string>>(
        'SELECT before, after FROM span_changes WHERE edit = ? ORDER BY rowid',
      ),
      editorial: db
        .prepare<[number], string | null>('SELECT editorial FROM edits WHERE id = ?')
        .pluck(),
      current: db.prepare(
        'SELECT 1 FROM books, generation WHERE (books.id, revision, generation.id) = (?, ?, ?)',
      ),
      taken: db.prepare(
        `SELECT 1 FROM edits WHERE id > (SELECT max(id) FROM edits) - ${RESENT_WITHIN} AND token = ?`,
      ),
      advance: db.prepare(
        `UPDATE books SET characters = characters + ?, decided = decided + ?, revision = revision + 1
         WHERE id = ?`,
      ),
      place: db.prepare('UPDATE books SET cursor = ? WHERE id = ?'),
      abandon: db.prepare(
        `UPDATE edits SET state = 'abandoned' WHERE book = ? AND state = 'undone'`,
      ),
      addEdit: db.prepare('INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)'),
      addGap: db.prepare('INSERT INTO gap_changes VALUES (?, ?, ?, ?, ?)'),
      addSpan: db.prepare('INSERT INTO span_changes VALUES (?, ?, ?)'),
    };
  }

  private read({ id, uid, author, action, madeAt }: JournalEntry): SignedEdit {
    return {
      ...{ uid, author, action, madeAt, exchange: this.exchanges.of(id) },
      editorial: parsed<Edit['editorial']>(this.sql.editorial.get(id) ?? null) ?? undefined,
      gaps: this.sql.gaps.all(id).map(({ address, before, after, context }) => ({
        address,
        before: parsed<Decision>(before),
        after: parsed<Decision>(after),
        context: parsed<Context>(context),
      })),
      spans: this.sql.spans.all(id).map(({ before, after }) => ({
        before: parsed<Span>(before),
        after: parsed<Span>(after),
      })),
    };
  }

  private entries(clause: string, ...values: (string | number)[]): JournalEntry[] {
    return this.db
      .prepare<unknown[], JournalEntry>(`${ENTRIES} AND ${clause}`)
      .all(this.book, ...values);
  }

  edit(id: number): SignedEdit {
    return this.read(this.entries('id = ?', id)[0]!);
  }

  /** The edits in one state, oldest first. */
  *edits(state: JournalEntry['state'] = 'done'): Generator<SignedEdit> {
    for (const entry of this.entries('state = ? ORDER BY id', state)) yield this.read(entry);
  }

  /** The latest entries, newest first. */
  history(limit: number): JournalEntry[] {
    const latest = (state: string): JournalEntry[] =>
      this.entries('state = ? ORDER BY id DESC LIMIT ?', state, limit);
    return [...latest('undone'), ...latest('done')].slice(0, limit);
  }

  get isCurrent(): boolean {
    return this.sql.current.get(this.book, this.revision, this.generation) !== undefined;
  }

  hasTaken(token: string): boolean {
    return this.sql.taken.get(token) !== undefined;
  }

  private commit(edit: Edit, { characters, decided }: DecidedCounts, write: () => void): void {
    this.db
      .transaction(() => {
        if (!this.isCurrent)
          throw new OutOfDate('{0}: the book was changed in another window', this.db.name);
        this.sql.advance.run(characters, decided, this.book);
        this.state.enter(edit);
        write();
      })
      .immediate();
    this.revision++;
  }

  private insert(edit: SignedEdit, state: JournalEntry['state'], token: string | null): void {
    const size =
      edit.gaps.filter(({ address }) => !leansOnNext(address)).length + edit.spans.length;
    const { lastInsertRowid: id } = this.sql.addEdit.run(
      ...[
        this.book,
        edit.action,
        edit.madeAt,
        state,
        siteOf(edit),
        size || 1,
        token,
        stored(edit.editorial),
        edit.uid,
        edit.author,
      ],
    );
    for (const { address, before, after, context } of edit.gaps)
      this.sql.addGap.run(id, address, stored(before), stored(after), stored(context));
    for (const { before, after } of edit.spans)
      this.sql.addSpan.run(id, stored(before), stored(after));
    if (edit.exchange) this.exchanges.add(id, edit.exchange);
  }

  /** A new edit, as this library's own. */
  signed(edit: Omit<SignedEdit, 'uid' | 'author' | 'madeAt'>): SignedEdit {
    return { ...edit, uid: randomUUID(), author: this.author, madeAt: new Date().toISOString() };
  }

  /** `gained` is its effect on the book's counts. What was undone can no longer be redone. */
  record(
    edit: SignedEdit,
    gained = UNCHANGED,
    { token = null, cursor, alongside }: Press = {},
  ): void {
    this.commit(edit, gained, () => {
      if (cursor !== undefined) this.sql.place.run(cursor, this.book);
      alongside?.();
      this.sql.abandon.run(this.book);
      this.insert(edit, 'done', token);
    });
  }

  /** Adds an edit that does not stand, for a history that is being copied. */
  recordAside(edit: SignedEdit, state: 'undone' | 'abandoned'): void {
    this.insert(edit, state, null);
  }

  /** Empties the history and the state, for the caller to record them anew in the same transaction. */
  clear(): void {
    for (const table of ['edits', 'decisions', 'spans'])
      this.db.prepare(`DELETE FROM ${table} WHERE book = ?`).run(this.book);
    this.db.prepare('UPDATE books SET editorial = NULL WHERE id = ?').run(this.book);
  }

  /** The edit that an undo or a redo would make, and the way to make it. Nothing at the history's end. */
  next(
    way: 'undo' | 'redo',
  ): { edit: Edit; address: Address; take(gained: DecidedCounts): void } | undefined {
    const [entry] = this.entries(
      way === 'undo'
        ? `state = 'done' ORDER BY id DESC LIMIT 1`
        : `state = 'undone' ORDER BY id LIMIT 1`,
    );
    if (!entry) return undefined;
    const edit = way === 'undo' ? inverse(this.read(entry)) : this.read(entry);
    const turn = (): void => {
      this.db
        .prepare('UPDATE edits SET state = ? WHERE id = ?')
        .run(way === 'undo' ? 'undone' : 'done', entry.id);
      this.exchanges.countTurn(entry.uid, way);
    };
    return { edit, address: entry.address, take: (gained) => this.commit(edit, gained, turn) };
  }
}
