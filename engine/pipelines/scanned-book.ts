// Makes a book, or a witness's text, of a scan.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { styleFor } from '../../core/marks/house-style';
import { Refusal, type Phrase } from '../../core/messages/refusal';
import type { ScannedPage } from '../../core/scans/page';
import { tie } from '../../core/scans/tied';
import { transcribe } from '../../core/scans/transcript';
import { blocksOf } from '../../core/text/blocks';
import { refuseIfTooLongToEdit } from '../../core/text/work-files';
import { openSource, readBook, type SourceFile } from '../../formats/source';
import { bookSettings } from '../../rpc/schemas';
import { Document } from '../document/document';
import { BookStore } from '../library/books';
import { readReferenceSettings } from '../library/references';
import { packPage } from '../library/scanned-pages';
import type { Progress } from '../progress';
import type { ChosenScan } from '../scans/chosen-scans';
import { plainName } from '../scans/copies';
import { linkTo, pagesIn } from '../scans/links';
import { findOcrModel, NoOcrModel, type OcrModel } from '../scans/ocr-model';
import { recognise } from '../scans/recognising';
import type { PageRef } from '../scans/scan-files';
import type { PageRange } from '../scans/unfinished';
import type { Services } from '../services';

/** A page that could not be read is an empty one, so that the text shows where it is missing. */
export type ReadPage = ScannedPage & { readonly failure?: Phrase };

interface Reading {
  readonly range: PageRange;
  /** The book that the scan is another edition of. */
  readonly witnessOf?: { readonly title: string; readonly units: readonly string[] };
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

/** The failure is kept in a book that may be sent to a colleague, so it names the file and no folder. */
function unread({ number, path }: PageRef, failure: Phrase): ReadPage {
  const withoutFolder = ({ code, values }: Phrase): Phrase => ({
    code,
    values: values.map((value) => {
      if (typeof value === 'object') return withoutFolder(value);
      return typeof value === 'string' ? value.split(path).join(basename(path)) : value;
    }),
  });
  return { number, width: 0, height: 0, halves: [], failure: withoutFolder(failure) };
}

/** The window has already named the downloads, and takes their folder. */
const networks = (): Promise<OcrModel> =>
  findOcrModel().catch((error: unknown) => {
    if (!(error instanceof NoOcrModel)) throw error;
    throw new Refusal('these pages are images, so Judou needs the two networks first');
  });

async function readPages(
  services: Services,
  { key, name, files }: ChosenScan,
  { range, witnessOf, progress, signal }: Reading,
): Promise<ReadPage[]> {
  const all = pagesIn(files);
  if (range.from > range.to || range.to > all.length)
    throw new Refusal('{0}: its pages are 1 to {1}', name, all.length);
  const wanted = all.slice(range.from - 1, range.to);
  const unfinished = services.scans.unfinished(key);
  const done = await unfinished.pages(range);
  await progress(done.size / wanted.length);

  const { index } = services.references;
  const { choices } = readReferenceSettings(services.db);
  const results = recognise(wanted, {
    model: networks,
    processor: services.processor,
    network: (await services.punctuator(null)).network,
    witness: witnessOf?.units,
    references: existsSync(index) ? { index, choices } : undefined,
    ...{ done, signal },
  });
  const pages: ReadPage[] = [];
  let begun: Promise<void> | undefined;
  for await (const result of results) {
    if ('page' in result && !done.has(result.page.number)) {
      await (begun ??= unfinished.begin({ name, files, range, witnessOf: witnessOf?.title }));
      await unfinished.keep(result.page);
    }
    pages.push('page' in result ? result.page : unread(all[result.number - 1]!, result.failure));
    await progress(Math.max(pages.length, done.size) / wanted.length);
  }
  if (pages.every(({ failure }) => failure)) throw Refusal.from(pages[0]!.failure!);
  return pages;
}

/**
 * Each page is on disk as soon as it is read, and stays there until the reading is forgotten. A cancel
 * does not wait for the page that a worker has begun.
 */
export function readScan(services: Services, scan: ChosenScan, how: Reading): Promise<ReadPage[]> {
  const cancelled = once(how.signal, 'abort').then(() => Promise.reject(how.signal.reason));
  return Promise.race([readPages(services, scan, how), cancelled]);
}

export function transcriptOf(name: string, pages: readonly ReadPage[]): SourceFile {
  const bytes = Buffer.from(transcribe(pages).text);
  return openSource(`${plainName(name)}.txt`, bytes, { encoding: 'UTF-8', format: 'mandoku' });
}

/** The same reading under the same title gives the same book. */
export function addScannedBook(
  { db, books }: Services,
  { name: title, files: scan }: Omit<ChosenScan, 'key'>,
  pages: readonly ReadPage[],
): number {
  const store = new BookStore(db);
  const files = [transcriptOf(title, pages)];
  refuseIfTooLongToEdit(files);
  const create = (): number => {
    const { passages, setAside } = readBook(files);
    const of = pagesIn(scan).length;
    const scanned = tie(pages, passages).map((page) => packPage({ ...page, of }));
    const settings = bookSettings.parse(styleFor(passages));
    const text = blocksOf(passages);
    return books.offer(Document.create(db, { title, settings, files, text, setAside, scanned }));
  };
  return db.transaction(() => {
    const isSame = (id: number): boolean =>
      store.record(id).title === title && store.record(id).scans !== null;
    const id = store.find(files, isSame) ?? create();
    store.linkScans(id, linkTo(scan));
    return id;
  })();
}
