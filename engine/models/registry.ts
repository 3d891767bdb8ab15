// The shipped models, and the scholar's own in the home folder.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { phrase, type Phrase, type Value } from '../../core/messages/phrase';
import { phraseOf, Refusal } from '../../core/messages/refusal';
import { canRun, isCarried, type AnyManifest } from '../../core/model/manifest';
import { isZip, unzip, zip } from '../../formats/zip';
import { replace, writeWhole } from '../files';
import { SHIPPED_MODELS } from '../paths';
import { Classifier, SHIPPED_CLASSIFIERS } from './classifier';
import {
  listedFiles,
  MANIFEST,
  MODEL_ID,
  modelsFolder,
  ownModelsIn,
  readListed,
  readManifest,
} from './folder';
import type { Processor } from './processor';
import { OWN_BASE, Punctuator } from './punctuator';

export const SHIPPED = ['punctuation', ...SHIPPED_CLASSIFIERS];
/** How many models of each kind stay loaded. */
const MOST_LOADED = 3;
const CARDS = {
  en: 'README.md',
  'zh-Hant': 'README.zh-Hant.md',
  'zh-Hans': 'README.zh-Hans.md',
} as const;

export interface ModelCard {
  readonly id: string;
  readonly shipped: boolean;
  readonly manifest: AnyManifest | null;
  /** In each language that it has one for. */
  readonly card: Partial<Record<keyof typeof CARDS, string>>;
  /** When it was learned or imported here, if its folder's name tells. */
  readonly added: string | null;
  /** Whether it is an adaptation that runs on a later network than it was learned on. */
  readonly carried: boolean;
  /** Why it cannot be used. */
  readonly problem: Phrase | null;
}

export interface Upload {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** As the scholar chose it for this one file. */
  readonly encoding?: string;
}

async function cardsIn(folder: string): Promise<ModelCard['card']> {
  const cards = Object.entries(CARDS).map(async ([language, name]) => [
    language,
    await readFile(join(folder, name), 'utf8').catch(() => undefined),
  ]);
  return Object.fromEntries(await Promise.all(cards)) as ModelCard['card'];
}

function timeIn(id: string): string | null {
  const stamp = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3})-\w+$/;
  const time = id.replace(stamp, '$1-$2-$3T$4:$5:$6.$7Z');
  return stamp.test(id) && !Number.isNaN(Date.parse(time)) ? time : null;
}

/** The same message, with a path under the name that the scholar knows it by. */
function withPathAs({ code, values }: Phrase, path: string, name: string): Phrase {
  const rename = (value: Value): Value => {
    if (typeof value === 'object') return withPathAs(value, path, name);
    return typeof value === 'string' ? value.replaceAll(path, () => name) : value;
  };
  return phrase(code, ...values.map(rename));
}

export class ModelRegistry {
  private readonly punctuators = this.cacheOf((folder) => Punctuator.load(folder, this.processor));
  private readonly classifiers = this.cacheOf((folder) => Classifier.load(folder, this.processor));
  private readonly own: string;

  constructor(
    private readonly home: string,
    private readonly processor: Processor,
    /** Where a model that the home lacks is looked for, in order. */
    private readonly otherHomes: readonly string[] = [],
  ) {
    this.own = modelsFolder(home);
  }

  folderOf(id: string): string {
    if (!MODEL_ID.test(id)) throw new Refusal('there is no model called {0}', id);
    if (SHIPPED.includes(id)) return join(SHIPPED_MODELS, id);
    const folders = [this.home, ...this.otherHomes].map((home) => join(modelsFolder(home), id));
    return folders.find((folder) => existsSync(join(folder, MANIFEST))) ?? folders.at(-1)!;
  }

  has(id: string): boolean {
    return SHIPPED.includes(id) || existsSync(join(this.own, id, MANIFEST));
  }

  /** Ids sort by age. */
  newId(): string {
    return `${new Date().toISOString().replace(/\D/g, '')}-${randomUUID().slice(0, 4)}`;
  }

  /** Callers share a load that is under way, and one that fails is tried again at the next call. */
  private cacheOf<T extends object>(load: (folder: string) => Promise<T>): LRUCache<string, T> {
    return new LRUCache<string, T>({
      max: MOST_LOADED,
      fetchMethod: (id) => load(this.folderOf(id)),
      // A model that is evicted while it loads still reaches those who wait for it.
      ignoreFetchAbort: true,
    });
  }

  punctuator(id: string): Promise<Punctuator> {
    return this.punctuators.forceFetch(id);
  }

  /** The model, or the shipped one if it cannot be used. `report` then hears why not. */
  usable(id: string, report: (error: unknown) => void): Promise<Punctuator> {
    return this.punctuator(id).catch((error: unknown) => {
      if (id === 'punctuation') throw error;
      report(error);
      return this.punctuator('punctuation');
    });
  }

