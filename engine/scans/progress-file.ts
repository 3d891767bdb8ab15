// The pages that `judou ocr` has read so far, a line each, beside its output until that is whole.
import { appendFile, readFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { ScannedPage } from '../../core/scans/page';
import { makeFolder, naming, sha256 } from '../files';
import type { PageRef } from './scan-files';

interface Line {
  readonly key: string;
  readonly page: ScannedPage;
}

/** A kill may have cut the last line short. */
function parsed(line: string): Line[] {
  try {
    return [JSON.parse(line) as Line];
  } catch {
    return [];
  }
}

export class ProgressFile {
  private constructor(
    private readonly path: string,
    private readonly keys: ReadonlyMap<number, string>,
    /** Those of an earlier run whose files and settings are still the same. */
    readonly done: ReadonlyMap<number, ScannedPage>,
  ) {}

  static async open(
    output: string,
    pages: readonly PageRef[],
    settings: unknown,
  ): Promise<ProgressFile> {
    const path = join(dirname(output), `.${basename(output)}.pages`);
    const keys = new Map<number, string>();
    for (const page of pages) {
      const about = await stat(page.path).catch(() => undefined);
      const facts = [resolve(page.path), page.index, about?.size, about?.mtimeMs, settings];
      keys.set(page.number, sha256(JSON.stringify(facts)));
    }
    const lines = (await readFile(path, 'utf8').catch(() => '')).split('\n').flatMap(parsed);
    const kept = lines.filter(({ key, page }) => key === keys.get(page.number));
    await makeFolder(dirname(path)).catch(naming(output));
    await appendFile(path, '\n').catch(naming(output));
    return new ProgressFile(path, keys, new Map(kept.map(({ page }) => [page.number, page])));
  }

  async add(page: ScannedPage): Promise<void> {
    if (this.done.has(page.number)) return;
    const line: Line = { key: this.keys.get(page.number)!, page };
    await appendFile(this.path, `${JSON.stringify(line)}\n`).catch(naming(this.path));
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}
