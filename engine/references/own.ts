// Which work a file is of. A book is never its own reference, and is known by this and by its bytes.
import { hasHan } from '../../core/text/units';
import { withoutExtension } from '../../formats/targets';
import { sha256 } from '../files';

/** What stands for a book among the references. */
export interface Own {
  readonly titles?: readonly string[];
  readonly hashes?: readonly string[];
  readonly paths?: readonly string[];
}

/** Among an index's files, a book of the library has this before its name. */
export const BOOK_PREFIX = 'book:';

const VOLUME = /\s*卷[之第]?[\d〇一二三四五六七八九十百上中下首]+.*$|\s卷.*$/;
/** A name that says only which part of a work a file holds. */
const PART = /^(卷|第|\d+$)|第[一二三四五六七八九十百]+$/;

/** A work is one, whichever 卷 of it a file holds. */
export const workTitleOf = (title: string): string => title.replace(VOLUME, '').trim() || title;

/** `given` is the title that the text gives itself. A part takes its work from its folder. */
export function workOf(
  path: string,
  given: string | null,
): { work: string; section: string | null } {
  const [name = '', folder = ''] = path.split(/[\\/]/).reverse();
  const title = given ?? withoutExtension(name);
  const work = workTitleOf(title);
  if (PART.test(work) && hasHan(folder)) return { work: folder, section: title };
  return { work, section: title.slice(work.length).trim() || null };
}

export const ownOf = (
  { name, bytes }: { name: string; bytes: Uint8Array },
  title: string | null,
): Own => ({
  titles: [workOf(name, title).work],
  hashes: [sha256(bytes)],
});
