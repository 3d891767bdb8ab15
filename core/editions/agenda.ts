import type { Address } from '../text/address';

export interface Turn {
  /** It rises through the list, and stays the same while other differences come and go. */
  readonly turn: number;
  /** Whether the difference arose after the comparison began. */
  readonly isNew: boolean;
}

/**
 * The order in which a scholar goes through a comparison. Each decision makes the model suggest again,
 * so a difference may arise in text that has been passed. It joins the end, where it will be met.
 */
export class Agenda {
  private readonly turns = new Map<Address, Turn>();
  private count = 0;
  private hasBegun = false;

  /** A difference that was decided away keeps its turn, so that an undo puts it back there. */
  arrange<T extends { readonly address: Address }>(
    differences: readonly T[],
    isDecided: (address: Address) => boolean,
  ): (T & Turn)[] {
    const { turns } = this;
    const present = new Set(differences.map(({ address }) => address));
    for (const address of turns.keys())
      if (!present.has(address) && !isDecided(address)) turns.delete(address);
    for (const address of present)
      if (!turns.has(address)) turns.set(address, { turn: this.count++, isNew: this.hasBegun });
    this.hasBegun = true;
    return differences
      .map((difference) => ({ ...difference, ...turns.get(difference.address)! }))
      .sort((a, b) => a.turn - b.turn);
  }
}
