// Puts the text of one file into the index, and takes it out.
import type { Piece } from '../../core/references/texts';
import type { Database } from '../library/sqlite';
import { BLOCK, encodeBlock, END, stored } from './blocks';
import { inTransaction } from './file';

export interface StoredFile {
  /** Absolute. A text that is no file has a name of its own here. */
  readonly path: string;
  /** Equal while the text need not be read again. */
  readonly stamp: string;
  /** Of the file's bytes, by which a book is known to be this very file. */
  readonly hash: string;
}

/** How many units are stored between two calls of `pause`. */
const BETWEEN_PAUSES = 50_000;

export function dropFile(db: Database, path: string): void {
  const file = db
    .prepare<[string], { first: number; last: number }>(
      'DELETE FROM files WHERE path = ? RETURNING first, last',
    )
    .get(path);
  if (!file) return;
  const { first, last } = file;
  db.prepare('DELETE FROM blocks WHERE id >= ? AND id < ?').run(first / BLOCK, last / BLOCK);
  db.prepare('DELETE FROM sections WHERE place >= ? AND place < ?').run(first, last);
}

/** Lays pieces end to end. A block holds one work's text, all of it punctuated or none. */
class BlockWriter {
  /** For each work, by its id. */
  readonly holdings = new Map<number, { units: number; punctuated: number }>();
  private text = '';
  private last: (Pick<Piece, 'work' | 'section' | 'punctuated'> & { id: number }) | undefined;
  private readonly addBlock;
  private readonly addSection;
  private readonly addWork;

  constructor(
    db: Database,
    public place: number,
  ) {
    this.addBlock = db.prepare('INSERT INTO blocks VALUES (?, ?, ?, ?)');
    this.addSection = db.prepare('INSERT INTO sections VALUES (?, ?)');
    this.addWork = db
      .prepare<[string], number>(
        'INSERT INTO works (title) VALUES (?) ON CONFLICT DO UPDATE SET title = title RETURNING id',
      )
      .pluck();
  }

  endBlock(): void {
    if (!this.text || !this.last) return;
    const id = Math.ceil(this.place / BLOCK) - 1;
    this.addBlock.run(id, this.last.id, Number(this.last.punctuated), encodeBlock(this.text));
    [this.text, this.place] = ['', (id + 1) * BLOCK];
  }

  add({ work, section, punctuated, units, marks }: Piece): void {
    const { last } = this;
    if (last?.work !== work || last.punctuated !== punctuated) this.endBlock();
    if (last?.work !== work || last.section !== section) this.addSection.run(this.place, section);
    const id = last?.work === work ? last.id : this.addWork.get(work)!;
    this.last = { id, work, section, punctuated };
    for (let gap = 0; gap <= units.length; gap++) {
      this.text += marks[gap] + (gap < units.length ? stored(units[gap]!) : END);
      if (++this.place % BLOCK === 0) this.endBlock();
    }
    const held = this.holdings.get(id) ?? { units: 0, punctuated: 0 };
    held.units += units.length;
    if (punctuated) held.punctuated += units.length;
    this.holdings.set(id, held);
  }
}

/**
 * Replaces what the index has of a file, wholly or not at all, and returns how many units that is.
 * They are found only once they have been sorted. `pause` is told how many are in, and may throw.
 */
export const storeFile = (
  db: Database,
  { path, stamp, hash }: StoredFile,
  pieces: Iterable<Piece>,
  pause: (units: number) => Promise<void>,
): Promise<number> =>
  inTransaction(db, async () => {
    dropFile(db, path);
    const first = db.prepare<[], number>('SELECT next_place FROM state').pluck().get()!;
    const writer = new BlockWriter(db, first);
    let [units, paused] = [0, 0];
    for (const piece of pieces) {
      writer.add(piece);
      units += piece.units.length;
      if (units >= paused + BETWEEN_PAUSES) await pause((paused = units));
    }
    writer.endBlock();
    db.prepare('UPDATE state SET next_place = ?').run(writer.place);
    const file = db
      .prepare('INSERT INTO files (path, stamp, hash, first, last) VALUES (?, ?, ?, ?, ?)')
      .run(path, stamp, hash, first, writer.place).lastInsertRowid;
    const hold = db.prepare('INSERT INTO holdings VALUES (?, ?, ?, ?)');
    for (const [work, held] of writer.holdings) hold.run(file, work, held.units, held.punctuated);
    return units;
  });
