// Reads an index of references.
import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../core/messages/refusal';
import { gramsOf } from '../../core/references/grams';
import { foldedTitle } from '../../core/references/naming';
import { NOTHING, type Origin, type Shelf, type Work } from '../../core/references/shelf';
import { sha256 } from '../files';
import type { Database } from '../library/sqlite';
import { Block, BLOCK } from './blocks';
import { openToRead, refusalOfIndex } from './file';
import { BOOK_PREFIX, workTitleOf, type Own } from './own';
import { finderOf, isSortedByThisFold, runsOf, type Run } from './runs';

/** What the scholar has said of a work. */
export interface WorkChoice {
  readonly name?: string;
  readonly preferred?: boolean;
  readonly removed?: boolean;
}

/** Which references serve a book. It is plain data, so that it can be sent to a worker. */
export interface Serving {
  readonly own?: Own;
  /** By each work's title. */
  readonly choices?: Readonly<Record<string, WorkChoice>>;
  /** The confirmed text of the library's books is left out. */
  readonly withoutBooks?: boolean;
}

export interface HeldWork {
  readonly title: string;
  readonly files: number;
  readonly characters: number;
  /** How many of those are punctuated. */
  readonly punctuated: number;
}

interface HeldBlock {
  readonly block: Block;
  readonly work: number;
  readonly punctuated: boolean;
}

const EMPTY: HeldBlock = { block: new Block(Buffer.alloc(0)), work: 0, punctuated: false };
const CACHED_BLOCKS = 2048;

export class References {
  private runs: Run[] = [];
  private version: unknown;
  private readonly blocks = new LRUCache<number, HeldBlock>({ max: CACHED_BLOCKS });
  private recent = { id: NaN, held: EMPTY };
  private readonly find;
  private readonly blockById;
  private readonly titleById;
  private readonly headingAt;

  private constructor(
    readonly path: string,
    private readonly db: Database,
  ) {
    this.find = finderOf(db);
    this.blockById = db
      .prepare<[number], [number, number, Buffer]>(
        'SELECT work, punctuated, text FROM blocks WHERE id = ?',
      )
      .raw();
    this.titleById = db.prepare<[number], string>('SELECT title FROM works WHERE id = ?').pluck();
    this.headingAt = db
      .prepare<[number], string | null>(
        'SELECT heading FROM sections WHERE place <= ? ORDER BY place DESC LIMIT 1',
      )
      .pluck();
  }

  static async open(path: string): Promise<References> {
    const db = await openToRead(path);
    try {
      const references = new References(path, db);
      references.reading(() => undefined);
      return references;
    } catch (error) {
      db.close();
      throw refusalOfIndex(path, error);
    }
  }

  static async using<T>(path: string, use: (references: References) => T | Promise<T>): Promise<T> {
    const references = await References.open(path);
    try {
      return await use(references);
    } finally {
      references.close();
    }
  }

  /** Runs on one state of the index, though another process may be adding to it. */
  private reading<T>(read: () => T): T {
    const { db, path } = this;
    try {
      return db.transaction(() => {
        const version = db.pragma('data_version', { simple: true });
        if (version !== this.version) {
          if (!isSortedByThisFold(db))
            throw new Refusal('{0}: another release made this index; index its works again', path);
          [this.version, this.runs] = [version, runsOf(db)];
          this.blocks.clear();
          this.recent = { id: NaN, held: EMPTY };
        }
        return read();
      })();
    } catch (error) {
      throw refusalOfIndex(path, error);
    }
  }

  private blockAt(place: number): HeldBlock {
    const id = Math.floor(place / BLOCK);
    if (id === this.recent.id) return this.recent.held;
    let held = this.blocks.get(id);
    if (!held) {
      const row = this.blockById.get(id);
      held = row ? { block: new Block(row[2]), work: row[0], punctuated: row[1] === 1 } : EMPTY;
      this.blocks.set(id, held);
    }
    this.recent = { id, held };
    return held;
  }

  private originsFor({ own = {}, choices = {}, withoutBooks }: Serving): Shelf['originAt'] {
    const { titles = [], hashes = [], paths = [] } = own;
    const ownTitles = new Set(titles.map((title) => foldedTitle(workTitleOf(title))));
    const ownFiles = this.db
      .prepare<string[], { first: number; last: number }>(
        `SELECT first, last FROM files
         WHERE hash IN (SELECT value FROM json_each(?)) OR path IN (SELECT value FROM json_each(?))
         OR path GLOB ?`,
      )
      .all(JSON.stringify(hashes), JSON.stringify(paths), withoutBooks ? `${BOOK_PREFIX}*` : '');
    const works = new Map<number, Work | undefined>();
    const workOf = (id: number): Work | undefined => {
      const title = this.titleById.get(id);
      if (title === undefined || ownTitles.has(foldedTitle(title))) return undefined;
      const choice = Object.hasOwn(choices, title) ? choices[title]! : {};
      if (choice.removed) return undefined;
      return {
        title,
        name: choice.name?.replace(/^《(.+)》$/, '$1') ?? title,
        preferred: choice.preferred ?? false,
      };
    };
    return (place): Origin | undefined => {
      if (ownFiles.some(({ first, last }) => first <= place && place < last)) return undefined;
      const { work: id, punctuated } = this.blockAt(place);
      if (!works.has(id)) works.set(id, workOf(id));
      const work = works.get(id);
      return work && { work, punctuated };
    };
  }

  /** Lends the references that serve a book. The shelf, and its places, last only as long as `use`. */
  consult<T>(serving: Serving, use: (shelf: Shelf) => T): T {
    return this.reading(() =>
      use({
        placesOf: (keys, from, length, most) =>
          this.find(this.runs, gramsOf(keys, from, length), most),
        keyAt: (place) => this.blockAt(place).block.keys[place % BLOCK] ?? NOTHING,
        unitAt: (place) => this.blockAt(place).block.unitAt(place % BLOCK),
        marksBefore: (place) => this.blockAt(place).block.marksBefore(place % BLOCK),
        originAt: this.originsFor(serving),
        sectionAt: (place) => this.headingAt.get(place) ?? null,
      }),
    );
  }

  /** It changes whenever the index would give another answer. */
  get fingerprint(): string {
    return this.reading(() => {
      const files = this.db.prepare('SELECT hash, first FROM files ORDER BY first').raw();
      return sha256(JSON.stringify([files.all(), this.runs]));
    });
  }

  /** The same for the text of its files alone, whatever books of the library it has. */
  get fingerprintOfFiles(): string {
    const hashes = this.db.prepare('SELECT hash FROM files WHERE path NOT GLOB ? ORDER BY path');
    return this.reading(() => sha256(JSON.stringify(hashes.pluck().all(`${BOOK_PREFIX}*`))));
  }

  works(): HeldWork[] {
    return this.reading(() =>
      this.db
        .prepare<[], HeldWork>(
          `SELECT title, count(*) AS files, sum(units) AS characters, sum(punctuated) AS punctuated
           FROM holdings JOIN works ON works.id = work GROUP BY work ORDER BY title`,
        )
        .all(),
    );
  }

  close(): void {
    this.db.close();
  }
}

export interface IndexState extends Omit<Serving, 'own'> {
  readonly index: string;
  readonly fingerprint: string;
}

/** Refuses a file that is no index, so that a run stops before it has begun. */
export const stateOfIndex = (path: string): Promise<IndexState> =>
  References.using(path, ({ fingerprint }) => ({ index: resolve(path), fingerprint }));
