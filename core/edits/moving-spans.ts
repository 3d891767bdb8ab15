// Keeps spans and divisions on their characters when the wording around them changes.
import { joinedComments } from '../spans/comments';
import { isDivision, keyOf, type Span } from '../spans/span';
import { besideId, idAt, isSupplied, leansOnNext, type Address } from '../text/address';
import type { BookState, Step } from './book-state';
import { spanOf, type Patch } from './edit';
import { Twins } from './twins';

class SpanMover {
  constructor(
    private readonly earlier: BookState,
    private readonly twins: Twins,
  ) {}

  /** The twin of the nearest unit that has one, going one way from an address in its passage. */
  private nearest(address: Address, step: 1 | -1): number | undefined {
    const { proof, gap } = this.earlier.locate(address)!;
    const { ids } = proof.passage;
    for (let unit = leansOnNext(address) ? gap : gap - 1; unit in ids; unit += step)
      if (this.twins.of(ids[unit]!) !== undefined) return this.twins.of(ids[unit]!);
    return undefined;
  }

  /** The furthest of the new units that go on from `id` in its reading. */
  private through(id: number, step: 1 | -1): number {
    const ids = this.twins.now.byId.get(id)?.ids ?? [id];
    let at = ids.indexOf(id);
    while (at + step in ids && this.twins.isNew(ids[at + step]!)) at += step;
    return ids[at]!;
  }

  /** Words that are supplied at the very edge of a paragraph or a note belong to it. */
  private withSupplied(address: Address, id: number, step: 1 | -1): number {
    const { old, now } = this.twins;
    const at = now.byId.get(id)?.emendation[step > 0 ? 'to' : 'from'] ?? address;
    const key = keyOf({ kind: 'emendation', from: at, to: at });
    const words = old.byKey.has(key) ? undefined : now.byKey.get(key);
    return words?.ids.at(step > 0 ? -1 : 0) ?? id;
  }

  /** One end of a span, which goes by the unit inside it. Undefined if no such unit is left. */
  private endOf(span: Span, address: Address): Address | undefined {
    const { twins } = this;
    const id = idAt(address);
    const isRemoved = !isSupplied(id) && !twins.now.ids.has(id);
    const outwards = leansOnNext(address) ? -1 : 1;
    if (span.kind === 'join' || span.kind === 'inline') return address;
    // The unit was removed before, or its block is as it was.
    if (!twins.old.ids.has(id))
      return isDivision(span)
        ? besideId(address, this.withSupplied(address, id, outwards))
        : address;
    // A verdict is about the base text, and so is a character's proofreading.
    if (!isSupplied(id) && (span.kind === 'variant' || span.kind === 'proofread')) return address;
    const twin = isRemoved ? id : this.nearest(address, -outwards as 1 | -1);
    if (twin === undefined) return undefined;
    if (isDivision(span))
      return besideId(address, this.withSupplied(address, this.through(twin, outwards), outwards));
    // The whole of a reading stands for a character that it replaces.
    const isReplaced = !twins.old.byId.has(id) || !isSupplied(id);
    return besideId(address, isReplaced ? this.through(twin, outwards) : twin);
  }

  /** A comment or a note whose words are all gone stands where they were. Anything else goes too. */
  moved(span: Span): Span | undefined {
    const [from, to] = [this.endOf(span, span.from), this.endOf(span, span.to)];
    if (from !== undefined && to !== undefined && from <= to) return { ...span, from, to };
    if (span.kind !== 'comment' && span.kind !== 'variant') return undefined;
    const { byId } = this.twins.old;
    const at = (byId.get(idAt(span.to)) ?? byId.get(idAt(span.from)))?.emendation.to ?? span.to;
    return { ...span, from: at, to: at };
  }
}

/** Two remarks of a kind that have come to lie on the same text are made one. */
function together(span: Span, other: Span | undefined): Span {
  if (span.kind === 'comment' && other?.kind === 'comment') return joinedComments(other, span);
  if (span.kind === 'variant' && other?.kind === 'variant' && other.state !== 'rejected')
    return { ...other, collation: other.collation + span.collation };
  return span;
}

export function movedSpans({ edit, earlier, state, relaid }: Step): Omit<Patch, 'action'> {
  const mover = new SpanMover(earlier, new Twins(relaid!));
  const reaches = [...relaid!.before.map(({ reach }) => reach), ...edit.spans.map(spanOf)];
  const near = new Set(reaches.flatMap((reach) => state.spans.touching(reach)));
  const moves = [...near]
    .filter(({ kind }) => kind !== 'emendation' && kind !== 'stage')
    .map((span) => ({ span, moved: mover.moved(span) }))
    .filter(({ span, moved }) => !moved || keyOf(moved) !== keyOf(span));
  const remove = new Set(moves.map(({ span }) => span));
  const add = new Map<string, Span>();
  for (const { moved } of moves) {
    if (!moved) continue;
    const there = state.spans.find(moved);
    const other = add.get(keyOf(moved)) ?? (there && !remove.has(there) ? there : undefined);
    add.set(keyOf(moved), together(moved, other));
  }
  return { add: [...add.values()], remove: [...remove] };
}
