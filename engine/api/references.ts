import { z } from 'zod';
import { selected, partsOf } from '../../core/edits/selection';
import { Refusal } from '../../core/messages/refusal';
import { address, index } from '../../rpc/schemas';
import { parallelAt, parallelBeyond, parallelsOf, shown, takingMarks } from '../document/parallels';
import { workChoice } from '../library/references';
import { checked, download } from './checked';
import type { Connection } from './connection';

const stretch = z.object({ from: address, to: address });
/** The units on either side of a gap that other books are searched for, at most. */
const REACH = 4;
/** A longer selection is a passage to find parallels for, and no phrase. */
const LONGEST_PHRASE = 40;

export function referencesApi(connection: Connection) {
  const { services } = connection;
  const { references } = services;
  return {
    /** The folders, the files that could not be read, and every work with what the scholar has said of it. */
    references: checked([], async () => {
      const { works = [] } = await services.pool
        .run('holdings', { index: references.index }, { pressing: true })
        .catch(() => ({ works: [] }));
      const { folders, choices } = references.settings;
      return {
        ...{ folders, failures: references.failures },
        works: works.map((work) => ({
          ...work,
          choice: Object.hasOwn(choices, work.title) ? choices[work.title]! : {},
        })),
      };
    }),

    addReferenceFolder: checked([z.string()], (folder) => {
      if (!services.chosen.has(folder))
        throw new Refusal('{0}: choose the folder in the dialog first', folder);
      references.setFolders([...references.settings.folders, folder]);
    }),
    removeReferenceFolder: checked([z.string()], (folder) =>
      references.setFolders(references.settings.folders.filter((other) => other !== folder)),
    ),
    indexReferences: checked([z.enum(['scan', 'rebuild'])], (work) => references.ask(work)),
    cancelIndexing: checked([], () => references.cancel()),
    chooseWork: checked([z.string(), workChoice], (title, choice) =>
      references.choose(title, choice),
    ),

    /** Those of the chunk at an address, for its margin. */
    quotedStretches: checked([index, address], (id, at) =>
      connection.alongside(id, async (book) =>
        (await parallelsOf(book, book.views.chunkAt(at))).map(({ from, to }) => ({ from, to })),
      ),
    ),

    parallel: checked([index, stretch], (id, near) =>
      connection.alongside(id, async (book) => {
        const found = await parallelAt(book, near);
        return found ? shown(book.document.state, found) : null;
      }),
    ),

    nextParallel: checked([index, stretch, z.literal([1, -1])], (id, near, step) =>
      connection.work((progress) =>
        connection.alongside(id, async (book) => {
          const found = await parallelBeyond(book, near, step, progress);
          return found ? shown(book.document.state, found) : null;
        }),
      ),
    ),

    /** Gives the source's marks to every gap of a parallel that is not confirmed, as one step of undo. */
    takeMarks: checked([index, stretch], (id, near) =>
      connection.alongside(id, async (book) => {
        const found = await parallelAt(book, near);
        const { marks, kept } = await book.apply((state) => {
          const patch = found && takingMarks(state, found, book.document.record.settings.existing);
          if (!patch) throw new Refusal('the text or its references have just changed; try again');
          return patch;
        });
        return { marks, kept };
      }),
    ),

    /** How other books punctuate a selection, or the characters around a gap. */
    elsewhere: checked([index, stretch], (id, place) =>
      connection.alongside(id, ({ document: { state }, evidence }) => {
        if (place.from === place.to) {
          const { proof, gap = 0 } = state.locate(place.to) ?? {};
          const first = Math.max(gap - REACH, 0);
          const units = proof?.passage.units.slice(first, gap + REACH) ?? [];
          return evidence.elsewhere(units, gap - first);
        }
        const selection = selected(state, place);
        const units = (selection ? partsOf(state, selection) : []).flatMap(({ proof, from, to }) =>
          proof.passage.units.slice(from, to),
        );
        return units.length > LONGEST_PHRASE ? null : evidence.elsewhere(units);
      }),
    ),

    exportParallels: checked([index, z.enum(['txt', 'json', 'html'])], (id, to) =>
      connection.work((progress, signal) =>
        connection.alongside(id, async () => {
          const job = { name: 'parallels', id, order: { to } } as const;
          const report = await services.jobs.run(job, { progress, signal });
          return download(`${connection.store.record(id).title}.parallels.${to}`, report);
        }),
      ),
    ),
  };
}
