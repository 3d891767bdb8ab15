// The shipped models, and the scholar's own in the home folder. A model's id is its folder's name.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { canRun, type AnyManifest } from '../../core/model/manifest';
import { isZip, unzip, zip } from '../../formats/zip';
import { writeWhole } from '../files';
import { SHIPPED_MODELS } from '../paths';
import { Classifier, SHIPPED_CLASSIFIERS } from './classifier';
import { listedFiles, MANIFEST, readListed, readManifest } from './folder';
import type { Processor } from './processor';
import { OWN_BASE, Punctuator } from './punctuator';

export const SHIPPED = ['punctuation', ...SHIPPED_CLASSIFIERS];
const CARD = 'README.md';

export interface ModelCard {
  readonly id: string;
  readonly shipped: boolean;
  readonly manifest: AnyManifest | null;
  readonly card: string;
  /** Why it cannot be used. */
  readonly problem: string | null;
}

export interface Upload {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export class ModelRegistry {
  private readonly punctuators = new Map<string, Promise<Punctuator>>();
  private readonly classifiers = new Map<string, Promise<Classifier>>();
  private readonly own: string;

  constructor(
    home: string,
    private readonly processor: Processor,
  ) {
    this.own = join(home, 'models');
  }

  folderOf(id: string): string {
    if (!/^\w[\w-]*$/.test(id)) throw new Refusal(`there is no model called ${id}`);
    return join(SHIPPED.includes(id) ? SHIPPED_MODELS : this.own, id);
  }

  /** Ids sort by age. */
  newId(): string {
    return `${new Date().toISOString().replace(/\D/g, '')}-${randomUUID().slice(0, 4)}`;
  }

  private cached<T>(
    cache: Map<string, Promise<T>>,
    id: string,
    load: (folder: string, processor: Processor) => Promise<T>,
  ): Promise<T> {
    const loading = cache.get(id) ?? load(this.folderOf(id), this.processor);
    if (!cache.has(id) && cache.size >= 3) cache.delete(cache.keys().next().value!);
    cache.set(id, loading);
    loading.catch(() => cache.delete(id));
    return loading;
  }

  punctuator(id: string): Promise<Punctuator> {
    return this.cached(this.punctuators, id, (folder, processor) =>
      Punctuator.load(folder, processor),
    );
  }

  classifier(id: string): Promise<Classifier> {
    return this.cached(this.classifiers, id, (folder, processor) =>
      Classifier.load(folder, processor),
    );
  }

  async cards(): Promise<ModelCard[]> {
    const names = await readdir(this.own).catch((): string[] => []);
    const own = names
      .filter((name) => /^\w[\w-]*$/.test(name) && existsSync(join(this.own, name, MANIFEST)))
      .sort();
    const base = await readManifest(this.folderOf('punctuation')).catch(() => undefined);
    const describe = async (id: string): Promise<ModelCard> => {
      const folder = this.folderOf(id);
      const card = {
        id,
        shipped: SHIPPED.includes(id),
        card: await readFile(join(folder, CARD), 'utf8').catch(() => ''),
      };
      try {
        const manifest = await readManifest(folder);
        // Loading it gives the reason.
        if (
          manifest.kind === 'adaptation' &&
          base?.kind === 'punctuation' &&
          !canRun(base, manifest)
        )
          await this.punctuator(id);
        return { ...card, manifest, problem: null };
      } catch (error) {
        return { ...card, manifest: null, problem: messageOf(error) };
      }
    };
    return Promise.all([...SHIPPED, ...own].map(describe));
  }

  private async partsOf(folder: string, prefix = ''): Promise<[string, Uint8Array][]> {
    const names = [
      MANIFEST,
      ...listedFiles(await readManifest(folder)).map(({ name }) => name),
      ...(existsSync(join(folder, CARD)) ? [CARD] : []),
    ];
    const parts = await Promise.all(
      names.map(async (name): Promise<[string, Uint8Array]> => [
        prefix + name,
        await readFile(join(folder, name)),
      ]),
    );
    return !prefix && existsSync(join(folder, OWN_BASE))
      ? [...parts, ...(await this.partsOf(join(folder, OWN_BASE), `${OWN_BASE}/`))]
      : parts;
  }

  /** The model's folder as a zip archive. */
  async export(id: string): Promise<Uint8Array> {
    return zip(Object.fromEntries(await this.partsOf(this.folderOf(id))));
  }

  /** Takes a folder's files, or one zip archive of them. Only what a manifest lists is written. */
  async import(uploads: readonly Upload[]): Promise<string> {
    const [first] = uploads;
    const origin = first?.name.split('/')[0] ?? '';
    const parts = new Map(
      first && uploads.length === 1 && isZip(first.bytes)
        ? Object.entries(unzip(first.name, first.bytes, 'archive'))
        : uploads.map(({ name, bytes }) => [name, bytes]),
    );
    const [top] = [...parts.keys()]
      .filter((name) => name === MANIFEST || name.endsWith(`/${MANIFEST}`))
      .sort((a, b) => a.length - b.length);
    if (top === undefined)
      throw new Refusal(`${origin}: it has no ${MANIFEST}, so it is not a model`);

    const id = this.newId();
    const staging = join(this.own, `.${id}`);
    const unpack = async (prefix: string, folder: string): Promise<AnyManifest> => {
      const copy = (name: string): Promise<void> | undefined =>
        parts.has(prefix + name)
          ? writeWhole(join(folder, name), [parts.get(prefix + name)!])
          : undefined;
      await Promise.all([copy(MANIFEST), copy(CARD)]);
      const manifest = await readManifest(folder);
      for (const file of listedFiles(manifest))
        await Promise.resolve(copy(file.name)).then(() => readListed(folder, file));
      return manifest;
    };
    try {
      const root = top.slice(0, -MANIFEST.length);
      if (parts.has(`${root}${OWN_BASE}/${MANIFEST}`))
        await unpack(`${root}${OWN_BASE}/`, join(staging, OWN_BASE));
      const { kind } = await unpack(root, staging);
      await (kind === 'classifier' ? Classifier : Punctuator).load(staging, this.processor);
      await rename(staging, this.folderOf(id));
      return id;
    } catch (error) {
      throw new Refusal(messageOf(error).replaceAll(staging, origin));
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  }

  async remove(id: string): Promise<void> {
    if (SHIPPED.includes(id)) throw new Refusal(`${id}: a shipped model cannot be removed`);
    await rm(this.folderOf(id), { recursive: true, force: true });
  }
}
