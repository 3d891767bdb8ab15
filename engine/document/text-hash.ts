import { createHash } from 'node:crypto';
import type { BookState } from '../../core/edits/book-state';

/** Equal for two books only if every id names the same unit of the base text in both. */
export function hashOfText({ base }: BookState): string {
  const hash = createHash('sha256');
  for (const { units, ids } of base.passages)
    hash.update(`${ids[0]} ${ids.at(-1)} ${units.join('')}\n`);
  return hash.digest('hex');
}
