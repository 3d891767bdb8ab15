import { setImmediate } from 'node:timers/promises';
import type { SegmentRef } from '../../core/edits/runs';
import type { Chunk } from '../../core/structure/chunks';
import type { Address, Stretch } from '../../core/text/address';
import type { Suggester } from './suggester';

export interface Host {
  readonly chunks: readonly Chunk[];
  /** The chunks that windows show, the most important first. */
  readonly inView: readonly Chunk[];
  stretchOf(chunk: Chunk): Stretch<Address>;
  suggested(segments: readonly SegmentRef[]): void;
  failed(error: unknown): void;
}

/** Text in view is made to follow a correction once the keys have rested so long, not under each. */
const PAUSE_MS = 300;

/** Keeps a suggester at work: on the chunks in view first, then on the rest of the book. */
export class Scheduler {
  /** To be brought up to date with all that is confirmed, if they are still in view. */
  private readonly urgent = new Set<Chunk>();
  /** To be made to agree with their own decisions. */
  private readonly waiting = new Set<Chunk>();
  private last: Promise<unknown> = Promise.resolve();
  private pausing: NodeJS.Timeout | undefined;
  private running = false;
  private stopped = false;

  constructor(
    private readonly host: Host,
    readonly suggester: Suggester,
  ) {
    this.add(host.chunks, host.inView);
  }

  add(waiting: Iterable<Chunk>, urgent: Iterable<Chunk> = []): void {
    for (const chunk of waiting) this.waiting.add(chunk);
    for (const chunk of urgent) this.urgent.add(chunk);
    // The model leaves a book alone until a window shows it, or a job asks.
    if (!this.running && this.host.inView.length > 0) void this.drain();
  }

  /** The scholar has corrected something in these chunks. */
  corrected(chunks: Iterable<Chunk>): void {
    clearTimeout(this.pausing);
    this.pausing = setTimeout(() => ((this.pausing = undefined), this.add([])), PAUSE_MS);
    this.add(chunks, this.host.inView);
  }

  private isUrgent(chunk: Chunk): boolean {
    return !this.pausing && this.urgent.has(chunk);
  }

  /** One chunk at a time. It tells whether the chunk was up to date already. */
  refresh(chunk: Chunk, current: boolean): Promise<boolean> {
    const turn = this.last.then(async () => {
      this.waiting.delete(chunk);
      if (current) this.urgent.delete(chunk);
      let again = true;
      try {
        const { changed, overtaken } = await this.suggester.refresh(
          this.host.stretchOf(chunk),
          current,
        );
        if (changed.length > 0) this.host.suggested(changed);
        again = overtaken;
        return changed.length === 0 && !overtaken;
      } finally {
        if (again) this.waiting.add(chunk);
        if (again && current) this.urgent.add(chunk);
      }
    });
    this.last = turn.catch(() => undefined);
    return turn;
  }

  private next(): Chunk | undefined {
    const { chunks, inView } = this.host;
    const seen = inView.find((chunk) => this.isUrgent(chunk) || this.waiting.has(chunk));
    if (seen ?? this.waiting.size === 0) return seen;
    const isWaiting = (chunk: Chunk): boolean => this.waiting.has(chunk);
    return (
      chunks.find((chunk) => chunk.first > (inView[0]?.first ?? 0) && isWaiting(chunk)) ??
      chunks.find(isWaiting)
    );
  }

  /** It ends if the model fails. The chunk that it failed on is tried again after the next change. */
  private async drain(): Promise<void> {
    this.running = true;
    let wentBeyond = false;
    try {
      for (await setImmediate(); !this.stopped; await setImmediate()) {
        let chunk = this.next();
        // Text in view was decoded before the rest of the book had told it anything.
        if (!chunk && wentBeyond) {
          wentBeyond = false;
          this.add([], this.host.inView);
          chunk = this.next();
        }
        if (!chunk) return;
        wentBeyond ||= this.waiting.has(chunk) && this.host.chunks.length > 1;
        await this.refresh(chunk, this.isUrgent(chunk));
      }
    } catch (error) {
      if (!this.stopped) this.host.failed(error);
    } finally {
      this.running = false;
    }
  }

  /** Resolves once these chunks have no work left that was asked for. */
  async reach(chunks: readonly Chunk[]): Promise<void> {
    for (const chunk of chunks) {
      await this.last;
      const isDue = (): boolean => this.urgent.has(chunk) || this.waiting.has(chunk);
      while (!this.stopped && isDue()) await this.refresh(chunk, this.urgent.has(chunk));
    }
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.pausing);
    this.suggester.stop();
  }
}
