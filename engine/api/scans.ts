// Takes a scan from a window, and reads it as a book or as a witness.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { phraseOf, Refusal } from '../../core/messages/refusal';
import { transcribe, withDoubts } from '../../core/scans/transcript';
import { index } from '../../rpc/schemas';
import { writeWhole } from '../files';
import type { Upload } from '../models/registry';
import { addScannedBook, readScan, type ReadPage } from '../pipelines/scanned-book';
import { plainName } from '../scans/copies';
import downloads from '../scans/ocr-downloads.json';
import { findOcrModel, installOcrModel } from '../scans/ocr-model';
import { pageRange } from '../scans/unfinished';
import { checked, download, upload, uploads } from './checked';
import type { Connection } from './connection';

/** A file that the desktop's dialog returned, or one that the window has sent in pieces. */
const scanFile = z.union([
  z.object({ ticket: index }),
  z.object({ sent: z.string(), name: z.string().min(1) }),
]);
const scanKey = z.string().regex(/^[\da-f]+$/);

const failuresIn = (pages: readonly ReadPage[]): number[] =>
  pages.filter(({ failure }) => failure).map(({ number }) => number);

/** The files are named by their paths within a folder. */
async function installUploaded(files: readonly Upload[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'judou-'));
  try {
    for (const { name, bytes } of files)
      await writeWhole(join(folder, ...name.split('/').map(plainName)), [bytes]);
    await installOcrModel(join(folder, plainName(files[0]!.name.split('/')[0]!)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The scholar knows the folder by its own name.
    const values = error.values.map((value) =>
      typeof value === 'string' ? value.replace(join(folder, '/'), '') : value,
    );
    throw Refusal.from({ code: error.code, values });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export const scansApi = (connection: Connection, { services } = connection) => ({
  sendScan: checked([z.string().nullable(), upload.shape.bytes], (sending, bytes) =>
    services.scans.copies.append(sending, bytes),
  ),

  /** The files are one scan, in this order. */
  chooseScan: checked([z.array(scanFile).min(1), z.string()], async (files, name) => {
    const paths: string[] = [];
    for (const file of files)
      if ('sent' in file) paths.push(await services.scans.copies.finish(file.sent, file.name));
      else if (services.desktop) paths.push(await services.desktop.pathOf(file.ticket));
      else throw new Refusal('the scan must be chosen again');
    return services.scans.choose(paths, name);
  }),

  /** Why the networks cannot be used and where they can be had, or null if they can. */
  ocrModelProblem: checked([], () =>
    findOcrModel().then(
      () => null,
      (error: unknown) => ({
        cause: phraseOf(error),
        downloads: downloads.repositories.map(({ name }) => `${downloads.host}/${name}`),
      }),
    ),
  ),
  installOcrModel: checked([uploads], installUploaded),

  /** The pages stay on disk if some `failed`, so that another try reads only those. */
  recogniseBook: checked([scanKey, pageRange, z.string().trim().min(1)], (key, range, name) =>
    connection.work(async (progress, signal) => {
      const scan = { ...services.scans.get(key), name };
      const pages = await readScan(services, scan, { range, progress, signal });
      const [id, failed] = [addScannedBook(services, scan, pages), failuresIn(pages)];
      const unfinished = services.scans.unfinished(key);
      if (failed.length === 0) await unfinished.forget();
      else await unfinished.begin({ name, files: scan.files, range, isBook: true });
      return { id, failed, troubled: pages.filter(({ trouble }) => trouble).length };
    }),
  ),

  /** The text, for `addWitness`. The pages stay on disk until the scan is forgotten. */
  recogniseWitness: checked([index, scanKey, pageRange], (id, key, range) =>
    connection.work(async (progress, signal) => {
      const scan = services.scans.get(key);
      const witnessOf = await connection.inTurn(id, ({ document: { record, state } }) => ({
        title: record.title,
        units: state.blocks.flatMap(({ passages }) => passages.flatMap(({ units }) => units)),
      }));
      const pages = await readScan(services, scan, { range, witnessOf, progress, signal });
      const [name, bytes] = [
        `${plainName(scan.name)}.txt`,
        Buffer.from(withDoubts(transcribe(pages))),
      ];
      const troubled = pages.filter(({ trouble }) => trouble).map(({ number }) => number);
      return { file: download(name, bytes), failed: failuresIn(pages), troubled };
    }),
  ),

  unfinishedScans: checked([], async () =>
    Promise.all(
      (await services.scans.orders()).map(async ({ key, name, range, witnessOf, isBook }) => ({
        ...{ key, name, witnessOf, isBook, pages: range.to + 1 - range.from },
        read: (await services.scans.unfinished(key).numbers(range)).length,
      })),
    ),
  ),

  resumeScan: checked([scanKey], async (key) => {
    const order = await services.scans.unfinished(key).order();
    if (!order) throw new Refusal('the scan must be chosen again');
    const paths = order.files.map(({ path }) => path);
    return services.scans.choose(paths, order.name);
  }),

  forgetScan: checked([scanKey], (key) => services.scans.unfinished(key).forget()),
});
