import {
  endsSentence,
  isCloser,
  isOpener,
  isStop,
  pairKind,
  sides,
  stopOf,
  type Mark,
} from '../text/marks';
import { isAmong, sortOf, sortsOf, withMarks, type EndSort } from '../marks/partial';
import {
  marksAt,
  offerAt,
  reviewOf,
  sourceMarksAt,
  type PlacedMark,
  type Review,
} from '../marks/proof';
import { Quotations } from '../marks/quotations';
import { crossing, endsOf, type End, type Pair, type Pairing } from '../marks/pairs';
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

/** A long paragraph may hold thousands of pairs, and one command may accept them all. */
const byGap = new WeakMap<Pairing, Map<Address, Pair[]>>();

/** One of a gap's paired marks, with its pair if it has one. */
function endAt(pairing: Pairing, address: Address, nth: number): { end?: End; pair?: Pair } {
  if (!byGap.has(pairing)) {
    const index = new Map<Address, Pair[]>();
    for (const pair of pairing.pairs)
      for (const { address } of endsOf(pair))
        if (!index.get(address)?.push(pair)) index.set(address, [pair]);
    byGap.set(pairing, index);
  }
  const isIt = (end: End): boolean => end.address === address && end.nth === nth;
  const pair = byGap
    .get(pairing)!
    .get(address)
    ?.find((one) => endsOf(one).some(isIt));
  return { pair, end: (pair ? endsOf(pair) : pairing.strays).find(isIt) };
}

/** The pair that one of a gap's marks is an end of. */
export const pairAt = (state: BookState, at: Located, nth: number): Pair | undefined =>
  endAt(pairingAt(state, at), addressIn(at), nth).pair;

interface Slot {
  readonly mark: Mark;
  readonly placed: PlacedMark;
  /** Its place among the gap's marks before the command, if it was there. */
  readonly nth?: number;
  /** For a new end of a pair, the gap of its other end. */
  readonly partner?: Address;
  /** Its pair has been seen to, by the command or along with another end. */
  readonly settled?: true;
}

interface Entry {
  readonly at: Located;
  slots: Slot[];
  /** Undefined while the gap's stop is left to the model. */
  review: Review | undefined;
  /** Until then, the sorts of end that are decided. */
  readonly only: Set<EndSort>;
  namesRead?: true;
}

const fixes = ({ review, only }: Entry, { mark, placed }: Slot): boolean =>
  review !== undefined || (only.size > 0 && placed.origin === 'source') || isAmong([...only], mark);

/**
 * The gaps that one command is changing. Whatever ends of pairs it decides along with a gap, it
 * decides their other ends too. Of a gap that it only reaches so, the rest stays undecided.
 */
export class Draft {
  private readonly entries = new Map<Address, Entry>();

  constructor(readonly state: BookState) {}

  private open(at: Located): Entry {
    const address = addressIn(at);
    if (!this.entries.has(address)) {
      const partial = at.proof.partial?.get(at.gap);
      this.entries.set(address, {
        at,
        slots: marksAt(at.proof, at.gap).map((placed, nth) => ({ mark: placed.mark, placed, nth })),
        review: at.proof.decisions.get(at.gap)?.review,
        only: new Set(partial && sortsOf(partial)),
      });
    }
    return this.entries.get(address)!;
  }

  marksAt(at: Located): readonly PlacedMark[] {
    return (
      this.entries.get(addressIn(at))?.slots.map(({ placed }) => placed) ??
      marksAt(at.proof, at.gap)
    );
  }

  /** Decides a gap as it stands. */
  take(at: Located, review: Review, { namesRead = false } = {}): this {
    const entry = this.open(at);
    entry.review = review;
    if (namesRead) entry.namesRead = true;
    return this;
  }

  confirm(at: Located): this {
    return this.take(at, 'confirmed');
  }

  /** Takes away, or puts another in place of, a mark that was there before the command. */
  replace({ address, nth }: Pick<End, 'address' | 'nth'>, placed: PlacedMark | null): this {
    const entry = this.open(located(this.state, address));
    const sort = sortOf(marksAt(entry.at.proof, entry.at.gap)[nth]?.mark ?? '。');
    if (sort) entry.only.add(sort);
    entry.slots = entry.slots.flatMap((slot) =>
      slot.nth !== nth ? slot : placed ? { ...slot, mark: placed.mark, placed, settled: true } : [],
    );
    return this;
  }

  /**
   * Gives an end another shape, or takes it away, without deciding it. So a suggested one changes
   * only if it comes to be fixed, and is otherwise left to the model.
   */
  amend({ address, nth, fixed }: End, mark: Mark | null): this {
    const entry = this.open(located(this.state, address));
    const old = entry.slots.find((slot) => slot.nth === nth);
    if (old && fixed) entry.only.add(sortOf(old.mark)!);
    entry.slots = entry.slots.flatMap((slot) =>
      slot !== old ? slot : mark ? { ...slot, mark, placed: { ...slot.placed, mark } } : [],
    );
    return this;
  }

  clearStop(at: Located): this {
    const entry = this.open(at);
    entry.slots = entry.slots.filter(({ mark }) => !isStop(mark));
    return this;
  }

  /** Gives a gap just these marks, of which some may be its own. */
  set(at: Located, marks: readonly PlacedMark[]): this {
    const entry = this.open(at);
    entry.slots = marks.map(
      (placed) =>
        entry.slots.find((slot) => slot.placed === placed) ?? { mark: placed.mark, placed },
    );
    return this;
  }

