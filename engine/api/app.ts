import { z } from 'zod';
import { phraseOf } from '../../core/messages/refusal';
import { preferences } from '../../rpc/schemas';
import { libraryIn } from '../library/database';
import { writePreferences } from '../library/preferences';
import { rememberedTimings, timeDevices } from '../models/devices';
import { backupsApi } from './backups';
import { checked } from './checked';
import type { Connection } from './connection';

/** The first suggestions are made before the devices are timed. */
const SETTLE_MS = 3000;

export const appApi = (connection: Connection, { services } = connection) => ({
  /** A window's first call. Events flow from here on. */
  start: checked([], () => {
    const chosen = services.preferences;
    setImmediate(() => services.listen(connection.tell));
    setTimeout(
      () =>
        void services
          .useDevice(services.preferences.device)
          .catch((error: unknown) =>
            connection.tell({ kind: 'problem', message: phraseOf(error) }),
          ),
      SETTLE_MS,
    ).unref();
    const { jobs, paused } = services.batches;
    return {
      preferences: chosen,
      device: services.processor.device,
      desktop: services.desktop !== undefined,
      setAside: services.setAside,
      library: libraryIn(services.home),
      batches: { jobs, paused },
      references: services.references.status,
    };
  }),

  /** Only those that are named change, so one window does not undo another's. */
  setPreferences: checked([z.record(z.string(), z.unknown())], async (change) => {
    const before = services.preferences;
    const chosen = preferences.parse({ ...before, ...change });
    if (chosen.device !== before.device) await services.useDevice(chosen.device);
    if (chosen.model !== before.model) await services.models.punctuator(chosen.model);
    writePreferences(services.db, preferences.parse({ ...services.preferences, ...change }));
    if (chosen.model !== before.model) services.books.restartAll();
    if (chosen.threshold !== before.threshold) services.books.retallyAll();
  }),

  devices: checked([z.boolean()], async (again) => {
    const { network } = await services.models.punctuator('punctuation');
    return again
      ? timeDevices(network, services.spawn)
      : ((await rememberedTimings(network)) ?? []);
  }),

  ...backupsApi(connection),

  cancel: checked([], () => connection.cancel()),
});
