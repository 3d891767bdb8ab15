// A scan that a window sends as bytes has no path that the engine may open, so a copy is kept.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, readdir, rm, stat, utimes } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { hashOfFile, makeFolder, naming, replace } from '../files';

const UNUSED_MS = 24 * 3600 * 1000;
/** Of a file's name, the end is kept, since that has its number and its kind. */
const LONGEST_NAME = 60;

export const plainName = (name: string): string =>
  [...name.replace(/^.*[\\/]/s, '').replace(/[:*?"<>|\p{Cc}]|^\.+$|^$/gu, '_')]
    .slice(-LONGEST_NAME)
    .join('');

/** Each copy is in a folder named by its hash, so a scan that is sent twice is kept once. */
export class Copies {
  /** The files that are still arriving. */
  private readonly arriving = new Set<string>();

  constructor(private readonly folder: string) {}

  private pathOf(sending: string): string {
    if (!this.arriving.has(sending)) throw new Refusal('the scan must be chosen again');
    return join(this.folder, `${sending}.partial`);
  }

  has(path: string): boolean {
    return path.startsWith(this.folder + sep);
  }

  /** Adds to a file, or with null begins one. Returns what its next piece goes by. */
  async append(sending: string | null, bytes: Uint8Array): Promise<string> {
    if (sending === null) {
      await makeFolder(this.folder).catch(naming(this.folder));
      this.arriving.add((sending = randomUUID()));
    }
    const path = this.pathOf(sending);
    await appendFile(path, bytes).catch(async (error: unknown) => {
      await rm(path, { force: true });
      naming(this.folder)(error);
    });
    return sending;
  }

  /** Returns the path of the whole file. */
  async finish(sending: string, name: string): Promise<string> {
    const partial = this.pathOf(sending);
    this.arriving.delete(sending);
    const own = join(this.folder, (await hashOfFile(partial)).slice(0, 24));
    const path = join(own, plainName(name));
    await makeFolder(own).catch(naming(own));
    await (existsSync(path) ? rm(partial) : replace(partial, path));
    await utimes(own, new Date(), new Date());
    return path;
  }

  /** Removes what came over a day ago, and is not among the paths that are `wanted`. */
  async prune(wanted: readonly string[]): Promise<void> {
    // By the folder's name alone, since the library may have been moved.
    const kept = new Set(wanted.map((path) => path.split(sep).at(-2)));
    for (const name of await readdir(this.folder).catch(() => [])) {
      const path = join(this.folder, name);
      if (!kept.has(name) && Date.now() - (await stat(path)).mtimeMs > UNUSED_MS)
        await rm(path, { recursive: true, force: true });
    }
  }
}
