import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Address } from '../../core/text/address';
import type { AnswerCache } from '../suggesting/driver';
import { ifPossible, type Database } from './database';

/** The network's last answers about one book. They can always be made again. */
export class StoredAnswers implements AnswerCache {
  private readonly select;
  private readonly insert;

  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {
    this.select = db
      .prepare<[number, Address, string], Buffer>(
        'SELECT scores FROM answers WHERE book = ? AND address = ? AND basis = ?',
      )
      .pluck();
    this.insert = db.prepare('INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)');
  }

  find(key: Address, basis: string): Uint16Array | undefined {
    const scores = this.select.get(this.book, key, basis);
    return scores && new Uint16Array(new Uint8Array(inflateRawSync(scores)).buffer);
  }

  /** A cache need not wait for the disk. The next edit's commit flushes it. */
  keep(answers: Parameters<AnswerCache['keep']>[0]): void {
    if (!this.db.open) return;
    const rows = answers.map(
      ({ key, basis, steps }) =>
        [this.book, key, basis, deflateRawSync(steps, { level: 1 })] as const,
    );
    const synchronous = this.db.pragma('synchronous', { simple: true }) as number;
    this.db.pragma('synchronous = NORMAL');
    try {
      ifPossible(
        this.db.transaction(() => rows.forEach((row) => this.insert.run(...row))).immediate,
      );
    } finally {
      this.db.pragma(`synchronous = ${synchronous}`);
    }
  }
}
