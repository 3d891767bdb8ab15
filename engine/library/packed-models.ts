// The scholar's own models travel inside each backup, in a table that a library does not have.
import { createReadStream, existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../files';
import { MANIFEST, MODEL_ID, modelsFolder, ownModelsIn } from '../models/folder';
import { isSqliteError, type Database } from './sqlite';

/** Edits are saved between one piece and the next. */
const PIECE_BYTES = 2 ** 21;

const TABLE = `DROP TABLE IF EXISTS model_files;
  CREATE TABLE model_files (
    model TEXT NOT NULL,
    name TEXT NOT NULL,                 -- within the model's folder, with / between its parts
    position INTEGER NOT NULL,
    piece BLOB NOT NULL,
    PRIMARY KEY (model, name, position)
  ) STRICT`;

/** A backup may come from anywhere, so none of its names may lead out of a model's folder. */
const isPlain = (name: string): boolean =>
  name.split('/').every((part) => /^[^.\\:][^\\:]*$/.test(part));

/** Electron 25's Node has no recursive `readdir`. */
async function filesIn(folder: string, prefix = ''): Promise<string[]> {
  const names = (await readdir(join(folder, prefix))).filter(isPlain).map((name) => prefix + name);
  const found = names.map(async (name) => {
    const about = await stat(join(folder, name));
    if (about.isDirectory()) return filesIn(folder, `${name}/`);
    return about.isFile() ? [name] : [];
  });
  return (await Promise.all(found)).flat();
}

async function packModel(backup: Database, model: string, folder: string): Promise<void> {
  const insert = backup.prepare('INSERT INTO model_files VALUES (?, ?, ?, ?)');
  for (const name of await filesIn(folder)) {
    let position = 0;
    for await (const piece of createReadStream(join(folder, name), { highWaterMark: PIECE_BYTES }))
      insert.run(model, name, position++, piece);
    if (position === 0) insert.run(model, name, position, Buffer.alloc(0));
  }
}

/** A model that cannot be read is left out, so that it never costs the books their backup. */
export async function packModels(backup: Database, home: string): Promise<void> {
  backup.exec(`BEGIN; ${TABLE}`);
  for (const model of await ownModelsIn(home))
    await packModel(backup, model, join(modelsFolder(home), model)).catch((error: unknown) => {
      if (isSqliteError(error)) throw error;
      backup.prepare('DELETE FROM model_files WHERE model = ?').run(model);
    });
  backup.exec('COMMIT');
}

const hasTable = (backup: Database): boolean =>
  backup.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'model_files'").get() !== undefined;

/** The ids of a backup's models. Those of an earlier release have none. */
function packedModels(backup: Database): string[] {
  if (!hasTable(backup)) return [];
  const models = backup.prepare<[string], string>(
    'SELECT DISTINCT model FROM model_files WHERE name = ?',
  );
  return models
    .pluck()
    .all(MANIFEST)
    .filter((model) => MODEL_ID.test(model));
}

/** Writes the models that the home lacks. Each one's manifest comes last, and makes it a model. */
export async function unpackModels(backup: Database, home: string): Promise<void> {
  for (const model of packedModels(backup)) {
    const folder = join(modelsFolder(home), model);
    if (existsSync(join(folder, MANIFEST))) continue;
    const names = backup.prepare<[string, string], string>(
      'SELECT DISTINCT name FROM model_files WHERE model = ? ORDER BY name = ?',
    );
    const pieces = backup.prepare<[string, string], Buffer>(
      'SELECT piece FROM model_files WHERE model = ? AND name = ? ORDER BY position',
    );
    for (const name of names.pluck().all(model, MANIFEST).filter(isPlain))
      await writeWhole(join(folder, name), pieces.pluck().all(model, name));
  }
}

/** Makes a library of a backup's copy. */
export function dropModels(copy: Database): void {
  const hadAny = packedModels(copy).length > 0;
  copy.exec('DROP TABLE IF EXISTS model_files');
  if (hadAny) copy.exec('VACUUM');
}
