// What a worker of a pool can do. A new kind of work is one more entry in `TASKS`. A task may be done
// twice, so it changes nothing outside its worker, and its order and result are plain data.
import type { Runtime, SessionRequest } from '../models/runtime';
import type { FileHelpers, FileOrder } from '../pipelines/batch/files';
import type { ElsewhereOrder, ParallelsOrder, WordingsOrder } from '../references/lookups';
import type { TestimonyOrder } from '../references/testimony';
import type { PageOrder } from '../scans/recogniser';
import type { PageRef } from '../scans/scan-files';

/** Each task is loaded when it is first given, so that a worker that only runs networks stays small. */
export const TASKS = {
  run: (request: SessionRequest, runtime: Runtime) => runtime.run(request),

  punctuate: async (order: FileOrder, runtime: Runtime, helpers: FileHelpers) =>
    (await import('../pipelines/batch/files')).punctuateInWorker(order, runtime, helpers),

  testify: async (order: TestimonyOrder) =>
    (await import('../references/testimony')).testify(order),

  parallels: async (order: ParallelsOrder) =>
    (await import('../references/lookups')).findParallels(order),

  elsewhere: async (order: ElsewhereOrder) =>
    (await import('../references/lookups')).findElsewhere(order),

  wordings: async (order: WordingsOrder) =>
    (await import('../references/lookups')).findWordings(order),

  textLayer: async (page: PageRef) => (await import('../scans/scan-files')).readTextLayer(page),

  recognise: async (order: PageOrder, runtime: Runtime) =>
    (await import('../scans/recogniser')).recognisePage(order, runtime),

  holdings: async (order: { index: string }) =>
    (await import('../references/lookups')).holdingsOf(order),

  listPages: async ({ paths }: { paths: readonly string[] }) =>
    (await import('../scans/scan-files')).listPages(paths),

  pageImage: async (page: PageRef) => (await import('../scans/scan-files')).pageImage(page),
};

export type TaskName = keyof typeof TASKS;
export type OrderOf<N extends TaskName> = Parameters<(typeof TASKS)[N]>[0];
export type ResultOf<N extends TaskName> = Awaited<ReturnType<(typeof TASKS)[N]>>;
/** The functions of its parent that a task may call. Each returns a promise. */
export type HelpersOf<N extends TaskName> = Parameters<(typeof TASKS)[N]>[2];

export interface Performer {
  perform(name: TaskName, order: unknown): Promise<unknown>;
}

export interface Parent {
  /** A worker has one task of each name at most, so the name says whose helper is meant. */
  help(task: TaskName, helper: string, values: unknown[]): Promise<unknown>;
}

/** A worker's side of a pool. */
export const performerFor = (runtime: Runtime, help: Parent['help']): Performer => ({
  perform(name, order) {
    const helperCalled =
      (helper: string) =>
      (...values: unknown[]) =>
        help(name, helper, values);
    const helpers = new Proxy({}, { get: (_, helper: string) => helperCalled(helper) });
    return TASKS[name](order as never, runtime, helpers as never);
  },
});
