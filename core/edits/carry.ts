// Moves a scholar's work, with its history, from one state of a source to a revised one. Every
// address goes through one alignment of the two texts, and what finds no place is listed.
import type { BookState } from './book-state';
import type { Mapping } from './mapping';
import { anchorOf, firstIdIn } from '../layout/supplying';
import { isDivision, isEmendation, isRemark, keyOf, type Span } from '../spans/span';
import { divide } from '../structure/divide';
import {
  addressAfter,
  addressBefore,
  afterId,
  besideId,
  idAt,
  indexAt,
  isSupplied,
  leansOnNext,
  placeOf,
  type Address,
} from '../text/address';
import { blocksOf, firstAddress, passagesOf, type Block } from '../text/blocks';
import type { Passage, Place } from '../text/book';
import { Alignment } from '../editions/alignment';

/** A span's new place. One that the revised text has made `needless` is no loss. */
export type Fate = Span | 'needless' | 'adopted' | 'lost';

const isOnSupplied = ({ from, to }: Span): boolean => [from, to].map(idAt).some(isSupplied);

const isPlaced = (fate: Fate): fate is Span => typeof fate === 'object';

function indexed(blocks: readonly Block[]) {
  let next = 0;
  const sorted = blocks
    .map((block) => ({
      block,
      first: firstAddress(block),
      start: (next += block.length) - block.length,
    }))
    .sort((a, b) => a.first - b.first);
  return (address: Address): Place | undefined => {
    const { block, start } = sorted[indexAt(sorted, address)]!;
    const place = placeOf(block, address);
    return place && { passage: start + place.passage, gap: place.gap };
  };
}

/** Both texts are aligned as their readers divide them, so that no correction bears on it. */
export class Revision implements Mapping {
  readonly alignment: Alignment;
  private readonly old: readonly Passage[];
  private readonly placeOf: (address: Address) => Place | undefined;
  private readonly blocks: readonly { first: Address; passages: Block }[];
  private readonly fates = new Map<string, Fate>();

  /** `order` gives each old file's place among the revised ones. */
  constructor(
    private readonly state: BookState,
    private readonly revised: readonly Passage[],
    order: readonly number[],
    fold: (unit: string) => number,
  ) {
    const rank = ([main]: Block): number => order[main!.file]!;
    const blocks = [...state.base.blocks].sort((a, b) => rank(a) - rank(b));
    [this.old, this.placeOf] = [passagesOf(blocks), indexed(blocks)];
    this.alignment = new Alignment(revised, this.old, fold);
    this.blocks = blocksOf(revised).map((passages) => ({
      passages,
      first: firstAddress(passages),
    }));
    this.checkDivisions();
  }

  /** The old unit that an address goes by, as the gap before it. */
  private unitAt(address: Address): Place | undefined {
    const place = this.placeOf(address);
    return place && { ...place, gap: place.gap - Number(!leansOnNext(address)) };
  }

  private twinOf(address: Address): Place | undefined {
    const unit = this.unitAt(address);
    return unit && this.alignment.before(unit.passage, unit.gap);
  }

  /** The same side of the unit's twin. */
  private moved(address: Address): Address | undefined {
    const twin = this.twinOf(address);
    const side = leansOnNext(address) ? addressBefore : addressAfter;
    return twin && side(this.revised[twin.passage]!, twin.gap);
  }

  /** A supplied unit goes where its emendation goes. */
  private supplied(address: Address): Address | undefined {
    const anchor = anchorOf(this.state.base.blockAt(address), idAt(address));
    if (!anchor) return undefined;
    const { address: old, slot, nth } = anchor;
    const holders = this.state.spans.touching({ from: old, to: old }).filter(isEmendation);
    if (slot === 'overflow' && holders.some((span) => !isPlaced(this.fateOf(span))))
      return undefined;
    const at = slot === 'overflow' ? this.moved(old) : this.gapAt(old);
    if (at === undefined) return undefined;
    const { passages } = this.blocks[indexAt(this.blocks, at)]!;
    const id = firstIdIn(passages, placeOf(passages, at)!, slot) + nth;
    return Number.isNaN(id) ? undefined : besideId(address, id);
  }

