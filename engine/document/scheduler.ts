import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Progress } from '../progress';
import type { Document } from './document';
import type { Suggester } from './suggester';

export interface Listener {
  changed(sheets: readonly number[]): void;
  failed(error: unknown): void;
}

/** Keeps a suggester at work: on the leaves in view first, then on the rest of the book. */
export class Scheduler {
  private inView: readonly number[] = [];
  private readonly urgent = new Set<number>();
  private readonly waiting: Set<number>;
  private running: Promise<void> | undefined;
  private busyWith: number | undefined;
  private stopped = false;

  constructor(
    private readonly document: Document,
    readonly suggester: Suggester,
    private readonly listener: Listener,
  ) {
    this.waiting = new Set(document.leaves.keys());
  }

  /** The leaves that the window shows, the most important first. */
  watch(leaves: readonly number[]): void {
    const seen = this.inView;
    this.inView = leaves.filter((leaf) => leaf < this.document.leaves.length);
    for (const leaf of this.inView) if (!seen.includes(leaf)) this.urgent.add(leaf);
    void this.work();
  }

  /** After an edit. Accepting what was offered tells the model nothing new about its neighbours. */
  edited(sheets: readonly number[], corrected: boolean): void {
    this.suggester.learnFrom(sheets);
    if (!corrected) return;
    for (const sheet of sheets) this.waiting.add(this.document.leafOf(sheet));
    for (const leaf of this.inView) this.urgent.add(leaf);
    void this.work();
  }

  private next(): number | undefined {
    const urgent = this.inView.find((leaf) => this.urgent.has(leaf));
    if (urgent !== undefined || this.waiting.size === 0) return urgent;
    const count = this.document.leaves.length;
    for (let leaf = this.inView[0] ?? 0; ; leaf = (leaf + 1) % count)
      if (this.waiting.has(leaf)) return leaf;
  }

  /** Rejects if the model fails. The leaf that it failed on is tried again at the next call. */
  private async drain(): Promise<void> {
    try {
      for (await setImmediate(); !this.stopped; await setImmediate()) {
        const leaf = (this.busyWith = this.next());
        if (leaf === undefined) return;
        const current = this.urgent.delete(leaf);
        this.waiting.delete(leaf);
        const sheets = await this.suggester
          .refresh(leaf, current, () => this.stopped)
          .catch((error: unknown) => {
            this.waiting.add(leaf);
            throw error;
          });
        if (sheets.length > 0) this.listener.changed(sheets);
      }
    } finally {
      this.running = this.busyWith = undefined;
    }
  }

  private work(): Promise<void> {
    if (!this.running)
      (this.running = this.drain()).catch(
        (error: unknown) => this.stopped || this.listener.failed(error),
      );
    return this.running;
  }

  /** Resolves once the leaves in view are up to date. */
  async caughtUp(): Promise<void> {
    while (
      this.running &&
      this.inView.some((leaf) => this.urgent.has(leaf) || leaf === this.busyWith)
    )
      await Promise.race([this.running, setTimeout(2)]);
  }

  /** Resolves once every leaf has suggestions. */
  async finish(progress: Progress): Promise<void> {
    while (!this.stopped && (this.running || this.waiting.size > 0)) {
      await Promise.race([this.work(), setTimeout(100)]);
      await progress(1 - this.waiting.size / this.document.leaves.length);
    }
  }

  /** Resolves once one leaf has suggestions. */
  async reach(leaf: number): Promise<void> {
    while (leaf === this.busyWith) await setTimeout(2);
    if (this.waiting.has(leaf))
      this.listener.changed(await this.suggester.refresh(leaf, false, () => this.stopped));
  }

  stop(): void {
    this.stopped = true;
  }
}
