import type { BookState, Step } from '../../core/edits/book-state';
import { segmentsBetween } from '../../core/edits/runs';
import type { Budget } from '../../core/edits/spending';
import { addBreaks, depthFor, noBreaks, type BreakTally } from '../../core/review/budget';
import { reviewTallyOf } from '../../core/review/tally';
import type { Chunk } from '../../core/structure/chunks';
import type { Address } from '../../core/text/address';
import type { Preferences } from '../../rpc/schemas';
import type { ChunkTally } from './events';
import type { Views } from './views';

const [EVERY_MS, SLICE_MS] = [150, 6];

/** Tells the windows, a little after each change, how every chunk stands and which pairs are amiss. */
export class Tallies {
  private readonly due = new Set<Chunk>();
  private readonly breaks = new WeakMap<Chunk, BreakTally>();
  /** Of the whole book, as the windows were last told it. */
  private total = noBreaks();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly views: Views,
    private readonly state: () => BookState,
    private readonly preferences: () => Pick<Preferences, 'threshold' | 'reading'>,
  ) {}

  get budget(): Budget {
    const share = this.preferences().reading;
    return { share, depth: depthFor(this.total, share) };
  }

  renew(chunks: Iterable<Chunk> = this.views.chunks, wait = EVERY_MS): void {
    for (const chunk of chunks) this.due.add(chunk);
    if (this.views.watchers.length > 0) this.timer ??= setTimeout(() => this.tell(), wait);
  }

  /** The views must have taken the step already. */
  update(step: Step): void {
    const { views } = this;
    this.renew([...step.reaches.flatMap((reach) => views.over(reach)), ...views.cutBy(step)]);
  }

  /** Tells at once all that is due. */
  flush(): void {
    clearTimeout(this.timer);
    this.tell(Infinity);
  }

  private tell(slice = SLICE_MS): void {
    const [state, until] = [this.state(), performance.now() + slice];
    const { threshold } = this.preferences();
    const tallies: [Address, ChunkTally][] = [];
    for (const chunk of this.due) {
      if (performance.now() > until) break;
      this.due.delete(chunk);
      if (this.views.chunkAt(chunk.first) !== chunk) continue;
      const segments = segmentsBetween(state, this.views.stretchOf(chunk));
      const parts = segments.map(({ block, cut }) => [block.proofs[cut.passage]!, cut] as const);
      const tally = reviewTallyOf(parts, threshold);
      tallies.push([chunk.first, tally]);
      this.breaks.set(chunk, tally.breaks);
    }
    this.total = noBreaks();
    for (const chunk of this.views.chunks)
      if (this.breaks.has(chunk)) addBreaks(this.total, this.breaks.get(chunk)!);
    this.timer = undefined;
    const isLast = this.due.size === 0;
    this.views.tell({
      kind: 'tallied',
      tallies,
      flagged: isLast ? state.pairs.flagged() : undefined,
    });
    if (!isLast) this.renew([], 4 * SLICE_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
