import { setImmediate } from 'node:timers/promises';

/** Long work calls this as it goes. It lets messages in, and throws if the work was cancelled. */
export type Progress = (share: number) => Promise<void>;

export const unwatched: Progress = () => setImmediate();
