import { indexAt, type Address, type Stretch } from '../text/address';
import { SEGMENT, type Run } from './segments';

/** Consecutive segments, with their notes, that a window loads and shows together. */
export interface Chunk {
  readonly first: Address;
  readonly units: number;
  readonly paragraphs: number;
}

/** A chunk's place in the view. An address or a passage's index is not taken for one. */
export type ChunkIndex = number & { readonly brand?: 'chunk' };

/** `chunks` take the place of `removed` others. */
export interface ChunkSplice {
  readonly at: ChunkIndex;
  readonly removed: number;
  readonly chunks: readonly Chunk[];
}

const MOST_PARAGRAPHS = 40;

export function chunksOf(runs: Iterable<Pick<Run, 'first' | 'units'>>): Chunk[] {
  const chunks: Chunk[] = [];
  for (const { first, units } of runs) {
    const last = chunks.at(-1);
    if (last && last.units + units <= SEGMENT && last.paragraphs < MOST_PARAGRAPHS)
      chunks[chunks.length - 1] = {
        first: last.first,
        units: last.units + units,
        paragraphs: last.paragraphs + 1,
      };
    else chunks.push({ first, units, paragraphs: 1 });
  }
  return chunks;
}

/** The chunks that hold any address of a stretch. */
export function chunksOver(chunks: readonly Chunk[], { from, to }: Stretch<Address>): ChunkIndex[] {
  const first = indexAt(chunks, from);
  return Array.from({ length: indexAt(chunks, to) + 1 - first }, (_, nth) => first + nth);
}

export const spliced = <T>(
  all: readonly T[],
  at: number,
  removed: number,
  added: readonly T[],
): T[] => all.slice(0, at).concat(added, all.slice(at + removed));
