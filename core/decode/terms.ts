import type { Stretch } from '../text/address';

export interface Found extends Stretch {
  readonly weight: number;
}

/** Words, as folded units, each with a weight. A word whose weight is zero is not among them. */
export class Terms {
  private weight = 0;
  private next: Map<number, Terms> | undefined;

  get isEmpty(): boolean {
    return !this.next;
  }

  /** Returns the word's new weight. */
  add(word: Int32Array, weight: number): number {
    if (word.length === 0) return (this.weight += weight);
    const next = (this.next ??= new Map<number, Terms>());
    if (!next.has(word[0]!)) next.set(word[0]!, new Terms());
    return next.get(word[0]!)!.add(word.subarray(1), weight);
  }

  /** Every occurrence, in order, and the shorter first where two begin together. */
  in(keys: Int32Array): Found[] {
    const found: Found[] = [];
    for (let from = 0; this.next && from < keys.length; from++) {
      let node = this.next.get(keys[from]!);
      for (let to = from + 1; node; node = node.next?.get(keys[to++]!))
        if (node.weight !== 0) found.push({ from, to, weight: node.weight });
    }
    return found;
  }
}
