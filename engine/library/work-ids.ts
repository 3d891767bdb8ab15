// Whether one library or backup holds another's work. Each piece of work has an id that no other has in
// any library, so the answer stays right after a restore, and between computers.
import { dirname } from 'node:path';
import { ownModelsIn } from '../models/folder';
import { usingFile, type Database } from './sqlite';

export type WorkIds = ReadonlySet<string>;

const STORED = `SELECT uid || ' ' || fingerprint FROM books
  UNION ALL SELECT books.uid || ' ' || edits.uid FROM edits JOIN books ON book = books.id
  UNION ALL SELECT uid FROM other_work`;

const idOfModel = (model: string): string => `model ${model}`;

const listed = (db: Database, query: string): string[] =>
  db.prepare<[], string>(query).pluck().all();

/** Those of the database alone, without the models beside it. */
export const storedWork = (db: Database): WorkIds => new Set(listed(db, STORED));

export async function workOfLibrary(db: Database): Promise<WorkIds> {
  const models = await ownModelsIn(dirname(db.name));
  return new Set([...storedWork(db), ...models.map(idOfModel)]);
}

/** Undefined for a backup that cannot be read, or is of an earlier format. */
export const workOfBackup = (path: string): Promise<WorkIds | undefined> =>
  usingFile(path, (db) => {
    const models = listed(db, 'SELECT DISTINCT model FROM model_files');
    return new Set([...storedWork(db), ...models.map(idOfModel)]);
  }).catch(() => undefined);

export const holds = (holder: WorkIds, held: WorkIds): boolean =>
  [...held].every((id) => holder.has(id));

/** A model that was removed on purpose is not lost work, for which a backup would be kept. */
export function noteModelRemoved(db: Database, model: string): void {
  db.prepare('INSERT INTO other_work VALUES (?)').run(idOfModel(model));
}

/** For work that no trigger sees. */
export function noteOtherWork(db: Database): void {
  db.prepare('INSERT INTO other_work DEFAULT VALUES').run();
}
