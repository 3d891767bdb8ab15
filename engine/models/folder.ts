import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { firstIssueOf } from '../../core/messages/causes';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { manifestSchema, MODEL_FORMAT, type AnyManifest } from '../../core/model/manifest';
import { naming, sha256 } from '../files';

export const MANIFEST = 'manifest.json';
/** A model's id is its folder's name. */
export const MODEL_ID = /^\w[\w-]*$/;

export const modelsFolder = (home: string): string => join(home, 'models');

/** The ids of the scholar's own models, oldest first. */
export async function ownModelsIn(home: string): Promise<string[]> {
  const names = await readdir(modelsFolder(home)).catch((): string[] => []);
  return names
    .filter((name) => MODEL_ID.test(name) && existsSync(join(modelsFolder(home), name, MANIFEST)))
    .sort();
}

export async function readManifest(folder: string): Promise<AnyManifest> {
  const path = join(folder, MANIFEST);
  const text = new TextDecoder().decode(await readFile(path).catch(naming(path)));
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch (error) {
    throw new Refusal("{0}: the model's manifest is damaged ({1})", path, causeOf(error));
  }
  if (Number(json?.format) > MODEL_FORMAT)
    throw new Refusal('{0}: the model was made for a newer release of Judou', path);
  const { data, error } = manifestSchema.safeParse(json);
  if (data) return data;
  throw new Refusal("{0}: the model's manifest is damaged ({1})", path, firstIssueOf(error));
}

export interface ListedFile {
  readonly name: string;
  readonly sha256: string;
}

/** One of a model's files, refused unless it is the one that the manifest lists. */
export async function readListed(folder: string, listed: ListedFile): Promise<Uint8Array> {
  const path = join(folder, listed.name);
  const bytes = await readFile(path).catch(naming(path));
  if (sha256(bytes) !== listed.sha256)
    throw new Refusal("{0}: the model file is damaged: its checksum is not the manifest's", path);
  // A small file shares Node's pool, at an offset that typed arrays may not start from.
  return bytes.byteOffset === 0 ? bytes : Uint8Array.from(bytes);
}

export const listedFiles = (manifest: AnyManifest): ListedFile[] =>
  Object.values<ListedFile>(manifest.files);
