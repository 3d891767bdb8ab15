import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { index } from '../../rpc/schemas';
import { naming, readRange } from '../files';
import { checked } from './checked';
import type { Connection } from './connection';

const IMAGE = /^[^.].*\.(png|jpe?g|gif|webp|bmp|avif)$/i;
const LARGEST_READ = 2 ** 27;

/** The paths of a book's scans: its images in order, or its one PDF. */
async function scansOf(connection: Connection, id: number): Promise<string[]> {
  const { scans } = connection.store.record(id);
  if (scans === null || /\.pdf$/i.test(scans)) return scans === null ? [] : [scans];
  const names = await readdir(scans).catch(naming(scans));
  return names
    .filter((name) => IMAGE.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => join(scans, name));
}

export const scansApi = (connection: Connection) => ({
  /** Asks the scholar for the scans. Returns whether the book now has any linked. */
  linkScans: checked([index, z.enum(['folder', 'pdf']).nullable()], async (id, what) => {
    const path = what && (await connection.services.desktop?.choose(what));
    if (path || !what) connection.store.linkScans(id, path ?? null);
    return connection.store.record(id).scans !== null;
  }),

  scans: checked([index], async (id) => {
    const paths = await scansOf(connection, id);
    return { count: paths.length, pdf: /\.pdf$/i.test(paths[0] ?? '') };
  }),

  /** A PDF may be gigabytes long, so the window reads it by ranges. */
  readScan: checked(
    [index, index, index, index.max(LARGEST_READ).nullable()],
    async (id, nth, start, length) => {
      const path = (await scansOf(connection, id))[nth];
      return path === undefined ? null : readRange(path, start, length ?? LARGEST_READ);
    },
  ),
});
