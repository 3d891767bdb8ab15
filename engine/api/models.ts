import { z } from 'zod';
import { lessonsOf, sourceOf } from '../../core/learning/lessons';
import { Refusal } from '../../core/messages/refusal';
import { modelName } from '../../core/model/manifest';
import { authorId, index } from '../../rpc/schemas';
import { writeAdaptation } from '../pipelines/learn/adaptation';
import { decidedBooks, libraryLessons } from '../pipelines/learn/from-library';
import { learn } from '../pipelines/learn/learn';
import { effortByDay } from '../library/effort';
import { writePreferences } from '../library/preferences';
import { noteModelRemoved } from '../library/work-ids';
import { readManifest } from '../models/folder';
import { checked, download, uploads } from './checked';
import type { Connection } from './connection';

/** The authors whose corrections are learned from. Without it, everyone's are. */
const whose = z.array(authorId).optional();

export const modelsApi = (connection: Connection, { services } = connection) => ({
  models: checked([], () => services.models.cards()),
  effort: checked([], () => effortByDay(services.db)),

  /** The books that have confirmed gaps, with what Learn would take from each. */
  learnable: checked([whose], async (author) => {
    const { vocabulary } = await services.punctuator(null);
    const books = await libraryLessons(services.db, decidedBooks(services.db), vocabulary, author);
    return books.map((book) => ({ id: book.id, ...sourceOf(book) }));
  }),

  /** Learns from the confirmed gaps of these books. The model is kept, and made the default, only if it beats the default. */
  learn: checked([z.array(index).min(1), z.string().trim().min(1), whose], (books, name, author) =>
    connection.work(async (progress, signal) => {
      const chosen = services.preferences.model;
      const inUse = await services.punctuator(chosen);
      const taught = await libraryLessons(services.db, books, inUse.vocabulary, author);
      const learned = await learn(inUse, services.processor, lessonsOf(taught), progress);
      const sources = taught.map(sourceOf);
      const version = await services.models.nextVersionOf(name);
      signal.throwIfAborted();
      if (learned.better) {
        if (services.preferences.model !== chosen)
          throw new Refusal('the default model changed while it was being compared; learn again');
        const model = services.models.newId();
        const folder = services.models.folderOf(model);
        await writeAdaptation(folder, { name, version }, sources, inUse.network, learned);
        writePreferences(services.db, { ...services.preferences, model });
        services.books.restartAll();
      }
      const { before, after, better, gaps, scored, against } = learned;
      return {
        ...{ before, after, better, gaps, scored, against, sources },
        name: modelName({ name, version }),
        preferences: services.preferences,
      };
    }),
  ),

  importModel: checked([uploads], (files) => services.models.import(files)),
  exportModel: checked([z.string()], async (id) =>
    download(
      `${(await readManifest(services.models.folderOf(id))).name}.zip`,
      await services.models.export(id),
    ),
  ),

  /** Whatever used the model goes back to the default, or to the shipped one. */
  removeModel: checked([z.string()], async (id) => {
    await services.models.remove(id);
    noteModelRemoved(services.db, id);
    if (services.preferences.model === id)
      writePreferences(services.db, { ...services.preferences, model: 'punctuation' });
    for (const { id: book } of connection.store.cards()) {
      if (connection.store.record(book).settings.model === id)
        await services.books.get(book).configure({ model: null });
    }
    services.books.restartAll();
    return services.preferences;
  }),
});
