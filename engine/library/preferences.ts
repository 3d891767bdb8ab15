import { preferences, type Preferences } from '../../rpc/schemas';
import type { Database } from './database';

export const readPreferences = (db: Database): Preferences =>
  preferences.parse(
    JSON.parse(db.prepare<[], string>('SELECT value FROM preferences').pluck().get() ?? '{}'),
  );

export const hasPreferences = (db: Database): boolean =>
  db.prepare('SELECT 1 FROM preferences').get() !== undefined;

export function writePreferences(db: Database, chosen: Preferences): void {
  db.prepare('INSERT OR REPLACE INTO preferences VALUES (1, ?)').run(JSON.stringify(chosen));
}
