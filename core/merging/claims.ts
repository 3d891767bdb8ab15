// Which side changed a cell. No common ancestor is kept, since three copies that exchange files in any
// order have none. Each value is judged instead by what the other copy knows of the edit that wrote it.
import type { Key } from './cells';
import { cellIn, type Copy } from './copy';
import type { Stamp } from './exchange';

/** How good a value's claim to its cell is. Each beats those before it. */
export const Claim = {
  /** Its edit has since been undone. */
  withdrawn: 0,
  /** Nobody wrote it, or both copies have it from the same edit. */
  none: 1,
  /** The other copy has seen it, and has something else there. */
  replaced: 2,
  /** The other copy has seen it, and has nothing in its place. */
  dropped: 3,
  /** The other copy has it in a conflict that is not yet decided. */
  contested: 4,
  /** The other copy has never seen it. */
  new: 5,
} as const;
export type Claim = (typeof Claim)[keyof typeof Claim];

/** Judges the values of `own` by what `other` knows. */
export class Claims {
  private readonly contested = new Set<string>();

  constructor(
    private readonly own: Copy,
    private readonly other: Copy,
  ) {
    for (const { cells } of other.conflicts)
      for (const { key, by } of cells) if (by) this.contested.add(`${key} ${by.uid}`);
  }

  private isWithdrawn({ uid }: Stamp): boolean {
    return Math.max(this.own.heard.get(uid) ?? 0, this.other.heard.get(uid) ?? 0) % 2 === 1;
  }

  of(key: Key, by = cellIn(this.own, key).by): Claim {
    if (!by) return Claim.none;
    if (this.isWithdrawn(by)) return Claim.withdrawn;
    const { by: rival } = cellIn(this.other, key);
    if (rival?.uid === by.uid) return Claim.none;
    // One that the other copy last heard of as undone has been redone since.
    if ((this.other.heard.get(by.uid) ?? 1) % 2 === 1) return Claim.new;
    if (this.contested.has(`${key} ${by.uid}`)) return Claim.contested;
    return rival && !this.isWithdrawn(rival) ? Claim.replaced : Claim.dropped;
  }
}

/** The claim of some cells that go together. */
export function jointClaim(claims: readonly Claim[]): Claim {
  const best = claims.reduce((a, b) => (a > b ? a : b), Claim.withdrawn);
  return best === Claim.none && claims.includes(Claim.withdrawn) ? Claim.withdrawn : best;
}
