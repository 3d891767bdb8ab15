import type { Head } from '../../core/learning/head';
import { unpackLessons } from '../../core/learning/lessons';
import { BookCounts } from '../../core/model/book-counts';
import type { AdaptationManifest } from '../../core/model/manifest';
import { readListed } from './folder';

/** What an adaptation adds to its network. */
export interface Adapted {
  readonly counts: readonly BookCounts[];
  readonly head?: Head;
  /** The editor's habits, in place of the network's usual ones. */
  readonly style?: readonly number[];
}

export const UNADAPTED: Adapted = { counts: [] };

export async function readAdapted(folder: string, manifest: AdaptationManifest): Promise<Adapted> {
  const { lessons, head } = manifest.files;
  return {
    counts: [new BookCounts(unpackLessons(await readListed(folder, lessons)))],
    head: head && new Float32Array(Uint8Array.from(await readListed(folder, head)).buffer),
  };
}
