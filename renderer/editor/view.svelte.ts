import { SvelteMap } from 'svelte/reactivity';
import { firstWhere } from '../../core/text/address';
import type { Place } from '../../core/text/book';
import type { Proof } from '../../core/marks/proof';
import { readingOrder } from '../../core/text/reading-order';
import { addTallies, NO_TALLY, type Tally } from '../../core/marks/tally';
import type { EngineEvent, Marking, Opened } from '../../engine/api';
import { engine } from '../shell/engine';

/** The few leaves of one layout that the window holds, and the tallies of them all. */
export class View {
  readonly loaded = new SvelteMap<number, readonly Proof[]>();
  tallies = $state.raw<readonly (Tally & { suggested: boolean })[]>([]);
  strays = $state.raw<readonly Place[]>([]);
  readonly total = $derived(this.tallies.reduce(addTallies, NO_TALLY));
  /* eslint-disable svelte/prefer-svelte-reactivity -- nothing is drawn from these */
  private readonly inView = new Set<number>();
  private readonly orders = new Map<number, Place[]>();
  /* eslint-enable svelte/prefer-svelte-reactivity */
  private held: readonly number[] = [];

  constructor(
    readonly opened: Opened,
    private readonly outOfDate: () => void,
  ) {
    this.tallies = opened.leaves.map(({ units }) => ({
      ...NO_TALLY,
      gaps: units,
      suggested: false,
    }));
  }

  leafOf(sheet: number): number {
    const { leaves } = this.opened;
    return firstWhere(leaves.length, (leaf) => leaves[leaf]!.end > sheet);
  }

  proofAt(sheet: number): Proof | undefined {
    const leaf = this.leafOf(sheet);
    return this.loaded.get(leaf)?.[sheet - this.opened.leaves[leaf]!.first];
  }

  /** Of a loaded leaf. */
  orderOf(leaf: number): Place[] {
    if (!this.orders.has(leaf)) this.orders.set(leaf, readingOrder(this.loaded.get(leaf)!));
    return this.orders.get(leaf)!;
  }

  see(leaf: number, seen: boolean): void {
    if (seen) this.inView.add(leaf);
    else this.inView.delete(leaf);
  }

  /** Loads these leaves and those in view, and lets the others go. */
  async hold(held = this.held): Promise<void> {
    this.held = held;
    const wanted = (): number[] =>
      [...this.held, ...this.inView].filter((leaf, at, all) => all.indexOf(leaf) === at);
    const lacking = wanted().filter((leaf) => !this.loaded.has(leaf));
    for (const leaf of [...this.loaded.keys()])
      if (!wanted().includes(leaf)) {
        this.loaded.delete(leaf);
        this.orders.delete(leaf);
      }
    const { layout, proofs } = await engine.watch(this.opened.id, wanted(), lacking);
    if (layout !== this.opened.layout) return this.outOfDate();
    // A leaf that was let go meanwhile would miss its updates.
    lacking.forEach((leaf, at) => wanted().includes(leaf) && this.loaded.set(leaf, proofs[at]!));
  }

  mark(markings: readonly Marking[]): void {
    for (const marking of markings) {
      const leaf = this.leafOf(marking.index);
      const proofs = this.loaded.get(leaf);
      if (proofs)
        this.loaded.set(
          leaf,
          proofs.map((proof) =>
            proof.index === marking.index ? { ...marking, passage: proof.passage } : proof,
          ),
        );
    }
  }

  hear(event: Extract<EngineEvent, { layout: number }>): void {
    if (event.layout !== this.opened.layout) return;
    if (event.kind === 'marked') return this.mark(event.markings);
    const tallies = [...this.tallies];
    for (const [leaf, tally] of event.tallies) tallies[leaf] = tally;
    this.tallies = tallies;
    if (JSON.stringify(event.strays) !== JSON.stringify(this.strays)) this.strays = event.strays;
  }
}