  classifier(id: string): Promise<Classifier> {
    return this.classifiers.forceFetch(id);
  }

  async cards(): Promise<ModelCard[]> {
    const own = await ownModelsIn(this.home);
    const base = await readManifest(this.folderOf('punctuation')).catch(() => undefined);
    const describe = async (id: string): Promise<ModelCard> => {
      const folder = this.folderOf(id);
      const card = {
        id,
        shipped: SHIPPED.includes(id),
        card: await cardsIn(folder),
        added: timeIn(id),
        carried: false,
      };
      try {
        const manifest = await readManifest(folder);
        if (manifest.kind === 'adaptation' && base?.kind === 'punctuation') {
          // Loading it gives the reason.
          if (!canRun(base, manifest)) await this.punctuator(id);
          card.carried = !existsSync(join(folder, OWN_BASE)) && isCarried(base, manifest);
        }
        return { ...card, manifest, problem: null };
      } catch (error) {
        return { ...card, manifest: null, problem: phraseOf(error) };
      }
    };
    return Promise.all([...SHIPPED, ...own].map(describe));
  }

  /** The version that tells a new model from every other of its name. */
  async nextVersionOf(name: string): Promise<number> {
    const versions = (await this.cards()).map(({ manifest }) =>
      manifest?.name === name ? manifest.version : 0,
    );
    return Math.max(...versions) + 1;
  }

  private async partsOf(folder: string, prefix = ''): Promise<[string, Uint8Array][]> {
    const names = [
      MANIFEST,
      ...listedFiles(await readManifest(folder)).map(({ name }) => name),
      ...Object.values(CARDS).filter((name) => existsSync(join(folder, name))),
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

  /**
   * Gives the model in a folder a name that no other here has, and says whether it had to. Another
   * version of a classifier keeps the name, by which it has the same corrected labels.
   */
  private async nameApart(folder: string, { kind, name, version }: AnyManifest): Promise<boolean> {
    const others = (await this.cards()).flatMap(({ manifest }) => manifest ?? []);
    const isNewVersion = (other: AnyManifest): boolean =>
      kind === 'classifier' && other.kind === kind && other.version !== version;
    if (others.every((other) => other.name !== name || isNewVersion(other))) return false;
    let nth = 2;
    while (others.some((other) => other.name === `${name} (${nth})`)) nth++;
    // The manifest may have fields that this release does not read.
    const path = join(folder, MANIFEST);
    const written = JSON.parse(new TextDecoder().decode(await readFile(path))) as object;
    await writeWhole(path, [
      `${JSON.stringify({ ...written, name: `${name} (${nth})` }, null, 2)}\n`,
    ]);
    return true;
  }

  /** Takes a folder's files, or one zip archive of them. Only what a manifest lists is written. */
  async import(uploads: readonly Upload[]): Promise<{ id: string; renamed: boolean }> {
    const [first] = uploads;
    const origin = first?.name.split('/')[0] ?? '';
    const parts = new Map(
      first && uploads.length === 1 && isZip(first.bytes)
        ? Object.entries(unzip(first.name, first.bytes, phrase('archive')))
        : uploads.map(({ name, bytes }) => [name, bytes]),
    );
    const [top] = [...parts.keys()]
      .filter((name) => name === MANIFEST || name.endsWith(`/${MANIFEST}`))
      .sort((a, b) => a.length - b.length);
    if (top === undefined)
      throw new Refusal('{0}: it has no {1}, so it is not a model', origin, MANIFEST);

    const id = this.newId();
    const staging = join(this.own, `.${id}`);
    const unpack = async (prefix: string, folder: string): Promise<AnyManifest> => {
      const copy = (name: string): Promise<void> | undefined =>
        parts.has(prefix + name)
          ? writeWhole(join(folder, name), [parts.get(prefix + name)!])
          : undefined;
      await Promise.all([MANIFEST, ...Object.values(CARDS)].map(copy));
      const manifest = await readManifest(folder);
      for (const file of listedFiles(manifest))
        await Promise.resolve(copy(file.name)).then(() => readListed(folder, file));
      return manifest;
    };
    try {
      const root = top.slice(0, -MANIFEST.length);
      if (parts.has(`${root}${OWN_BASE}/${MANIFEST}`))
        await unpack(`${root}${OWN_BASE}/`, join(staging, OWN_BASE));
      const manifest = await unpack(root, staging);
      await (manifest.kind === 'classifier' ? Classifier : Punctuator).load(
        staging,
        this.processor,
      );
      const renamed = await this.nameApart(staging, manifest);
      await replace(staging, this.folderOf(id));
      return { id, renamed };
    } catch (error) {
      throw Refusal.from(withPathAs(phraseOf(error), staging, origin));
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  }

  async remove(id: string): Promise<void> {
    if (SHIPPED.includes(id)) throw new Refusal('{0}: a shipped model cannot be removed', id);
    await rm(this.folderOf(id), { recursive: true, force: true });
  }
}
