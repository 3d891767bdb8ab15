// Formats 1 and 2 named a gap by a file and an offset in its source: twice the offset at which the
// unit before it ends, or one more than twice that at which the unit after it starts.
import type { Mapping } from '../../core/edits/mapping';
import type { Edit } from '../../core/edits/edit';
import { isOpener } from '../../core/text/marks';
import type { Decision } from '../../core/marks/proof';
import { isRemark, keyOf, type Span } from '../../core/spans/span';
import { afterId, beforeId, firstWhere, leansOnNext, type Address } from '../../core/text/address';
import type { Block } from '../../core/text/blocks';

const FILE = 2 ** 32;

/** In format 1, a closing half that lacks `halved` spoke for the opening side of its gap too. */
type OldHalf = Decision & { readonly halved?: true };

interface Unit {
  readonly id: number;
  /** The old addresses of its two sides. */
  readonly before: Address;
  readonly after: Address;
}

/** The units that the present readers find, under their old addresses. */
export class OldAddresses {
  private readonly units: Unit[] = [];
  private readonly exact = new Map<Address, Address>();
  /** For each gap in which the source opens a pair, from its closing side to its opening side. */
  private readonly opening = new Map<Address, Address>();

  constructor(blocks: readonly Block[]) {
    for (const { file, ids, starts, ends, gaps } of blocks.flat())
      ids.forEach((id, at) => {
        const before = (file * FILE + 2 * starts[at]! + 1) as Address;
        const after = (file * FILE + 2 * ends[at]!) as Address;
        if (at > 0 && gaps.get(at)?.marks.some(({ mark }) => isOpener(mark)))
          this.opening.set(this.units.at(-1)!.after, before);
        this.units.push({ id, before, after });
        this.exact.set(before, beforeId(id)).set(after, afterId(id));
      });
    this.units.sort((a, b) => a.after - b.after);
  }

  isExact(old: Address): boolean {
    return this.exact.has(old);
  }

  /** The same side of the unit that holds the offset now, or else of the nearest that it leans towards. */
  nearest(old: Address): Address {
    if (this.exact.has(old)) return this.exact.get(old)!;
    const { units } = this;
    const next = firstWhere(units.length, (at) => units[at]!.after >= old);
    if (leansOnNext(old)) return beforeId((units[next] ?? units.at(-1)!).id);
    const isInside = next < units.length && units[next]!.before < old;
    return afterId(units[isInside ? next : Math.max(next - 1, 0)]!.id);
  }

  /** Consecutive edits, with each half speaking for its own side alone. They still go by offsets. */
  halved<E extends Edit>(edits: readonly E[]): E[] {
    const old = new Map<Address, OldHalf | null>();
    const now = new Map<Address, Decision | null>();
    const closing = new Map(Array.from(this.opening, ([after, before]) => [before, after]));
    const valueAt = (address: Address): Decision | null => {
      const [own, other] = [old.get(address), old.get(closing.get(address)!)];
      const isSilenced = other && !other.halved && !own?.marks.length && !own?.halved;
      if (isSilenced) return { marks: [], review: other.review, answered: null };
      return own ? withoutFlag(own) : null;
    };
    return edits.map((edit) => {
      const changes = new Map(edit.gaps.map((change) => [change.address, change]));
      for (const { address, after } of edit.gaps) old.set(address, after);
      const sides = edit.gaps.flatMap(({ address }) => [
        address,
        this.opening.get(address) ?? address,
      ]);
      const gaps = [...new Set(sides)].flatMap((address) => {
        const [before, after] = [now.get(address) ?? null, valueAt(address)];
        now.set(address, after);
        const isSame = !changes.has(address) && JSON.stringify(before) === JSON.stringify(after);
        return isSame ? [] : { ...changes.get(address), address, before, after };
      });
      return { ...edit, gaps };
    });
  }
}

function withoutFlag(half: OldHalf): Decision {
  const copy: { halved?: true } & Decision = { ...half };
  delete copy.halved;
  return copy;
}

/** Where a span goes. Words that are no longer text are not emended, and make no note. */
function placed(span: Span, addresses: OldAddresses): Span | null {
  const [from, to] = [addresses.nearest(span.from), addresses.nearest(span.to)];
  if (from <= to) return { ...span, from, to };
  if (!isRemark(span)) return null;
  if (span.kind === 'underline') return { ...span, from: (to - 1) as Address, to };
  const isDeletion = span.kind === 'emendation' && !span.reading;
  return { ...span, ...(isDeletion && { kind: 'variant' }), from: to, to } as Span;
}

/** Gives each thing the place that it asks for, unless one that comes earlier in the list has that. */
function firstComeFirstServed<K, P>(wishes: readonly (readonly [K, P])[]): Set<K> {
  const holders = new Map<P, K>();
  for (const [key, place] of wishes) if (!holders.has(place)) holders.set(place, key);
  return new Set(holders.values());
}

/** From offsets to addresses. Where two things come to one place, the one that says more now has it. */
export class OffsetMapping implements Mapping {
  private readonly gaps: ReadonlySet<Address>;
  private readonly spans: ReadonlySet<string>;

  /** `halves` and `standing` are what the book now has, and `edits` its whole history. */
  constructor(
    private readonly addresses: OldAddresses,
    edits: readonly Edit[],
    halves: ReadonlyMap<Address, Decision>,
    standing: ReadonlyMap<string, Span>,
  ) {
    const claimOf = (old: Address): number =>
      4 * Number(Boolean(halves.get(old)?.marks.length)) +
      2 * Number(addresses.isExact(old)) +
      Number(halves.has(old));
    const used = new Set(edits.flatMap(({ gaps }) => gaps.map(({ address }) => address)));
    this.gaps = firstComeFirstServed(
      [...used].sort((a, b) => claimOf(b) - claimOf(a)).map((old) => [old, addresses.nearest(old)]),
    );
    const weightOf = (span: Span): number =>
      2 * Number(standing.has(keyOf(span))) + Number(this.isExact(span));
    this.spans = firstComeFirstServed(
      edits
        .flatMap(({ spans }) => spans.flatMap(({ before, after }) => after ?? before ?? []))
        .sort((a, b) => weightOf(b) - weightOf(a))
        .map((span) => [keyOf(span), keyOf(placed(span, addresses) ?? span)]),
    );
  }

  isExact({ from, to }: Span): boolean {
    return this.addresses.isExact(from) && this.addresses.isExact(to);
  }

  address(old: Address): Address | null {
    return this.gaps.has(old) ? this.addresses.nearest(old) : null;
  }

  span(old: Span): Span | null {
    return this.spans.has(keyOf(old)) ? placed(old, this.addresses) : null;
  }
}
