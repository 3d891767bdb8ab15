// Each restore starts a new generation of the library. A book's number and its revision mean something
// only within one, so a process that finds another generation must trust nothing that it has read.
import { randomUUID } from 'node:crypto';
import type { Database } from './sqlite';

export const generationOf = (db: Database): string =>
  db.prepare<[], string>('SELECT id FROM generation').pluck().get()!;

export function startGeneration(db: Database): void {
  db.prepare('UPDATE generation SET id = ?').run(randomUUID());
}
