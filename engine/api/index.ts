// The one API that a window has. It knows this file by its types alone.
import { callsOver, type Channel } from '../../rpc/channel';
import type { Services } from '../services';
import { analysisApi } from './analysis';
import { appApi } from './app';
import { askingFirst } from './asking';
import { authorsApi } from './authors';
import { batchesApi } from './batches';
import { collatingApi } from './collating';
import { comparingApi } from './comparing';
import { decidingApi } from './deciding';
import { editionsApi } from './editions';
import type { EngineEvent } from './events';
import { exportingApi } from './exporting';
import { handingInApi } from './handing-in';
import { mergingApi } from './merging';
import { modelsApi } from './models';
import { namingApi } from './naming';
import { outdatedApi } from './outdated';
import { proofreadingApi } from './proofreading';
import { readingApi } from './reading';
import { referencesApi } from './references';
import { scansApi } from './scans';
import { searchingApi } from './searching';
import { volumesApi } from './volumes';
import { booksApi } from './books';
import { Connection } from './connection';

export type { Download } from './checked';
export type { BookEvent, ChunkTally, Opened, Unsaved } from '../document/events';
export type { Citation } from './citation';
export type { EngineEvent } from './events';

export const apiOf = (connection: Connection) =>
  askingFirst(connection, {
    ...appApi(connection),
    ...booksApi(connection),
    ...readingApi(connection),
    ...decidingApi(connection),
    ...volumesApi(connection),
    ...authorsApi(connection),
    ...outdatedApi(connection),
    ...namingApi(connection),
    ...searchingApi(connection),
    ...collatingApi(connection),
    ...comparingApi(connection),
    ...referencesApi(connection),
    ...editionsApi(connection),
    ...exportingApi(connection),
    ...mergingApi(connection),
    ...handingInApi(connection),
    ...scansApi(connection),
    ...proofreadingApi(connection),
    ...modelsApi(connection),
    ...analysisApi(connection),
    ...batchesApi(connection),
  });

export type Api = ReturnType<typeof apiOf>;

export interface WindowApi {
  hear(event: EngineEvent): void;
  mayChange(titles: string[]): Promise<boolean>;
}

/** Serves one window until its channel closes. */
export function serveWindow(services: Services, channel: Channel): void {
  const connection: Connection = new Connection(
    services,
    (event) => void window.hear(event).catch(() => undefined),
    (titles) => window.mayChange(titles),
  );
  const window = callsOver<WindowApi, Api>(channel, apiOf(connection), ['hear']);
  channel.onClose(() => connection.close());
}
