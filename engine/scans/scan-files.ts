// A scan is a list of pages, whatever files hold them. Decoding blocks the process, so the engine leaves
// these to its pool.
import { readSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { isScanName } from '../../core/scans/names';
import type { ScannedPage } from '../../core/scans/page';
import type { Picture } from '../../core/scans/picture';
import { inFileOrder } from '../../core/text/file-order';
import { HEAD_BYTES, kindOf, type ScanKind } from '../../formats/scans/kinds';
import { pageOfTextLayer } from '../../formats/scans/text-layer';
import { linksToPages } from '../../formats/scans/tiff';
import { naming, readRange } from '../files';
import { findBooks } from '../pipelines/batch/walk';
import { jpegOf, readImage } from './images';
import { withPdf } from './pdf-file';
import { withPdfPage } from './pdf-page';

export interface PageRef {
  readonly path: string;
  /** Its place in its file, from 0. */
  readonly index: number;
  /** Its place in the whole scan, from 1. */
  readonly number: number;
}

/** A page as a window can show it, in the pixels of its picture. */
export interface PageImage {
  readonly bytes: Uint8Array;
  readonly type: 'image/jpeg';
  readonly width: number;
  readonly height: number;
}

const kindOfFile = async (path: string): Promise<ScanKind> =>
  kindOf(path, (await readRange(path, 0, HEAD_BYTES)).bytes);

async function pagesInTiff(path: string): Promise<number> {
  const file = await open(path).catch(naming(path));
  try {
    return linksToPages((start, length) => {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, readSync(file.fd, bytes, 0, length, start));
    }).length;
  } finally {
    await file.close();
  }
}

async function pagesIn(path: string): Promise<number> {
  const kind = await kindOfFile(path);
  if (kind === 'TIFF') return pagesInTiff(path);
  if (kind !== 'PDF') return 1;
  const count = await withPdf(path, ({ pdfium, document }) => pdfium.FPDF_GetPageCount(document));
  if (count === 0) throw new Refusal('{0}: the PDF is damaged or cut short', path);
  return count;
}

/** Whatever could not be looked into is among them, so that no page goes missing unsaid. */
async function scanFilesIn(folder: string): Promise<string[]> {
  const { books, failures } = await findBooks([folder], { include: ['*'] });
  const paths = [
    ...books.map(({ path }) => path).filter(isScanName),
    ...failures.map(({ file }) => file),
  ];
  if (paths.length === 0) throw new Refusal('{0}: the folder has no PDFs or images', folder);
  const named = paths.map((path) => ({ path, name: relative(folder, path).replaceAll(sep, '/') }));
  return inFileOrder(named).map(({ path }) => path);
}

/**
 * The pages of files and folders, in the order given. A file that was named and cannot be listed is
 * refused. In a folder it stays as one page, which fails when it is read.
 */
export async function listPages(paths: readonly string[]): Promise<PageRef[]> {
  const pages: PageRef[] = [];
  const add = (path: string, count: number): void => {
    for (let index = 0; index < count; index++)
      pages.push({ path: resolve(path), index, number: pages.length + 1 });
  };
  for (const path of paths) {
    const about = await stat(path).catch(naming(path));
    if (!about.isDirectory()) add(path, await pagesIn(path));
    else for (const file of await scanFilesIn(path)) add(file, await pagesIn(file).catch(() => 1));
  }
  return pages;
}

/** A page within a file, as a link to it is written. */
const nameOf = ({ path, index }: PageRef): string => `${path}#${index + 1}`;

/** Upright and on white, at the scan's own resolution up to `LONGEST_SIDE`. */
export async function readPicture(page: PageRef): Promise<Picture> {
  const { path, index } = page;
  const kind = await kindOfFile(path);
  return kind === 'PDF'
    ? withPdfPage(path, index, nameOf(page), (pdfPage) => pdfPage.picture())
    : readImage(path, kind, index, index > 0 ? nameOf(page) : path);
}

/** The text that a PDF's page carries, or null if it has none that can stand for recognition. */
export async function readTextLayer(page: PageRef): Promise<ScannedPage | null> {
  if ((await kindOfFile(page.path)) !== 'PDF') return null;
  const layer = await withPdfPage(page.path, page.index, nameOf(page), (pdfPage) =>
    pdfPage.textLayer(),
  );
  return pageOfTextLayer(layer, page.number);
}

export async function pageImage(page: PageRef): Promise<PageImage> {
  const picture = await readPicture(page);
  const { width, height } = picture;
  return { bytes: await jpegOf(picture), type: 'image/jpeg', width, height };
}
