import { firstWhere, type Address, type Stretch } from '../text/address';
import { keyOf, type Span } from './span';

const inOrder = (a: Span, b: Span): number =>
  a.from - b.from || a.to - b.to || Number(a.kind > b.kind) - Number(a.kind < b.kind);

/** A book's spans in source order. It never changes. */
export class SpanIndex {
  readonly all: readonly Span[];
  /** For each span, the furthest that it or any before it reaches. */
  private readonly reach: Float64Array;

  constructor(spans: Iterable<Span> = []) {
    this.all = [...spans].sort(inOrder);
    let furthest = 0;
    this.reach = Float64Array.from(this.all, ({ to }) => (furthest = Math.max(furthest, to)));
  }

  /** Those that have any address in common with the stretch. */
  touching({ from, to }: Stretch<Address>): Span[] {
    const { all, reach } = this;
    return all
      .slice(
        firstWhere(all.length, (at) => reach[at]! >= from),
        firstWhere(all.length, (at) => all[at]!.from > to),
      )
      .filter((span) => span.to >= from);
  }

  find(wanted: Pick<Span, 'kind' | 'from' | 'to'>): Span | undefined {
    return this.touching({ from: wanted.from, to: wanted.from }).find(
      (span) => keyOf(span) === keyOf(wanted),
    );
  }

  changed(changes: readonly { before: Span | null; after: Span | null }[]): SpanIndex {
    if (changes.length === 0) return this;
    const gone = new Set(changes.map(({ before, after }) => this.find((after ?? before)!)));
    return new SpanIndex([
      ...this.all.filter((span) => !gone.has(span)),
      ...changes.flatMap(({ after }) => after ?? []),
    ]);
  }
}
