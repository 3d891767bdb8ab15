// The library's references, as they serve one of its books or a batch.
import { existsSync } from 'node:fs';
import { sha256 } from '../files';
import type { Database } from '../library/database';
import { ownOfBook, readReferenceSettings } from '../library/references';
import type { Pool } from '../pool/pool';
import type { IndexState } from './references';
import { testifierOf, type Consulted, type Testifier } from './testimony';

/** Undefined where the library has never had references. */
export function consultedBy(db: Database, id: number, index: string): Consulted | undefined {
  const { folders, choices } = readReferenceSettings(db);
  if (folders.length === 0 && !existsSync(index)) return undefined;
  return { index, choices, own: ownOfBook(db, id) };
}

/** Where the index fails, there is no testimony, and the model goes on alone. */
export function forgivingTestifier(
  consulted: Consulted,
  pool: Pool | undefined,
  failed: (error: unknown) => void,
): Testifier {
  const testifier = testifierOf(consulted, pool);
  return (texts) => testifier(texts).catch((error: unknown) => (failed(error), []));
}

/**
 * A batch has the folders alone. The library's books change daily, and each change would have all
 * its files done again.
 */
export async function referencesOfBatch(
  db: Database,
  index: string,
  pool: Pool,
): Promise<IndexState | undefined> {
  const { folders, choices } = readReferenceSettings(db);
  if (folders.length === 0) return undefined;
  const { files } = await pool.run('holdings', { index });
  const fingerprint = sha256(files, JSON.stringify(choices));
  return { index, fingerprint, choices, withoutBooks: true };
}