  /** Gives a gap just these ends of one sort, and leaves the rest of it as it is. */
  setEnds(at: Located, sort: EndSort, ends: readonly PlacedMark[]): this {
    const entry = this.open(at);
    const made = ends.map((placed): Slot => ({ mark: placed.mark, placed, settled: true }));
    const first = entry.slots.findIndex(({ mark }) => sortOf(mark) === sort);
    entry.only.add(sort);
    entry.slots = entry.slots.filter(({ mark }) => sortOf(mark) !== sort);
    if (first >= 0) entry.slots.splice(first, 0, ...made);
    else entry.slots = withMarks(entry.slots, made);
    return this;
  }

  /** Has a mark change places with its neighbour in the gap. */
  swap(at: Located, nth: number, step: 1 | -1): this {
    const { slots } = this.open(at);
    slots.splice(nth + step, 0, ...slots.splice(nth, 1));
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
    const old = entry.slots.findIndex(({ mark }) => isStop(mark));
    // One end of a sentence for another stays on the side of the quote that the scholar chose.
    const keepsSide = at.proof.decisions.has(at.gap) && endsSentence(entry.slots[old]?.mark);
    if (keepsSide && endsSentence(placed.mark))
      entry.slots = entry.slots.flatMap((other, nth) =>
        nth === old ? slot : isStop(other.mark) ? [] : other,
      );
    else if (isStop(placed.mark)) this.placeStop(entry, slot);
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
    entry.only.add(sortOf(placed.mark)!);
    const stops = slots.filter(({ mark }) => isStop(mark));
    if (!opens && stops.length === 1) this.placeStop(entry, stops[0]!);
    return this;
  }

  /** Decides the whole pair of an end that the command fixes or confirms. It returns the gaps reached. */
  private takePair(entry: Entry, slot: Slot, pairing: Pairing): Entry[] {
    const { state } = this;
    const { end, pair } = endAt(pairing, addressIn(entry.at), slot.nth!);
    if (!end) return [];
    const isConfirmed = ({ address, placed }: End): boolean => {
      const { proof, gap } = located(state, address);
      return placed.origin !== 'source' && reviewOf(proof, gap, placed) === 'confirmed';
    };
    const isRead = entry.review === 'confirmed';
    if (end.fixed && (!isRead || end.placed.origin === 'source' || isConfirmed(end))) return [];

    const isGone = ({ address, nth }: End): boolean =>
      this.entries.get(address)?.slots.every((other) => other.nth !== nth) ?? false;
    const isBroken = !pair || endsOf(pair).some(isGone);
    // The model has yet to read the text again since an edit parted this suggestion, or crossed it.
    const isStale = isBroken || crossing(pairing.pairs).includes(end);
    if (!end.fixed && end.placed.origin === 'model' && isStale) {
      entry.slots = entry.slots.filter((other) => other !== slot);
      return [];
    }
    if (isBroken) return [];

    const isTaken = ({ address }: End) => this.entries.get(address)?.review === 'confirmed';
    const review = endsOf(pair).some((one) => isTaken(one) || isConfirmed(one))
      ? 'confirmed'
      : 'unread';
    return endsOf(pair).flatMap(({ address, nth, fixed, placed: { origin, mark } }) => {
      if (fixed && (origin === 'source' || origin === 'scholar')) return [];
      const other = this.open(located(state, address));
      other.only.add(sortOf(mark)!);
      other.slots = other.slots.map((one) =>
        one.nth === nth && !one.settled
          ? { ...one, placed: { ...one.placed, review }, settled: true }
          : one,
      );
      return other;
    });
  }

  /** A pair's far gap may hold an end of the same sort, which is then fixed too, and so on. */
  private takePairs(): void {
    const known = new Map<Located['proof'], Pairing>();
    const waiting = [...this.entries.values()];
    for (const entry of waiting)
      for (const { nth } of entry.slots) {
        const slot = entry.slots.find((one) => one.nth === nth);
        if (nth === undefined || !slot || slot.settled) continue;
        if (!pairKind(slot.mark) || !fixes(entry, slot)) continue;
        const { at } = entry;
        if (!known.has(at.proof)) known.set(at.proof, pairingAt(this.state, at));
        waiting.push(...this.takePair(entry, slot, known.get(at.proof)!));
      }
  }

  get gaps(): Halves {
    this.takePairs();
    return [...this.entries.values()].flatMap((entry) => {
      const { at, review, only, namesRead } = entry;
      if (review) return decide(at, this.marksAt(at), review, namesRead);
      if (only.size === 0) return [];
      const partial = { review: 'unread', answered: offerAt(at.proof, at.gap) } as const;
      const marks = withoutSuggestions(entry);
      return halvesOf(at.proof.passage, at.gap, {
        marks,
        ...partial,
        only: sortsOf({ marks, only: [...only] }),
      });
    });
  }
}

/** A partly decided gap as it reads with no model: its fixed ends, and the source's own stop. */
function withoutSuggestions(entry: Entry): PlacedMark[] {
  const { proof, gap } = entry.at;
  const own = sourceMarksAt(proof.passage, gap).filter(({ mark }) => isStop(mark));
  const marks = entry.slots.flatMap((slot) =>
    isStop(slot.mark) ? own.splice(0, 1) : fixes(entry, slot) ? slot.placed : [],
  );
  return withMarks(marks, own);
}
