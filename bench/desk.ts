import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Passage } from '../core/text/book';
import { apiOf } from '../engine/api';
import { Connection } from '../engine/api/connection';
import { forkWorker } from '../engine/pool/spawn';
import { Services } from '../engine/services';
import type { BookSettings } from '../rpc/schemas';
import { bare, SCRATCH } from './support';

/** The gold without its marks, open in a new library. Each passage is the block of the same index. */
export async function openBare(gold: readonly Passage[], settings: Partial<BookSettings> = {}) {
  const services = await Services.start(mkdtempSync(join(SCRATCH, 'home-')), forkWorker);
  const connection = new Connection(services, () => undefined);
  const api = apiOf(connection);
  const [id] = await api.addBooks(
    [{ name: 'book.txt', bytes: Buffer.from(gold.map(bare).join('\n')) }],
    { lines: 'paragraphs' },
    'book',
  );
  await api.openBook(id!);
  await api.configureBook(id!, settings);
  const book = services.books.get(id!);
  const { blocks } = book.document.state;
  const astray = gold.findIndex(
    ({ units }, at) => blocks[at]?.passages[0]!.units.length !== units.length,
  );
  if (astray >= 0) throw new Error(`passage ${astray + 1} was divided otherwise than its gold`);
  return {
    ...{ id: id!, api, book },
    settled: () => connection.settled(id!, false, () => undefined),
    close: () => (connection.close(), services.close()),
  };
}