  address(old: Address): Address | null {
    return (isSupplied(idAt(old)) ? this.supplied(old) : this.gapAt(old)) ?? null;
  }

  /** The id of the twin of a unit of the base text. */
  unit(old: number): number | null {
    const twin = this.moved(afterId(old));
    return twin === undefined ? null : idAt(twin);
  }

  span(old: Span): Span | null {
    const fate = this.fateOf(old);
    return isPlaced(fate) ? fate : null;
  }

  /** A gap has a place only if the text on both its sides has, and still meets there. */
  private gapAt(address: Address): Address | undefined {
    const place = this.placeOf(address);
    const twins = place && this.alignment.twinsOf(this.revised, place.passage, place.gap);
    return twins && this.moved(address);
  }

  /** The revised text between the twins of the units on either side of a span. */
  private textFor({ from, to }: Span): string | undefined {
    const [start, end] = [this.placeOf(from), this.placeOf(to)];
    if (!start || !end) return undefined;
    const before = this.alignment.after(start.passage, start.gap - 1);
    const after = this.alignment.before(end.passage, end.gap);
    const isBounded =
      (before ?? start.gap === 0) && (after ?? end.gap === this.old[end.passage]!.units.length);
    const { passage } = before ?? after ?? this.twinOf(from) ?? {};
    if (!isBounded || passage === undefined || (after ?? { passage }).passage !== passage)
      return undefined;
    return this.revised[passage]!.units.slice(before?.gap ?? 0, after?.gap).join('');
  }

  /** A span's own units, old and revised, if both its ends have twins. */
  private texts(span: Span): [old: string[], revised: string[]] | undefined {
    const between = (
      passages: readonly Passage[],
      from?: Place,
      to?: Place,
    ): string[] | undefined =>
      from &&
      to &&
      (from.passage === to.passage
        ? passages[from.passage]!.units.slice(from.gap, to.gap)
        : [
            passages[from.passage]!.units[from.gap] ?? '',
            passages[to.passage]!.units[to.gap - 1] ?? '',
          ]);
    const [start, end] = [this.placeOf(span.from), this.placeOf(span.to)];
    const old = between(this.old, start, end);
    const first =
      start &&
      (this.alignment.before(start.passage, start.gap) ??
        (leansOnNext(span.from) ? undefined : this.alignment.after(start.passage, start.gap - 1)));
    const revised = between(
      this.revised,
      first,
      end && this.alignment.after(end.passage, end.gap - 1),
    );
    if (!old || !revised) return undefined;
    // Where only one text has a paragraph end within the span, its two ends are all that can be compared.
    const ends = (units: string[]): string[] => [units[0]!, units.at(-1)!];
    const parted =
      (start!.passage === end!.passage) !== (first!.passage === this.twinOf(span.to)!.passage);
    return parted ? [ends(old), ends(revised)] : [old, revised];
  }

