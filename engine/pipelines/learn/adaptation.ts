import { cp, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../core/messages/refusal';
import { packLessons } from '../../../core/learning/lessons';
import { packPhrases } from '../../../core/learning/phrases';
import {
  MODEL_FORMAT,
  modelName,
  type AdaptationManifest,
  type LessonSource,
} from '../../../core/model/manifest';
import { sha256, writeWhole } from '../../files';
import { MANIFEST, readManifest, type ListedFile } from '../../models/folder';
import type { Network } from '../../models/network';
import { OWN_BASE, SHIPPED_PUNCTUATION } from '../../models/punctuator';
import type { Learned } from './learn';

/** The version that an adaptation written here would have. Refuses a folder that holds anything else. */
export async function nextVersionIn(folder: string): Promise<number> {
  const names = await readdir(folder).catch((): string[] => []);
  if (names.every((name) => /^(lessons|head|phrases)-|^\./.test(name) || name === OWN_BASE))
    return 1;
  const manifest = await readManifest(folder).catch(() => undefined);
  if (manifest?.kind !== 'adaptation')
    throw new Refusal(
      '{0}: the folder holds something other than an adapted model; name an empty or new one',
      folder,
    );
  return manifest.version + 1;
}

/**
 * Files are named by their contents and the manifest is replaced last, so a run that is killed
 * leaves whatever model the folder held before.
 */
export async function writeAdaptation(
  folder: string,
  { name, version }: Pick<AdaptationManifest, 'name' | 'version'>,
  sources: readonly LessonSource[],
  base: Network,
  { lessons, head, phrases, gaps, scored, against, before, after }: Learned,
): Promise<void> {
  const from = sources.map(({ title }) => title);
  const write = async (role: string, bytes: Uint8Array): Promise<ListedFile> => {
    const listed = { name: `${role}-${sha256(bytes).slice(0, 8)}.bin`, sha256: sha256(bytes) };
    await writeWhole(join(folder, listed.name), [bytes]);
    return listed;
  };
  const manifest: AdaptationManifest = {
    format: MODEL_FORMAT,
    kind: 'adaptation',
    name,
    version,
    adaptedFrom: base.manifest.files.cpu.sha256,
    capabilities: base.manifest.capabilities,
    learned: {
      from,
      gaps,
      date: new Date().toISOString(),
      before,
      after,
      sources: [...sources],
      against,
      scored,
    },
    files: {
      lessons: await write('lessons', packLessons(lessons)),
      head: head && (await write('head', new Uint8Array(head.buffer))),
      phrases: phrases && (await write('phrases', packPhrases(phrases))),
    },
  };
  if (![SHIPPED_PUNCTUATION, resolve(folder, OWN_BASE)].includes(resolve(base.folder)))
    await cp(base.folder, join(folder, OWN_BASE), { recursive: true });
  const card = `# ${name}\n\nAdapted from ${modelName(base.manifest)} on ${gaps} characters of: ${from.join(', ')}.\n\nOn ${scored} held-out characters, its break F1 is ${after.break} and its mark F1 ${after.mark}. Those of ${against} are ${before.break} and ${before.mark}.\n\nThe lessons file holds that text, folded to character ids. Share it only where the text may go.\n`;
  await writeWhole(join(folder, MANIFEST), [`${JSON.stringify(manifest, null, 2)}\n`]);
  await writeWhole(join(folder, 'README.md'), [card]);
}
