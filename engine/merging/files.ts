// Merges into a book file, with no library.
import { randomUUID } from 'node:crypto';
import { addressOfKey, isRespelling, type Key } from '../../core/merging/cells';
import type { Copy } from '../../core/merging/copy';
import { bringsNews } from '../../core/merging/merge';
import { withEdit } from '../library/book-file';
import type { Upload } from '../models/registry';
import { copyIn, inPresentFormat, requireIncoming, type Plan } from './incoming';

/** Nobody can be asked before a 卷 at 定稿 changes, so what would change one is left as a conflict. */
const guarding =
  ({ state }: Copy) =>
  (key: Key): boolean => {
    const address = addressOfKey(key);
    if (address !== undefined) return state.volumes.isFinal(address);
    return isRespelling(key) && state.volumes.final.length > 0;
  };

/** The merged book is ours with one more edit, which is its author's. */
export async function mergeFiles(ours: Upload, theirs: Upload): Promise<[Uint8Array, Plan]> {
  const [file, book] = await inPresentFormat(ours);
  const copy = copyIn(book);
  const plan = (await requireIncoming(theirs, book)).planFor(
    { name: ours.name, copy, files: book.files.map(({ name }) => name) },
    { isGuarded: guarding(copy) },
  );
  if (!bringsNews(plan)) return [file.bytes, plan];
  const edit = {
    ...copy.state.editOf(plan.patch),
    ...{ uid: randomUUID(), author: book.author, madeAt: new Date().toISOString() },
    exchange: plan.patch.exchange,
  };
  return [withEdit(file, edit, plan), plan];
}
