// Which units of a passage are still there once its emendations have changed, and under which ids.
import { align } from '../text/align';
import { keyOf, type Emendation, type Span } from '../spans/span';
import {
  afterId,
  beforeId,
  ID_STEP,
  isSupplied,
  type Address,
  type Stretch,
} from '../text/address';
import { firstAddress, lastAddress } from '../text/blocks';
import type { Passage } from '../text/book';
import { TABLES_ALONE } from '../text/folding';
import type { BookState, Replacement } from './book-state';
import type { MarkedBlock } from './marked-block';

/** The words that an emendation puts in the edited text. */
export interface Words {
  readonly emendation: Emendation;
  readonly ids: number[];
  readonly units: string[];
}

/** The words of each emendation in some blocks that has any, by its key. */
function wordsIn(blocks: readonly MarkedBlock[]): Map<string, Words> {
  const found = new Map<string, Words>();
  const add = (emendation: Emendation, id: number, unit: string): void => {
    const key = keyOf(emendation);
    if (!found.has(key)) found.set(key, { emendation, ids: [], units: [] });
    const { ids, units } = found.get(key)!;
    // A note is listed after its paragraph, but read within it.
    const at = ids.findLastIndex((other) => other < id) + 1;
    ids.splice(at, 0, id);
    units.splice(at, 0, unit);
  };
  for (const { passages, layout } of blocks)
    layout.emendations.forEach((parts, index) => {
      const { ids, units } = passages[index]!;
      for (const { stored, from, to } of parts)
        for (let at = from; at < to; at++) add(stored as Emendation, ids[at]!, units[at]!);
    });
  return found;
}

/** The ids of an emendation's words. A split may have put some in a block beyond its own addresses. */
export function idsOf(state: BookState, emendation: Pick<Span, 'kind' | 'from' | 'to'>): number[] {
  const from = firstAddress(state.base.blockAt(emendation.from)) - 2 * ID_STEP;
  const to = lastAddress(state.base.blockAt(emendation.to)) + 2 * ID_STEP;
  const blocks = state.blocksOver({ from, to } as Stretch<Address>).map((at) => state.blocks[at]!);
  return wordsIn(blocks).get(keyOf(emendation))?.ids ?? [];
}

/** One state of the blocks that changed. */
class Side {
  readonly ids = new Set<number>();
  readonly byKey: ReadonlyMap<string, Words>;
  readonly byId = new Map<number, Words>();

  constructor(private readonly blocks: readonly MarkedBlock[]) {
    for (const { ids, units } of blocks.flatMap(({ passages }) => passages))
      units.forEach((_, at) => this.ids.add(ids[at]!));
    this.byKey = wordsIn(blocks);
    for (const words of this.byKey.values()) for (const id of words.ids) this.byId.set(id, words);
  }

  passageOf(id: number): Passage {
    return this.blocks.flatMap(({ passages }) => passages).find(({ ids }) => ids.includes(id))!;
  }
}

/** For each old unit, the place of the new one that stands for it, or -1. */
function matched(old: readonly string[], now: readonly string[]): number[] {
  if ([...old].sort().join() === [...now].sort().join()) return [...old.keys()];
  const match = [...align(TABLES_ALONE.keysOf(now), TABLES_ALONE.keysOf(old))];
  // What is left between two matches is paired off in order.
  for (let [at, free] = [0, 0]; at < old.length; at++) {
    if (match[at]! < 0 && free < now.length && !match.includes(free, at)) match[at] = free;
    if (match[at]! >= 0) free = match[at]! + 1;
  }
  return match;
}

/** A unit's twin is itself, unless it is in a reading that was reworded: those are aligned. */
export class Twins {
  readonly old: Side;
  readonly now: Side;
  private readonly reworded = new Map<number, number | undefined>();
  private readonly taken = new Set<number | undefined>();

  constructor({ before, after }: Replacement) {
    [this.old, this.now] = [new Side(before), new Side(after)];
    for (const [key, old] of this.old.byKey) {
      const now = this.now.byKey.get(key);
      if (now)
        matched(old.units, now.units).forEach((at, nth) =>
          this.reworded.set(old.ids[nth]!, now.ids[at]),
        );
    }
    const dropped = [...this.old.byKey].flatMap(([key, old]) =>
      this.now.byKey.has(key) ? [] : old,
    );
    for (const [key, now] of this.now.byKey)
      if (!this.old.byKey.has(key)) this.matchAbsorbed(now, dropped);
    for (const id of this.old.ids) this.taken.add(this.of(id));
  }

  /** A new reading may hold what is left of those that it took the place of. */
  private matchAbsorbed(now: Words, dropped: readonly Words[]): void {
    const { from, to } = now.emendation;
    const absorbed = dropped
      .filter(({ emendation }) => emendation.from <= to + 1 && emendation.to >= from - 1)
      .flatMap(({ ids }) => ids);
    if (absorbed.length === 0) return;
    const { ids, units } = this.old.passageOf(absorbed[0]!);
    const covered = [...units.keys()].filter((at) =>
      isSupplied(ids[at]!)
        ? absorbed.includes(ids[at]!)
        : from <= beforeId(ids[at]!) && afterId(ids[at]!) <= to,
    );
    matched(
      covered.map((at) => units[at]!),
      now.units,
    ).forEach((at, nth) => this.reworded.set(ids[covered[nth]!]!, now.ids[at]));
  }

  of(id: number): number | undefined {
    if (this.reworded.has(id)) return this.reworded.get(id);
    return !isSupplied(id) && this.now.ids.has(id) ? id : undefined;
  }

  /** Whether a unit of the new text stands for none of the old. */
  isNew(id: number): boolean {
    return this.now.ids.has(id) && !this.taken.has(id);
  }
}
