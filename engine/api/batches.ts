import { basename, join } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../core/messages/refusal';
import { EXISTING } from '../../core/marks/givens';
import { index, style } from '../../rpc/schemas';
import { TARGETS } from '../../formats/targets';
import { readBytes } from '../files';
import { checked } from './checked';
import { layout } from './exporting';
import { addBook, readOptions } from './books';
import type { Connection } from './connection';

const options = readOptions.extend({
  to: z.enum(TARGETS),
  style,
  layout,
  existing: z.enum(EXISTING),
});

export const batchesApi = (connection: Connection, { services } = connection) => ({
  chooseFolder: checked([], async () => {
    const path = (await services.desktop?.choose('folder')) ?? null;
    if (path) services.chosen.add(path);
    return path;
  }),

  queueBatch: checked([z.string(), z.string(), options], (input, output, chosen) => {
    for (const path of [input, output])
      if (!services.chosen.has(path))
        throw new Refusal('{0}: choose the folder in the dialog first', path);
    services.batches.add(input, output, chosen);
  }),
  pauseBatches: checked([z.boolean()], (paused) => services.batches.pause(paused)),
  overwriteInBatch: checked([index], (job) => services.batches.overwrite(job)),
  cancelBatch: checked([index], (job) => services.batches.cancel(job)),

  /** Adds the source of one of a batch's results to the library, to be reviewed. */
  reviewResult: checked([index, index], async (id, nth) => {
    const job = services.batches.jobs[id];
    const entry = job?.result?.entries[nth];
    if (!job || !entry) throw new Refusal('that batch has no such result');
    const book = addBook(
      services,
      [{ name: basename(entry.file), bytes: await readBytes(join(job.input, entry.file)) }],
      job.options,
    );
    const {
      existing,
      style: written,
      layout: { names = false },
    } = job.options;
    if (connection.store.record(book).revision === 0)
      await services.books
        .get(book)
        .configure({ existing, names, quotes: written.quotes, additions: 'everywhere' });
    return book;
  }),
});