  private placed(span: Span): Fate {
    if (isOnSupplied(span)) {
      const [from, to] = [span.from, span.to].map((address) =>
        isSupplied(idAt(address)) ? this.supplied(address) : this.moved(address),
      );
      return from === undefined || to === undefined || from > to ? 'lost' : { ...span, from, to };
    }
    const isPoint = span.from === span.to;
    const [from, to] = [span.from, span.to].map((address) =>
      isPoint && isRemark(span) ? this.gapAt(address) : this.moved(address),
    );
    const texts = isPoint ? [[], []] : this.texts(span);
    if (span.kind === 'emendation' || span.kind === 'variant') {
      const isSame = from !== undefined && texts && texts[0].join('') === texts[1].join('');
      if (!isSame)
        return span.kind === 'emendation' && this.textFor(span) === span.reading
          ? 'adopted'
          : 'lost';
    }
    // A character that the revised text changed or lacks is no doubt any more.
    if (span.kind === 'proofread' && (!texts || texts[0].join('') !== texts[1].join('')))
      return 'needless';
    if (from === undefined || to === undefined || from > to || !texts) return 'lost';
    if (span.kind === 'proofread') return { ...span, from, to };
    if (isRemark(span)) return texts[0].length === texts[1].length ? { ...span, from, to } : 'lost';

    const twin = this.twinOf(span.kind === 'note' ? span.to : span.from)!;
    const passage = this.revised[twin.passage]!;
    const begins = from === addressBefore(passage, 0);
    const ends = to === addressAfter(passage, passage.units.length - 1);
    if (span.kind === 'inline') return passage.parent ? { ...span, from, to } : 'needless';
    const { passage: was, gap } = this.placeOf(span.from)!;
    const isNewNote = passage.parent && !this.old[was]!.parent;
    if (span.kind === 'note' && isNewNote && begins && ends) return 'needless';
    // A split that was at a passage's edge already parts it from the words supplied there.
    const wasAtEdge = gap === 0 || gap === this.old[was]!.units.length;
    if (span.kind === 'split' && !passage.parent && (begins || ends) && !wasAtEdge)
      return 'needless';
    if (span.kind === 'join' && indexAt(this.blocks, from) === this.blockBefore(span))
      return 'needless';
    return { ...span, from, to };
  }

  /** A heading or a note is kept only over the same text, and a join only between the same. */
  private checkDivisions(): void {
    const { state } = this;
    const divisions = state.spans.all.filter((span) => isDivision(span) && !isOnSupplied(span));
    const placed = divisions.map((span) => this.fateOf(span)).filter(isPlaced);
    const blocks = divide(
      this.blocks.map(({ passages }) => passages),
      placed.sort((a, b) => a.from - b.from),
    ).map((passages) => ({ passages, first: firstAddress(passages) }));
    const passageAt = (address: Address): Passage | undefined => {
      const { passages } = blocks[indexAt(blocks, address)]!;
      return passages[placeOf(passages, address)?.passage ?? -1];
    };
    const edges = (passage: Passage): Address[] => [
      addressBefore(passage, 0),
      addressAfter(passage, passage.units.length - 1),
    ];
    for (const span of divisions) {
      const fate = this.fateOf(span);
      if (!isPlaced(fate)) continue;
      let holds = true;
      if (span.kind === 'heading') {
        const own = state.blockAt(span.from).layout.base()[0]!;
        const [now] = blocks[indexAt(blocks, fate.from)]!.passages;
        // `blocks` lack the splits on supplied words, so an edge that has such words cannot be compared.
        const { ids } = state.blockAt(span.from).passages[0]!;
        const isSuppliedAt = [ids[0]!, ids.at(-1)!].map(isSupplied);
        holds = edges(own).every(
          (edge, nth) => isSuppliedAt[nth] || this.moved(edge) === edges(now!)[nth],
        );
      } else if (span.kind === 'note') holds = passageAt(fate.to)?.kind === 'note';
      else if (span.kind === 'join')
        holds = this.blockBefore(span) === indexAt(this.blocks, fate.from) - 1;
      if (!holds) this.fates.set(keyOf(span), 'lost');
    }
  }

  /** The revised block that holds the end of the paragraph that a join ran on from. */
  private blockBefore({ from }: Span): number | undefined {
    const { base } = this.state;
    const before = base.blocks[base.indexAt(from) - 1]?.[0];
    const end = before && this.moved(addressAfter(before, before.units.length - 1));
    return end === undefined ? undefined : indexAt(this.blocks, end);
  }

  fateOf(span: Span): Fate {
    return this.fates.get(keyOf(span)) ?? this.placed(span);
  }
}
