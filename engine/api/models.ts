import { z } from 'zod';
import { index } from '../../rpc/schemas';
import { writeAdaptation } from '../pipelines/learn/adaptation';
import { libraryLessons } from '../pipelines/learn/from-library';
import { learn } from '../pipelines/learn/learn';
import { effortByDay } from '../library/effort';
import { writePreferences } from '../library/preferences';
import { readManifest } from '../models/folder';
import { checked, download, uploads } from './checked';
import type { Connection } from './connection';

export const modelsApi = (connection: Connection, { services } = connection) => ({
  models: checked([], () => services.models.cards()),
  effort: checked([], () => effortByDay(services.db)),

  /** Learns from the confirmed gaps of these books. Only a better model is kept, and made the default. */
  learn: checked([z.array(index).min(1), z.string().trim().min(1)], (books, name) =>
    connection.work(async (progress) => {
      const { network } = await services.punctuator(null);
      const { lessons, from } = libraryLessons(services.db, books, network.vocabulary);
      const learned = await learn(network, services.processor, lessons, progress);
      if (learned.better) {
        const model = services.models.newId();
        await writeAdaptation(services.models.folderOf(model), name, from, network, learned);
        writePreferences(services.db, { ...services.preferences, model });
        services.books.restartAll();
      }
      const { before, after, better, gaps } = learned;
      return { before, after, better, gaps, preferences: services.preferences };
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
