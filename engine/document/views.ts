import type { BookState, Replacement, Step } from '../../core/edits/book-state';
import { segmentsBetween, segmentsOver, type SegmentRef } from '../../core/edits/runs';
import type { Proof } from '../../core/marks/proof';
import { chunksOf, chunksOver, spliced, type Chunk } from '../../core/structure/chunks';
import { markingOf, segmentOf, type Segment } from '../../core/structure/segments';
import { END, indexAt, type Address, type Stretch } from '../../core/text/address';
import { resolved } from '../../core/text/entities';
import type { BookEvent, ChunkSegments } from './events';

export type Watcher = (event: BookEvent) => void;

/** With the characters that its entities stand for, where those are known. */
const legible = (segment: Segment): Segment => ({
  ...segment,
  passage: { ...segment.passage, units: segment.passage.units.map(resolved) },
});

/** From the first address that some blocks had or have, to the last. */
const reachOf = ({ before, after }: Replacement): Stretch<Address> => ({
  from: Math.min(before[0]?.first ?? END, after[0]?.first ?? END) as Address,
  to: Math.max(before.at(-1)?.reach.to ?? 0, after.at(-1)?.reach.to ?? 0) as Address,
});

/** How a book is cut up for drawing, and which of its chunks each window holds. */
export class Views {
  chunks: readonly Chunk[];
  private recut: { step: Step; chunks: readonly Chunk[] } | undefined;
  private readonly held = new Map<Watcher, readonly Chunk[]>();

  /** `withVariants` adds to a segment's proof the undecided variants, which are only shown. */
  constructor(
    private readonly state: () => BookState,
    private readonly withVariants: (segment: SegmentRef) => Proof,
  ) {
    this.chunks = chunksOf(state().blocks.flatMap(({ runs }) => runs));
  }

  get watchers(): Watcher[] {
    return [...this.held.keys()];
  }

  get inView(): Chunk[] {
    return [...this.held.values()].flat();
  }

  tell(event: BookEvent): void {
    for (const watcher of this.held.keys()) watcher(event);
  }

  chunkAt(address: Address): Chunk {
    return this.chunks[indexAt(this.chunks, address)]!;
  }

  over(stretch: Stretch<Address>): Chunk[] {
    return chunksOver(this.chunks, stretch).map((at) => this.chunks[at]!);
  }

  stretchOf({ first }: Chunk): Stretch<Address> {
    const next = this.chunks[indexAt(this.chunks, first) + 1]?.first ?? END;
    return { from: first, to: (next - 1) as Address };
  }

  private contentsOf(chunks: readonly Chunk[]): ChunkSegments {
    return chunks.map((chunk) => [
      chunk.first,
      segmentsBetween(this.state(), this.stretchOf(chunk)).map((segment) =>
        legible(segmentOf(segment.block.proofs, segment.cut, this.withVariants(segment))),
      ),
    ]);
  }

  /** The window holds nothing yet. */
  join(watcher: Watcher): void {
    this.held.set(watcher, []);
  }

  leave(watcher: Watcher): void {
    this.held.delete(watcher);
  }

  /** Gives a window the chunks at these addresses and takes back its others. Returns the new ones. */
  hold(watcher: Watcher, addresses: readonly Address[]): Chunk[] {
    const [old, wanted] = [
      this.held.get(watcher) ?? [],
      [...new Set(addresses.map((at) => this.chunkAt(at)))],
    ];
    const added = wanted.filter((chunk) => !old.includes(chunk));
    const dropped = old.filter((chunk) => !wanted.includes(chunk)).map(({ first }) => first);
    this.held.set(watcher, wanted);
    if (added.length + dropped.length > 0)
      watcher({ kind: 'viewed', dropped, contents: this.contentsOf(added) });
    return added;
  }

  /** Sends each window all that it holds again. */
  redraw(): void {
    for (const [watcher, held] of this.held) {
      watcher({ kind: 'viewed', dropped: [], contents: this.contentsOf(held) });
      watcher({ kind: 'marked', markings: [], edited: true });
    }
  }

  /** Sends each window the marks of those of the segments that it holds. */
  mark(segments: readonly SegmentRef[], edited: boolean): void {
    for (const [watcher, held] of this.held) {
      const markings = segments
        .filter(({ key }) => held.includes(this.chunkAt(key)))
        .map((segment) => markingOf(this.withVariants(segment), segment.cut));
      if (markings.length > 0 || edited) watcher({ kind: 'marked', markings, edited });
    }
  }

  /** The chunks that were cut anew for a step. */
  cutBy(step: Step): readonly Chunk[] {
    return this.recut?.step === step ? this.recut.chunks : [];
  }

  /** Sends each window what a step changed of the text that it holds. */
  update(step: Step): void {
    const { state, reaches, changed, relaid } = step;
    this.recut = relaid && { step, chunks: this.cutAround(reachOf(relaid)) };
    const same = new Set(
      [...changed.before, ...(relaid?.after ?? [])].flatMap(({ proofs }) => proofs),
    );
    const touched = segmentsOver(state, reaches);
    this.mark(
      touched.filter(({ block, cut }) => !same.has(block.proofs[cut.passage]!)),
      true,
    );
  }

  private cutAround(reach: Stretch<Address>): readonly Chunk[] {
    const state = this.state();
    const old = this.over(reach);
    const reaches = new Map(old.map((chunk) => [chunk, this.stretchOf(chunk)]));
    const [from, to] = [
      Math.min(old[0]!.first, reach.from) as Address,
      reaches.get(old.at(-1)!)!.to,
    ];
    const runs = state.blocksOver({ from, to }).flatMap((at) => state.blocks[at]!.runs);
    const chunks = chunksOf(runs.filter(({ first }) => from <= first && first <= to));
    const splice = { at: indexAt(this.chunks, from), removed: old.length, chunks };
    this.chunks = spliced(this.chunks, splice.at, splice.removed, chunks);
    for (const [watcher, held] of this.held) {
      const now = [
        ...new Set(
          held.flatMap((chunk) => (reaches.has(chunk) ? this.over(reaches.get(chunk)!) : chunk)),
        ),
      ];
      const dropped = held.filter((chunk) => reaches.has(chunk)).map(({ first }) => first);
      this.held.set(watcher, now);
      watcher({
        kind: 'viewed',
        splice,
        dropped,
        contents: this.contentsOf(now.filter((chunk) => !held.includes(chunk))),
      });
    }
    return chunks;
  }
}
