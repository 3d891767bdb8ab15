import { isCloser, isOpener, isStop, pairKind, sides, stopOf, type Mark } from '../text/marks';
import { marksAt, offerAt, type PlacedMark, type Review } from '../marks/proof';
import { Quotations } from '../marks/quotations';
import type { End, Pair, Pairing } from '../marks/pairs';
import type { Address } from '../text/address';
import { sourceGap } from '../text/book';
import type { BookState, Located } from './book-state';
import { halvesOf, type Halves } from './edit';
import { addressIn, located } from './selection';

export const byScholar = (mark: Mark): PlacedMark => ({ mark, origin: 'scholar', confidence: 1 });

export const decide = (
  { proof, gap }: Pick<Located, 'proof' | 'gap'>,
  marks: readonly PlacedMark[],
  review: Review = 'confirmed',
  namesRead = proof.decisions.get(gap)?.namesRead,
): Halves =>
  halvesOf(proof.passage, gap, {
    ...{ marks, review, answered: offerAt(proof, gap) },
    ...(namesRead && { namesRead }),
  });

/** Openers need a unit after them, and every other mark but a dash one before it. */
export function admits({ proof: { passage }, gap }: Located, mark: Mark): boolean {
  if (gap < 0 || gap > passage.units.length) return false;
  if (sourceGap(passage, gap).sealed && passage.kind !== 'note') return false;
  return isOpener(mark) ? gap < passage.units.length : gap > 0 || !(isStop(mark) || isCloser(mark));
}

export const pairingAt = (state: BookState, { block, proof }: Omit<Located, 'gap'>): Pairing =>
  state.pairs.in(block, proof.index);

/** The pair that one of a gap's marks is an end of. */
export const pairAt = (state: BookState, at: Located, nth: number): Pair | undefined =>
  pairingAt(state, at).pairs.find(({ opener, closer, resumed }) =>
    [opener, closer, ...resumed].some((end) => end.nth === nth && end.address === addressIn(at)),
  );

interface Slot {
  readonly mark: Mark;
  readonly placed: PlacedMark;
  /** Its place among the gap's marks before the command, if it was there. */
  readonly nth?: number;
  /** For a new end of a pair, the gap of its other end. */
  readonly partner?: Address;
}

interface Entry {
  readonly at: Located;
  slots: Slot[];
  review: Review;
}

/** The gaps that one command is changing. One that it touches without confirming is `unread`. */
export class Draft {
  private readonly entries = new Map<Address, Entry>();

  constructor(readonly state: BookState) {}

  private open(at: Located): Entry {
    const address = addressIn(at);
    if (!this.entries.has(address))
      this.entries.set(address, {
        at,
        slots: marksAt(at.proof, at.gap).map((placed, nth) => ({ mark: placed.mark, placed, nth })),
        review: at.proof.decisions.get(at.gap)?.review ?? 'unread',
      });
    return this.entries.get(address)!;
  }

  /** Whether the command decides the gap, and so fixes whatever stands there. */
  touches(address: Address): boolean {
    return this.entries.has(address);
  }

  marksAt(at: Located): readonly PlacedMark[] {
    return (
      this.entries.get(addressIn(at))?.slots.map(({ placed }) => placed) ??
      marksAt(at.proof, at.gap)
    );
  }

  confirm(at: Located): this {
    this.open(at).review = 'confirmed';
    return this;
  }

  /** Takes away, or puts another in place of, a mark that was there before the command. */
  replace({ address, nth }: Pick<End, 'address' | 'nth'>, placed: PlacedMark | null): this {
    const entry = this.open(located(this.state, address));
    entry.slots = entry.slots.flatMap((slot) =>
      slot.nth !== nth ? slot : placed ? { ...slot, mark: placed.mark, placed } : [],
    );
    return this;
  }

  clearStop(at: Located): this {
    const entry = this.open(at);
    entry.slots = entry.slots.filter(({ mark }) => !isStop(mark));
    return this;
  }

  private partnerOf(at: Located, { partner, nth, mark }: Slot): Address | undefined {
    const pair = nth === undefined ? undefined : pairAt(this.state, at, nth);
    return pair ? (isOpener(mark) ? pair.to : pair.from) : partner;
  }

  /** A stop replaces any other, and takes its side of the closers by the house rules. */
  private placeStop(entry: Entry, stop: Slot): void {
    const introduced = entry.slots
      .filter(({ mark }) => isCloser(mark) && pairKind(mark) === 'quote')
      .map((slot) => {
        const opener = this.partnerOf(entry.at, slot);
        return opener === undefined || stopOf(this.marksAt(located(this.state, opener))) === '：';
      });
    entry.slots = new Quotations(introduced.reverse()).withStop(entry.slots, stop);
  }

  /** Adds a stop, or a mark that joins: · —— …… */
  put(at: Located, placed: PlacedMark): this {
    const entry = this.open(at);
    const slot = { mark: placed.mark, placed };
    if (isStop(placed.mark)) this.placeStop(entry, slot);
    else entry.slots.splice(sides(entry.slots)[0].length, 0, slot);
    return this;
  }

  /**
   * Adds an end of a pair, nearer the text than the ends of longer pairs. `outer` settles it against
   * a pair over the same units, and against every other end where there is no `partner`.
   */
  putEnd(at: Located, placed: PlacedMark, partner: Address | undefined, outer: boolean): this {
    const entry = this.open(at);
    const opens = isOpener(placed.mark);
    const isInside = (slot: Slot): boolean => {
      const other = this.partnerOf(at, slot);
      if (partner === undefined || other === partner) return outer;
      return other !== undefined && (opens ? other < partner : other > partner);
    };
    const { slots } = entry;
    const inner = (slot: Slot): boolean =>
      (opens ? isOpener : isCloser)(slot.mark) && isInside(slot);
    const first = slots.findIndex(inner);
    const nth = opens ? (first < 0 ? slots.length : first) : slots.findLastIndex(inner) + 1;
    slots.splice(nth, 0, { mark: placed.mark, placed, partner });
    const stops = slots.filter(({ mark }) => isStop(mark));
    if (!opens && stops.length === 1) this.placeStop(entry, stops[0]!);
    return this;
  }

  get gaps(): Halves {
    return [...this.entries.values()].flatMap(({ at, review }) =>
      decide(at, this.marksAt(at), review),
    );
  }
}
