import { weakened, type Correction } from '../../core/learning/correction';
import { unpackLessons } from '../../core/learning/lessons';
import { unpackPhrases } from '../../core/learning/phrases';
import { BookCounts, type Lesson } from '../../core/model/book-counts';
import { isCarried, type AdaptationManifest, type Manifest } from '../../core/model/manifest';
import { readListed } from './folder';

/** What an adaptation adds to its network. */
export interface Adapted extends Correction {
  readonly lessons: readonly Lesson[];
  readonly counts: readonly BookCounts[];
  /** The share of its fitted correction that is applied. */
  readonly strength: number;
  /** The editor's habits, in place of the network's usual ones. */
  readonly style?: readonly number[];
}

export const UNADAPTED: Adapted = { lessons: [], counts: [], strength: 1 };

/** A correction mends one network's faults besides following the editor, and a later one has others. */
const CARRIED_STRENGTH = 0.5;

export async function readAdapted(
  folder: string,
  manifest: AdaptationManifest,
  base: Manifest,
): Promise<Adapted> {
  const { files } = manifest;
  const lessons = unpackLessons(await readListed(folder, files.lessons));
  const correction = {
    head:
      files.head && new Float32Array(Uint8Array.from(await readListed(folder, files.head)).buffer),
    phrases: files.phrases && unpackPhrases(await readListed(folder, files.phrases)),
  };
  const strength = isCarried(base, manifest) ? CARRIED_STRENGTH : 1;
  return {
    lessons,
    counts: [new BookCounts(lessons)],
    strength,
    ...weakened(correction, strength),
  };
}
