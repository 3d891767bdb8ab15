import { setTimeout } from 'node:timers/promises';
import { phraseOf, type Phrase } from '../../../core/messages/refusal';
import { noticeOf, totalOf } from '../../../core/text/set-aside';
import type { Progress } from '../../progress';
import type { BatchOptions } from './files';
import { doubtShare } from './manifest';
import type { BatchResult } from './run';

export interface Job {
  readonly id: number;
  readonly input: string;
  readonly output: string;
  readonly options: BatchOptions;
  /** The outputs that the scholar has agreed to have replaced. */
  overwrite: readonly string[];
  state: 'waiting' | 'running' | 'done' | 'cancelled' | 'failed';
  share: number;
  secondsLeft: number | null;
  /** Its entries are the most doubtful files, worst first. */
  result: (BatchResult & { readonly files: number; readonly setAside: Phrase | null }) | null;
  problem: Phrase | null;
}

const LISTED = 500;
const REPORT_MS = 200;

/** The app's batches, one at a time. A cancelled one that is queued again goes on where it stopped. */
export class BatchQueue {
  readonly jobs: Job[] = [];
  paused = false;
  private busy = false;

  constructor(
    private readonly run: (job: Job, progress: Progress) => Promise<BatchResult>,
    private readonly changed: () => void,
  ) {}

  add(input: string, output: string, options: BatchOptions): void {
    this.jobs.push({
      id: this.jobs.length,
      input,
      output,
      options,
      overwrite: [],
      state: 'waiting',
      share: 0,
      secondsLeft: null,
      result: null,
      problem: null,
    });
    this.changed();
    void this.work();
  }

  /** Runs a finished job again, over the files that it left alone. */
  overwrite(id: number): void {
    const job = this.jobs[id];
    if (!job?.result) return;
    job.overwrite = job.result.occupied;
    Object.assign(job, { state: 'waiting', share: 0, secondsLeft: null, result: null });
    this.changed();
    void this.work();
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.changed();
  }

  cancel(id: number): void {
    const job = this.jobs[id];
    if (job?.state === 'waiting' || job?.state === 'running') job.state = 'cancelled';
    this.changed();
  }

  private progressOf(job: Job): Progress {
    let [began, reported] = [performance.now(), 0];
    return async (share) => {
      const arrived = performance.now();
      while (this.paused && job.state === 'running') await setTimeout(50);
      began += performance.now() - arrived;
      if (job.state !== 'running') throw new Error('cancelled');
      [job.share, job.secondsLeft] = [
        share,
        share > 0 ? Math.round(((performance.now() - began) * (1 - share)) / share / 1000) : null,
      ];
      if (arrived - reported <= REPORT_MS) return;
      reported = arrived;
      this.changed();
    };
  }

  private async work(): Promise<void> {
    const job = this.jobs.find(({ state }) => state === 'waiting');
    if (this.busy || !job) return;
    [this.busy, job.state] = [true, 'running'];
    try {
      const progress = this.progressOf(job);
      await progress(0);
      const result = await this.run(job, progress);
      const worst = [...result.entries]
        .sort((a, b) => doubtShare(b) - doubtShare(a))
        .slice(0, LISTED);
      const setAside = noticeOf(totalOf(result.entries.map((entry) => entry.setAside)));
      [job.state, job.result] = [
        'done',
        { ...result, entries: worst, files: result.entries.length, setAside },
      ];
    } catch (error) {
      if (job.state === 'running') [job.state, job.problem] = ['failed', phraseOf(error)];
    }
    this.busy = false;
    this.changed();
    return this.work();
  }
}
