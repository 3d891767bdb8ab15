import { SvelteMap } from 'svelte/reactivity';
import { emptyTally, sumOf } from '../../core/review/tally';
import { spliced, type Chunk, type ChunkIndex } from '../../core/structure/chunks';
import type { Segment } from '../../core/structure/segments';
import {
  gapAt,
  gapsWithin,
  indexAt,
  nearestIn,
  type Address,
  type Stretch,
} from '../../core/text/address';
import type { BookEvent, ChunkTally, Opened } from '../../engine/api';
import { engine } from '../shell/engine';

/** A gap as it is drawn. It lasts only as long as its segment does. */
export interface Spot {
  readonly segment: Segment;
  readonly gap: number;
}

const MOST_PARTS = 120;
const NOTHING = emptyTally();

const untallied = ({ units }: Chunk): ChunkTally => ({
  ...NOTHING,
  ...{ gaps: units, suggested: false, breaks: { ...NOTHING.breaks, waiting: units } },
});

/** The few chunks of a book that the window holds, and the tallies of them all. It follows the engine. */
export class View {
  chunks = $state.raw<readonly Chunk[]>([]);
  /** For each chunk that is held, by its first address, the keys of its segments and their notes. */
  readonly loaded = new SvelteMap<
    Address,
    { keys: readonly Address[]; main: readonly Address[] }
  >();
  readonly segments = new SvelteMap<Address, Segment>();
  tallies = $state.raw<readonly ChunkTally[]>([]);
  flagged = $state.raw<readonly Address[]>([]);
  /** Chunks to a part of the book. */
  readonly stride = $derived(Math.ceil(this.tallies.length / MOST_PARTS));
  /** A part is added up again only when one of its tallies has changed. */
  readonly parts = $derived.by(() => {
    const { tallies, stride, summed } = this;
    return Array.from({ length: Math.ceil(tallies.length / stride) }, (_, nth) => {
      const own = tallies.slice(nth * stride, (nth + 1) * stride);
      const old = summed[nth]?.own;
      if (old?.length !== own.length || own.some((tally, at) => tally !== old[at]))
        summed[nth] = { own, sum: sumOf(own) };
      return summed[nth]!.sum;
    });
  });
  readonly total = $derived(sumOf(this.parts));
  /** The share of the chunks that the model has been through. */
  readonly suggested = $derived(
    this.tallies.filter((tally) => tally.suggested).length / this.tallies.length,
  );
  private readonly summed: { own: readonly ChunkTally[]; sum: ChunkTally }[] = [];
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
  private readonly inView = new Set<Address>();
  private held: readonly Address[] = [];
  private asked = { wanted: '', answer: Promise.resolve() };

  constructor(readonly opened: Opened) {
    [this.chunks, this.tallies] = [opened.chunks, opened.chunks.map(untallied)];
  }

  indexOf(address: Address): ChunkIndex {
    return indexAt(this.chunks, address);
  }

  /** The first address of the chunk that holds an address. */
  chunkOf(address: Address): Address {
    return this.chunks[this.indexOf(address)]!.first;
  }

  /** Undefined unless its chunk is held. */
  spotAt(address: Address): Spot | undefined {
    for (const key of this.loaded.get(this.chunkOf(address))?.keys ?? []) {
      const segment = this.segments.get(key)!;
      const gap = gapAt(segment.passage, address);
      if (gap !== undefined) return { segment, gap };
    }
    return undefined;
  }

  /** The address itself, unless its chunk is held and no longer has it: its unit was supplied, and is gone. */
  nearest(address: Address): Address {
    const keys = this.loaded.get(this.chunkOf(address))?.keys;
    if (!keys || this.spotAt(address)) return address;
    return nearestIn(
      keys.map((key) => this.segments.get(key)!.passage),
      address,
    );
  }

  /** Every gap of a chunk that is held, as the eye meets them. The gap at a cut comes once. */
  spotsOf(chunk: Address): Spot[] {
    const spots: Spot[] = [];
    const read = (key: Address): void => {
      const segment = this.segments.get(key)!;
      for (let gap = segment.seam === null ? 0 : 1; gap <= segment.passage.units.length; gap++) {
        spots.push({ segment, gap });
        segment.notes.get(gap)?.forEach(read);
      }
    };
    this.loaded.get(chunk)?.main.forEach(read);
    return spots;
  }

  /** The part of a selection in each segment that is held. It passes over the notes within it. */
  partsOf(selection: Stretch<Address>): (Stretch & { segment: Segment })[] {
    const own = this.spotAt(selection.from)?.segment;
    const [first, last] = [this.indexOf(selection.from), this.indexOf(selection.to)];
    const keys =
      own?.passage.kind === 'note'
        ? [own.key]
        : this.chunks
            .slice(first, last + 1)
            .flatMap((chunk) => this.loaded.get(chunk.first)?.main ?? []);
    return keys
      .map((key) => this.segments.get(key)!)
      .map((segment) => ({ segment, ...gapsWithin(segment.passage, selection) }))
      .filter(({ from, to }) => from < to);
  }

  see(chunk: Address, seen: boolean): void {
    if (seen) this.inView.add(chunk);
    else this.inView.delete(chunk);
  }

  /** Loads the chunks at these addresses and those in view, and lets the others go. */
  hold(held = this.held): Promise<void> {
    this.held = held;
    const wanted = [...held, ...this.inView]
      .map((address) => this.chunkOf(address))
      .filter((chunk, at, all) => all.indexOf(chunk) === at);
    if (wanted.join() !== this.asked.wanted)
      this.asked = { wanted: wanted.join(), answer: engine.watch(this.opened.id, wanted) };
    return this.asked.answer;
  }

  hear(event: BookEvent): void {
    if (event.kind === 'marked')
      for (const marking of event.markings) {
        const old = this.segments.get(marking.key);
        if (old) this.segments.set(marking.key, { ...old, ...marking });
      }
    else if (event.kind === 'viewed') this.replace(event);
    else if (event.kind === 'tallied') {
      const tallies = [...this.tallies];
      for (const [chunk, tally] of event.tallies) tallies[this.indexOf(chunk)] = tally;
      this.tallies = tallies;
      if (event.flagged && event.flagged.join() !== this.flagged.join())
        this.flagged = event.flagged;
    }
  }

  private replace({ splice, dropped, contents }: BookEvent & { kind: 'viewed' }): void {
    if (splice) {
      const { at, removed, chunks } = splice;
      this.tallies = spliced(this.tallies, at, removed, chunks.map(untallied));
      this.chunks = spliced(this.chunks, at, removed, chunks);
      this.asked = { ...this.asked, wanted: '' };
    }
    for (const chunk of dropped) {
      for (const key of this.loaded.get(chunk)?.keys ?? []) this.segments.delete(key);
      this.loaded.delete(chunk);
    }
    for (const [chunk, segments] of contents) {
      for (const segment of segments) this.segments.set(segment.key, segment);
      const main = segments.filter(({ passage }) => passage.kind !== 'note');
      this.loaded.set(chunk, {
        keys: segments.map(({ key }) => key),
        main: main.map(({ key }) => key),
      });
    }
  }
}
