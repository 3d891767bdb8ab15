// The scans that the scholar has chosen. A window knows each by a key, and never by its paths.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { naming, sha256 } from '../files';
import { BookStore } from '../library/books';
import type { Services } from '../services';
import { Copies } from './copies';
import { filesAt, linkTo, listedIn, pagesIn, type ScanFile } from './links';
import { Unfinished, type PageRange, type ReadingOrder } from './unfinished';

export interface ChosenScan {
  readonly key: string;
  readonly name: string;
  readonly files: readonly ScanFile[];
}

/** A scan, as a window is told of it. */
export interface ScanCard {
  readonly key: string;
  readonly name: string;
  readonly pages: number;
  /** That of its unfinished reading, or else all of it. */
  readonly range: PageRange;
  /** A book of the library that already has this scan. */
  readonly book: { readonly id: number; readonly title: string } | undefined;
}

/** It changes with any of the files, so that pages read from an earlier state of them are not used. */
async function keyOf(files: readonly ScanFile[]): Promise<string> {
  const states: string[] = [];
  for (const { path } of files) {
    const { size, mtimeMs } = await stat(path).catch(naming(path));
    states.push(JSON.stringify([path, size, mtimeMs]));
  }
  return sha256(states.join()).slice(0, 24);
}

export class ChosenScans {
  readonly copies: Copies;
  private readonly chosen = new Map<string, ChosenScan>();
  private readonly readings: string;

  constructor(private readonly services: Pick<Services, 'home' | 'db' | 'pool'>) {
    this.copies = new Copies(join(services.home, 'scans', 'copies'));
    this.readings = join(services.home, 'scans', 'unfinished');
  }

  get(key: string): ChosenScan {
    const scan = this.chosen.get(key);
    if (!scan) throw new Refusal('the scan must be chosen again');
    return scan;
  }

  unfinished(key: string): Unfinished {
    return new Unfinished(join(this.readings, key));
  }

  /** The paths are of files in reading order, or of a folder. */
  async choose(paths: readonly string[], name?: string): Promise<ScanCard> {
    const files = await filesAt(this.services.pool, paths);
    name ||= this.nameOf(paths[0]!);
    const scan = { key: await keyOf(files), name, files };
    this.chosen.set(scan.key, scan);
    void this.prune().catch(() => undefined);
    return this.cardOf(scan);
  }

  /** A file that has only a number goes by its folder's name, which a copy has lost. */
  private nameOf(path: string): string {
    const own = basename(path).replace(/\.\w{3,4}$/, '');
    return /\p{L}/u.test(own) || this.copies.has(path) ? own : basename(dirname(path)) || own;
  }

  private async cardOf({ key, name, files }: ChosenScan): Promise<ScanCard> {
    const pages = pagesIn(files).length;
    const order = await this.unfinished(key).order();
    const range = order?.range ?? { from: 1, to: pages };
    const links = new BookStore(this.services.db).links();
    const book = links.find(({ link, removed }) => !removed && link === linkTo(files));
    return {
      ...{ key, name: order?.name ?? name, pages, range },
      book: book && { id: book.id, title: book.title },
    };
  }

  /** The readings that were begun and have not become a book or a witness. */
  async orders(): Promise<(ReadingOrder & { key: string })[]> {
    const orders = [];
    for (const key of await readdir(this.readings).catch(() => [])) {
      const order = await this.unfinished(key).order();
      if (order) orders.push({ ...order, key });
    }
    return orders;
  }

  private async prune(): Promise<void> {
    const linked = new BookStore(this.services.db).links().flatMap(({ link }) => listedIn(link));
    const waiting = [...this.chosen.values(), ...(await this.orders())];
    const files = [...linked, ...waiting.flatMap((scan) => scan.files)];
    await this.copies.prune(files.map(({ path }) => path));
  }
}
