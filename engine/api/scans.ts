import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { index } from '../../rpc/schemas';
import { naming, readRange } from '../files';
import { checked } from './checked';
import type { Visit } from './connection';

const IMAGE = /^[^.].*\.(png|jpe?g|gif|webp|bmp|avif)$/i;
const LARGEST_READ = 2 ** 27;

/** The paths of a book's scans: its images in order, or its one PDF. */
async function scansOf(visit: Visit, id: number): Promise<string[]> {
  const { scans } = visit.shelf.record(id);
  if (scans === null || /\.pdf$/i.test(scans)) return scans === null ? [] : [scans];
  const names = await readdir(scans).catch(naming(scans));
  return names
    .filter((name) => IMAGE.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => join(scans, name));
}

export const scansApi = (visit: Visit) => ({
  /** Asks the scholar for the scans. Returns whether the book now has any linked. */
  linkScans: checked([index, z.enum(['folder', 'pdf']).nullable()], async (id, what) => {
    const path = what && (await visit.services.desktop?.choose(what));
    if (path || !what) visit.shelf.linkScans(id, path ?? null);
    return visit.shelf.record(id).scans !== null;
  }),

  scans: checked([index], async (id) => {
    const paths = await scansOf(visit, id);
    return { count: paths.length, pdf: /\.pdf$/i.test(paths[0] ?? '') };
  }),

  /** A PDF may be gigabytes long, so the window reads it by ranges. */
  readScan: checked(
    [index, index, index, index.max(LARGEST_READ).nullable()],
    async (id, nth, start, length) => {
      const path = (await scansOf(visit, id))[nth];
      return path === undefined ? null : readRange(path, start, length ?? LARGEST_READ);
    },
  ),
});
