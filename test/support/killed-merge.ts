// Prints a hash of all that a library holds, and merges a file into its first book. It is killed as soon
// as the merge has written to the table that is named.
import { readFileSync, writeSync } from 'node:fs';
import { Document } from '../../engine/document/document';
import { sha256 } from '../../engine/files';
import { openDatabase } from '../../engine/library/database';
import { requireIncoming } from '../../engine/merging/incoming';
import { planIn, savingOf } from '../../engine/merging/offer';

const [library, name, table] = process.argv.slice(2);

void openDatabase(library).then(async (db) => {
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = tables.map((one) => db.prepare(`SELECT * FROM ${one}`).all());
  writeSync(1, sha256(JSON.stringify(rows)));
  db.function('die', () => process.kill(process.pid, 'SIGKILL'));
  if (table) db.exec(`CREATE TEMP TRIGGER fatal AFTER INSERT ON ${table} BEGIN SELECT die(); END`);
  const document = new Document(db, 1);
  const incoming = await requireIncoming({ name, bytes: readFileSync(name) });
  document.apply(savingOf(document, planIn(document, incoming)));
});
