// Two editions differ gap by gap, but a pair is taken from the other whole. Its ends, and those of the
// pairs that it replaces, are linked: whatever shares an end with them must change along with them.
import { pairingOf } from '../marks/pairs';
import { END_SORTS, sortOf, type EndSort } from '../marks/partial';
import { marksAt, type Proof } from '../marks/proof';
import { quoteIn } from '../marks/style';
import { addressOf, type Address } from '../text/address';
import type { Mark } from '../text/marks';

/** All the ends of one sort that a gap is to have. */
export interface GapEnds {
  readonly at: Address;
  readonly sort: EndSort;
  readonly marks: readonly Mark[];
}

interface Site {
  readonly gap: number;
  readonly sort: EndSort;
}

const keyOf = ({ gap, sort }: Site): string => `${gap}${sort}`;

const endsAt = (proof: Proof, { gap, sort }: Site): Mark[] =>
  marksAt(proof, gap).flatMap(({ mark }) => (sortOf(mark) === sort ? mark : []));

/** One passage as two editions mark it. */
export class LinkedEnds {
  private readonly links = new Map<string, Site[]>();

  constructor(
    private readonly ours: Proof,
    private readonly theirs: Proof,
  ) {
    for (const { opener, closer } of [ours, theirs].flatMap((proof) => pairingOf(proof).pairs)) {
      const sites = [opener, closer].map(({ gap, placed }) => ({
        gap,
        sort: sortOf(placed.mark)!,
      }));
      for (const key of sites.map(keyOf))
        this.links.set(key, [...(this.links.get(key) ?? []), ...sites]);
    }
  }

  /** Their ends at a gap where ours differ, and at every gap that is linked to those. */
  from(gap: number): GapEnds[] {
    const { ours, theirs } = this;
    const spelt = (proof: Proof, site: Site): string =>
      endsAt(proof, site)
        .map((mark) => quoteIn('corner', mark))
        .join();
    const differing = END_SORTS.map((sort) => ({ gap, sort })).filter(
      (site) => spelt(ours, site) !== spelt(theirs, site),
    );
    const reached = new Map(differing.map((site) => [keyOf(site), site]));
    for (const key of reached.keys())
      for (const site of this.links.get(key) ?? []) reached.set(keyOf(site), site);
    return Array.from(reached.values(), (site) => ({
      at: addressOf(ours.passage, site.gap),
      sort: site.sort,
      marks: endsAt(theirs, site),
    }));
  }
}
