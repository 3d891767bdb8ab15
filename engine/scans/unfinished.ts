// The pages of a scan are kept as they are read, so that a cancel or a kill loses none of them.
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ScannedPage } from '../../core/scans/page';
import { index } from '../../rpc/schemas';
import { writeWhole } from '../files';
import { packPage, unpackPage } from '../library/scanned-pages';

export const pageRange = z.object({ from: index.min(1), to: index.min(1) });
export type PageRange = z.infer<typeof pageRange>;

const order = z.object({
  name: z.string(),
  files: z.array(z.object({ path: z.string(), pages: index })).readonly(),
  range: pageRange,
  /** The book that it is to be a witness of, by its title. */
  witnessOf: z.string().optional(),
  /** It has become a book that lacks some pages, and is kept only for another try at those. */
  isBook: z.boolean().optional(),
});
export type ReadingOrder = z.infer<typeof order>;

const ORDER = 'order.json';
const PAGE = /^(\d+)\.json\.gz$/;

/** One scan's folder. What is damaged in it counts as not yet read. */
export class Unfinished {
  constructor(private readonly folder: string) {}

  order(): Promise<ReadingOrder | undefined> {
    return readFile(join(this.folder, ORDER), 'utf8')
      .then((json) => order.parse(JSON.parse(json)))
      .catch(() => undefined);
  }

  begin(wanted: ReadingOrder): Promise<void> {
    return writeWhole(join(this.folder, ORDER), [JSON.stringify(wanted)]);
  }

  /** Those of the pages that were read. */
  async numbers({ from, to }: PageRange): Promise<number[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names.map((name) => Number(PAGE.exec(name)?.[1])).filter((n) => from <= n && n <= to);
  }

  async pages(range: PageRange): Promise<Map<number, ScannedPage>> {
    const pages = new Map<number, ScannedPage>();
    for (const number of await this.numbers(range))
      await readFile(join(this.folder, `${number}.json.gz`))
        .then((bytes) => pages.set(number, unpackPage(bytes)))
        .catch(() => undefined);
    return pages;
  }

  keep(page: ScannedPage): Promise<void> {
    const packed = packPage({ ...page, ids: [], of: page.number });
    return writeWhole(join(this.folder, `${page.number}.json.gz`), [packed]);
  }

  forget(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }
}
