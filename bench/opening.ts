// How long a book takes to open, with no edits and with very many.
import { join } from 'node:path';
import { byScholar, decide } from '../core/edits/draft';
import { addressOf } from '../core/text/address';
import { blocksOf } from '../core/text/blocks';
import { apiOf } from '../engine/api';
import { Connection } from '../engine/api/connection';
import { Document } from '../engine/document/document';
import type { SignedEdit } from '../engine/library/journal';
import { forkWorker } from '../engine/pool/spawn';
import { Services } from '../engine/services';
import { openSource, readBook } from '../formats/source';
import { sourceMarksAt } from '../core/marks/proof';
import { bookSettings } from '../rpc/schemas';
import { bare, passagesIn, print, quantile, repeated, SCRATCH } from './support';

const EDITS = 500_000;
const RUNS = 7;

export async function opening(paths: string[]): Promise<void> {
  const gold = repeated(await passagesIn(paths), EDITS);
  const files = [
    openSource('book.txt', Buffer.from(gold.map(bare).join('\n')), { lines: 'paragraphs' }),
  ];
  const text = blocksOf(readBook(files).passages);
  const services = await Services.start(join(SCRATCH, 'opening'), forkWorker);
  const about = { title: 'book', settings: bookSettings.parse({}), files, text };
  const untouched = Document.create(services.db, about);

  /** Each gap of the book is confirmed by an edit of its own. */
  function* edits(): Generator<SignedEdit> {
    const { state } = untouched;
    for (const [
      at,
      {
        proofs: [proof],
      },
    ] of state.blocks.entries())
      for (let gap = 1; gap <= proof!.passage.units.length; gap++) {
        const marks = sourceMarksAt(gold[at]!, gap).map(({ mark }) => byScholar(mark));
        const edit = state.editOf({ action: 'mark', gaps: decide({ proof: proof!, gap }, marks) });
        yield untouched.journal.signed(edit);
      }
  }
  const books = [untouched.id, Document.create(services.db, { ...about, done: edits() }).id];
  await services.punctuator(null);

  const connection = new Connection(services, () => undefined);
  const api = apiOf(connection);
  const first = addressOf(text[0]![0]!, 0);
  const times = books.map(() => ({ text: [] as number[], read: [] as number[] }));
  for (let run = 0; run < RUNS; run++)
    for (const [nth, id] of books.entries()) {
      const began = performance.now();
      await api.openBook(id);
      await api.watch(id, [first]);
      times[nth]!.text.push(performance.now() - began);
      await (
        await services.books.get(id).suggestions.suggester()
      ).ready;
      times[nth]!.read.push(performance.now() - began);
      await api.closeBook(id);
    }
  print([
    ['edits', 'to the first text (ms)', 'to every decision read (ms)'],
    ...books.map((id, nth) => [
      connection.store.record(id).revision,
      quantile(times[nth]!.text, 0.5),
      quantile(times[nth]!.read, 0.5),
    ]),
  ]);
  services.close();
}
