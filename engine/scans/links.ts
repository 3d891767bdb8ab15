// Where a book's scan is. The library keeps only this link, and the text never depends on it.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { isShownAsItIs } from '../../core/scans/shown';
import { naming, readBytes } from '../files';
import type { Pool } from '../pool/pool';
import type { PageRef } from './scan-files';

export interface ScanFile {
  readonly path: string;
  readonly pages: number;
}

/** The images of a folder that an earlier release linked. */
const IMAGE = /^[^.].*\.(png|jpe?g|gif|webp|bmp|avif)$/i;

export const linkTo = (files: readonly ScanFile[]): string => JSON.stringify(files);

/** Empty for the link of an earlier release, which is the path of a folder or a PDF. */
export const listedIn = (link: string): ScanFile[] =>
  link.startsWith('[') ? (JSON.parse(link) as ScanFile[]) : [];

export const pagesIn = (files: readonly ScanFile[]): PageRef[] =>
  files
    .flatMap(({ path, pages }) => Array.from({ length: pages }, (_, index) => ({ path, index })))
    .map((page, at) => ({ ...page, number: at + 1 }));

/** Among several, a file that cannot be opened is one page, which fails when it is read. */
export async function filesAt(pool: Pool, paths: readonly string[]): Promise<ScanFile[]> {
  const files: ScanFile[] = [];
  for (const given of paths) {
    const listed = isShownAsItIs(given)
      ? [{ path: given }]
      : await pool.run('listPages', { paths: [given] }).catch((error: unknown) => {
          if (paths.length === 1) throw error;
          return [{ path: given }];
        });
    const counts = new Map<string, number>();
    for (const { path } of listed) counts.set(path, (counts.get(path) ?? 0) + 1);
    for (const [path, pages] of counts) files.push({ path, pages });
  }
  return files;
}

async function filesOf(pool: Pool, link: string): Promise<ScanFile[]> {
  if (listedIn(link).length > 0) return listedIn(link);
  if (/\.pdf$/i.test(link)) return filesAt(pool, [link]);
  const names = await readdir(link).catch(naming(link));
  return names
    .filter((name) => IMAGE.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => ({ path: join(link, name), pages: 1 }));
}

const isGone = (path: string): Promise<boolean> =>
  stat(path).then(
    () => false,
    () => true,
  );

export type LinkedPage =
  /** The name of the file or folder that is no longer where it was. */
  | { readonly moved: string }
  /** The image is null beyond the scan's ends. */
  | { readonly count: number; readonly image: { bytes: Uint8Array; type: string } | null };

export async function linkedPage(pool: Pool, link: string, number: number): Promise<LinkedPage> {
  if (listedIn(link).length === 0 && (await isGone(link))) return { moved: basename(link) };
  const pages = pagesIn(await filesOf(pool, link));
  const page = pages[number - 1];
  if (!page) return { count: pages.length, image: null };
  if (await isGone(page.path)) {
    const isOneFile = pages.every(({ path }) => path === page.path);
    const folder = dirname(page.path);
    return { moved: basename(!isOneFile && (await isGone(folder)) ? folder : page.path) };
  }
  const { bytes, type } = isShownAsItIs(page.path)
    ? { bytes: await readBytes(page.path), type: `image/${extname(page.path).slice(1)}` }
    : await pool.run('pageImage', page, { pressing: true });
  return { count: pages.length, image: { bytes: new Uint8Array(bytes), type } };
}
