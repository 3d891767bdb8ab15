import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { SegmentRef } from '../../core/edits/runs';
import type { Chunk } from '../../core/structure/chunks';
import type { Suggester } from './suggester';
import type { Views } from './views';

interface Listener {
  suggested(segments: readonly SegmentRef[]): void;
  failed(error: unknown): void;
}

/** What no key is waiting for is done once the keys have rested so long, and not under each. */
const PAUSE_MS = 300;
/** So many chunks fill a GPU's batch. A book of no more is done sooner than further workers start. */
const FEW_CHUNKS = 7;

/** Keeps a suggester at work: on the chunks in view first, then on the rest of the book. */
export class Scheduler {
  /** To be brought up to date with all that is confirmed, if they are still in view. */
  private readonly urgent = new Set<Chunk>();
  /** To be made to agree with their own decisions. */
  private readonly waiting = new Set<Chunk>();
  /** Those that the network was given before their turn. */
  private readonly readEarly = new WeakMap<Chunk, Promise<void>>();
  private readonly inTurn = pLimit(1);
  private pausing: NodeJS.Timeout | undefined;
  private yielding: NodeJS.Timeout | undefined;
  private running = false;
  private stopped = false;

  constructor(
    private readonly views: Views,
    readonly suggester: Suggester,
    private readonly listener: Listener,
  ) {
    this.add(views.chunks, views.inView);
  }

  add(waiting: Iterable<Chunk>, urgent: Iterable<Chunk> = []): void {
    for (const chunk of waiting) this.waiting.add(chunk);
    for (const chunk of urgent) this.urgent.add(chunk);
    // The model leaves a book alone until a window shows it, or a job asks.
    if (!this.running && this.views.inView.length > 0) void this.drain();
  }

  /** The scholar is at the keys, so text that is out of view waits. */
  edited(): void {
    clearTimeout(this.yielding);
    this.yielding = setTimeout(() => ((this.yielding = undefined), this.add([])), PAUSE_MS);
  }

  /** The scholar has corrected something in these chunks. */
  corrected(chunks: Iterable<Chunk>): void {
    clearTimeout(this.pausing);
    this.pausing = setTimeout(() => ((this.pausing = undefined), this.add([])), PAUSE_MS);
    this.add(chunks, this.views.inView);
  }

  private isUrgent(chunk: Chunk): boolean {
    return !this.pausing && this.urgent.has(chunk);
  }

  /** One chunk at a time. It tells whether the chunk was up to date already. */
  refresh(chunk: Chunk, current: boolean): Promise<boolean> {
    return this.inTurn(async () => {
      this.waiting.delete(chunk);
      if (current) this.urgent.delete(chunk);
      let again = true;
      try {
        await this.readEarly.get(chunk);
        const { changed, overtaken } = await this.suggester.refresh(
          this.views.stretchOf(chunk),
          current,
        );
        if (changed.length > 0) this.listener.suggested(changed);
        again = overtaken;
        return changed.length === 0 && !overtaken;
      } finally {
        if (again) this.waiting.add(chunk);
        if (again && current) this.urgent.add(chunk);
      }
    });
  }

  private next(): Chunk | undefined {
    const { chunks, inView } = this.views;
    const seen = inView.find((chunk) => this.isUrgent(chunk) || this.waiting.has(chunk));
    if (seen || this.yielding || this.waiting.size === 0) return seen;
    const isWaiting = (chunk: Chunk): boolean => this.waiting.has(chunk);
    return (
      chunks.find((chunk) => chunk.first > (inView[0]?.first ?? 0) && isWaiting(chunk)) ??
      chunks.find(isWaiting)
    );
  }

  /** Keeps the other workers, or a GPU, busy with the chunks after this one. */
  private readBeyond(chunk: Chunk): void {
    const { views, suggester, readEarly } = this;
    const { device, workers } = suggester.punctuator.processor;
    if ((device === 'cpu' && workers === 1) || views.chunks.length <= FEW_CHUNKS) return;
    const first = views.chunks.indexOf(chunk) + 1;
    for (const later of views.chunks.slice(
      first,
      first + (device === 'cpu' ? workers : FEW_CHUNKS),
    )) {
      if (!this.waiting.has(later) || readEarly.has(later)) continue;
      // A failure comes again in the chunk's own turn, and is told then.
      readEarly.set(
        later,
        suggester.readAhead(views.stretchOf(later)).catch(() => undefined),
      );
    }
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
          this.add([], this.views.inView);
          chunk = this.next();
        }
        if (!chunk) return;
        wentBeyond ||= this.waiting.has(chunk) && this.views.chunks.length > 1;
        // Text in view has the machine to itself.
        if (!this.views.inView.includes(chunk)) this.readBeyond(chunk);
        await this.refresh(chunk, this.isUrgent(chunk));
      }
    } catch (error) {
      if (!this.stopped) this.listener.failed(error);
    } finally {
      this.running = false;
    }
  }

  /** Resolves once these chunks have no work left that was asked for. */
  async reach(chunks: readonly Chunk[]): Promise<void> {
    for (const chunk of chunks) {
      await this.inTurn(() => undefined);
      const isDue = (): boolean => this.urgent.has(chunk) || this.waiting.has(chunk);
      while (!this.stopped && isDue()) await this.refresh(chunk, this.urgent.has(chunk));
    }
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.pausing);
    clearTimeout(this.yielding);
    this.suggester.stop();
  }
}
