import type { Editorial } from '../editions/editorial';
import { layOut, shapesText, type EditedBlock } from '../layout/layout';
import type { Decision, Proof } from '../marks/proof';
import { inherited } from '../marks/suggestion';
import { BookPairs } from '../marks/pairs';
import { keyOf, type Span } from '../spans/span';
import { SpanIndex } from '../spans/span-index';
import {
  END,
  firstWhere,
  indexAt,
  nearestIn,
  placeOf,
  type Address,
  type Stretch,
} from '../text/address';
import { passagesOf, type Block } from '../text/blocks';
import { Fold } from '../text/folding';
import { Respelling } from '../text/respelling';
import { BaseText } from './base-text';
import { spanOf, type Change, type Edit, type Patch } from './edit';
import { MarkedBlock, type StoredHalves } from './marked-block';
import { Volumes } from './volumes';

/** A gap, with the passage and the block that it is in. */
export interface Located {
  readonly block: number;
  readonly proof: Proof;
  readonly gap: number;
}

export interface Replacement {
  readonly before: readonly MarkedBlock[];
  readonly after: readonly MarkedBlock[];
}

/** A state, with what the edit that led to it changed. Whatever is derived from a book follows these. */
export interface Step {
  readonly edit: Edit;
  readonly earlier: BookState;
  readonly state: BookState;
  /** The blocks that were replaced, and those that took their place. */
  readonly changed: Replacement;
  /** Those of them whose text was divided, emended or regularised anew, in reading order. */
  readonly relaid: Replacement | undefined;
  /** The text whose marks, spans, wording or grouping changed. */
  readonly reaches: readonly Stretch<Address>[];
}

/** All that the scholar has decided in a book. */
export interface Work {
  readonly halves: StoredHalves;
  readonly spans: Iterable<Span>;
  readonly editorial: Editorial;
}

interface Parts {
  readonly base: BaseText;
  readonly halves: StoredHalves;
  readonly spans: SpanIndex;
  readonly editorial: Editorial;
  readonly forms: Respelling;
  readonly fold: Fold;
  readonly blocks: readonly MarkedBlock[];
  readonly volumes: Volumes;
  /** Whether the model replaces the source's marks. */
  readonly redo: boolean;
  readonly naming: boolean;
}

const differs = <T>({ before, after }: Change<T>): boolean =>
  !before !== !after || JSON.stringify(before) !== JSON.stringify(after);

const isSame = <T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean => {
  if (a === b) return true;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
};

/** Whether two blocks have the same gaps, however their units are spelt. */
const hasSameGaps = (a: Block, b: Block): boolean =>
  a.length === b.length &&
  a.every(({ kind, ids }, at) => kind === b[at]!.kind && isSame(ids, b[at]!.ids));

const emendationsOf = ({ emendations }: EditedBlock): string => JSON.stringify(emendations.flat());

const isSameLayout = (a: EditedBlock, b: EditedBlock): boolean =>
  hasSameGaps(a.passages, b.passages) &&
  a.passages.every(({ units }, at) => isSame(units, b.passages[at]!.units)) &&
  a.passages.every(({ layer }, at) => layer === b.passages[at]!.layer) &&
  emendationsOf(a) === emendationsOf(b);

/** The blocks that take the place of `old` ones. They show its suggestions until the model is asked. */
function successorsOf(old: readonly MarkedBlock[], layouts: readonly EditedBlock[], parts: Parts) {
  const byFirst = new Map(old.map((block) => [block.first, block]));
  const twins = layouts.map((layout) => {
    const block = MarkedBlock.unread(layout, parts.halves, parts);
    const twin = byFirst.get(block.first);
    if (!twin || !hasSameGaps(twin.passages, block.passages)) return { block };
    byFirst.delete(block.first);
    return { block, twin };
  });
  const inherit = inherited([...byFirst.values()].flatMap(({ proofs }) => proofs));
  return twins.map(({ block, twin }) => {
    if (!twin) return block.with(block.proofs.map(inherit));
    if (isSameLayout(twin.layout, block.layout)) return twin;
    return block.with(
      block.proofs.map((proof, at) => ({ ...proof, suggestion: twin.proofs[at]!.suggestion })),
    );
  });
}

/** The `blocks` that `others` lack. Both are in reading order, and a key takes one pass over them. */
function missingFrom(others: readonly MarkedBlock[], blocks: readonly MarkedBlock[]) {
  let at = 0;
  return blocks.filter((block) => {
    while (at < others.length && others[at]!.first < block.first) at++;
    return others[at] !== block;
  });
}

function overlaid(halves: StoredHalves, changes: Edit['gaps']): StoredHalves {
  const changed = new Map(changes.map(({ address, after }) => [address, after]));
  const sorted = [...changed.keys()].sort((a, b) => a - b).map((first) => ({ first }));
  return {
    at: (address) =>
      changed.has(address) ? (changed.get(address) ?? undefined) : halves.at(address),
    within(stretch) {
      const found = halves.within(stretch);
      for (let at = indexAt(sorted, stretch.from); (sorted[at]?.first ?? END) <= stretch.to; at++) {
        const address = sorted[at]!.first;
        if (changed.get(address)) found.set(address, changed.get(address)!);
        else found.delete(address);
      }
      return found;
    },
  };
}

/**
 * A book as the scholar has it: the edited text, with its decisions, spans and suggestions.
 * A state never changes, and the next one shares every block that the edit left alone.
 */
export class BookState {
  private paired: BookPairs | undefined;

  private constructor(private readonly parts: Parts) {}

  static open(blocks: readonly Block[], { halves, editorial, spans: all }: Work): BookState {
    const [spans, forms] = [new SpanIndex(all), new Respelling(editorial.regularised)];
    const marked = layOut(blocks, spans.all, forms).map((layout) =>
      MarkedBlock.unread(layout, halves, { spans, forms }),
    );
    return new BookState({
      ...{ base: new BaseText(blocks), halves, spans, editorial, forms },
      ...{ fold: new Fold(editorial.pairs), redo: false, naming: false },
      ...{ blocks: marked, volumes: Volumes.of(marked, spans) },
    });
  }

  get volumes(): Volumes {
    return this.parts.volumes;
  }

  get blocks(): readonly MarkedBlock[] {
    return this.parts.blocks;
  }

  get spans(): SpanIndex {
    return this.parts.spans;
  }

  /** Whether the house style has names suggested. */
  get naming(): boolean {
    return this.parts.naming;
  }

  /** Whether the model replaces the source's marks. */
  get redo(): boolean {
    return this.parts.redo;
  }

  get base(): BaseText {
    return this.parts.base;
  }

  /** Those of removed units too, which no proof shows. */
  get halves(): StoredHalves {
    return this.parts.halves;
  }

  get editorial(): Editorial {
    return this.parts.editorial;
  }

  get forms(): Respelling {
    return this.parts.forms;
  }

  /** The same object for as long as the scholar's pairs are the same. */
  get fold(): Fold {
    return this.parts.fold;
  }

  /** It reads every block, the first time that any state is asked. */
  get pairs(): BookPairs {
    return (this.paired ??= new BookPairs(
      this.blocks.map((block) => block.pairs(this.parts.redo)),
    ));
  }

  locate(address: Address): Located | undefined {
    const block = indexAt(this.blocks, address);
    const place = placeOf(this.blocks[block]!.passages, address);
    return place && { block, proof: this.blocks[block]!.proofs[place.passage]!, gap: place.gap };
  }

  blockAt(address: Address): MarkedBlock {
    return this.blocks[indexAt(this.blocks, address)]!;
  }

  /** The gap at an address or, where its unit was supplied and is gone, the nearest one. */
  nearest(address: Address): Address {
    if (this.locate(address)) return address;
    return nearestIn(this.blockAt(address).passages, address);
  }

  /** The indexes of the blocks that hold any address of a stretch. */
  blocksOver({ from, to }: Stretch<Address>): number[] {
    const first = indexAt(this.blocks, from);
    return Array.from({ length: indexAt(this.blocks, to) + 1 - first }, (_, nth) => first + nth);
  }

  /** Every passage, numbered through the book. */
  whole(): Proof[] {
    const passages = passagesOf(this.blocks.map((block) => block.passages));
    return this.blocks
      .flatMap(({ proofs }) => proofs)
      .map((proof, index) => ({ ...proof, index, passage: passages[index]! }));
  }

  redoing(redo: boolean): BookState {
    return new BookState({ ...this.parts, redo });
  }

  withNames(naming: boolean): BookState {
    return new BookState({ ...this.parts, naming });
  }

  /** With other suggestions in some blocks. */
  withBlocks(changed: Iterable<readonly [number, MarkedBlock]>): BookState {
    const blocks = [...this.blocks];
    for (const [at, block] of changed) blocks[at] = block;
    return new BookState({ ...this.parts, blocks });
  }

  /** Leaves out whatever the book already says. Of two wishes for one address, the last stands. */
  editOf({ action, gaps = [], add = [], remove = [], editorial }: Patch): Edit {
    const settled = editorial && { before: this.editorial, after: editorial };
    const wanted = new Map<string, [Span, Span | null]>([
      ...remove.map((old): [string, [Span, null]] => [keyOf(old), [old, null]]),
      ...add.map((made): [string, [Span, Span]] => [keyOf(made), [made, made]]),
    ]);
    return {
      action,
      gaps: Array.from(new Map<Address, Decision | null>(gaps), ([address, after]) => ({
        ...{ address, before: this.parts.halves.at(address) ?? null, after },
      })).filter(differs),
      spans: Array.from(wanted.values(), ([span, after]) => ({
        ...{ before: this.spans.find(span) ?? null, after },
      })).filter(differs),
      editorial: settled && differs(settled) ? settled : undefined,
    };
  }

  /** The state that a patch would lead to. */
  trying(patch: Patch): BookState {
    return this.after(this.editOf(patch)).state;
  }

  /**
   * Only the edit's neighbourhood is laid out again. With `stored`, the caller is about to write the
   * edit to the store of halves; without it, the state is a trial and keeps them itself.
   */
  after(edit: Edit, { stored = false } = {}): Step {
    const editorial = edit.editorial?.after ?? this.editorial;
    const keeps = (field: keyof Editorial): boolean =>
      !edit.editorial || !differs({ before: this.editorial[field]!, after: editorial[field]! });
    const parts: Parts = {
      ...this.parts,
      editorial,
      halves: overlaid(this.halves, edit.gaps),
      spans: this.spans.changed(edit.spans),
      forms: keeps('regularised') ? this.forms : new Respelling(editorial.regularised),
      fold: keeps('pairs') ? this.fold : new Fold(editorial.pairs),
    };
    const spans = edit.spans.map(spanOf);
    const remarks = spans.filter((span) => !shapesText(span));
    const respelt = parts.forms !== this.forms;
    const noted = respelt ? parts.spans.all.filter((span) => 'collation' in span) : [];
    const marked = this.marked(edit, [...remarks, ...noted], parts);
    const shaped = respelt ? [{ from: 0 as Address, to: END }] : spans.filter(shapesText);
    const { blocks, relaid } = this.relaid(marked, shaped, parts);

    const changed = {
      before: missingFrom(blocks, this.blocks),
      after: missingFrom(this.blocks, blocks),
    };
    const reaches = [
      ...edit.gaps.map(({ address }) => ({ from: address, to: address })),
      ...remarks,
      ...noted,
      ...(relaid?.after.map(({ reach }) => reach) ?? []),
    ];
    const volumes = relaid
      ? Volumes.of(blocks, parts.spans)
      : spans.some(({ kind }) => kind === 'stage')
        ? this.volumes.withSpans(parts.spans)
        : this.volumes;
    const halves = stored ? this.halves : parts.halves;
    const state = new BookState({ ...parts, blocks, volumes, halves });
    return { edit, earlier: this, state, changed, relaid, reaches };
  }

  /** The blocks with an edit's decisions, and with some remarks placed anew. */
  private marked({ gaps }: Edit, remarks: readonly Span[], parts: Parts): MarkedBlock[] {
    const blocks = [...this.blocks];
    const byBlock = new Map<number, Address[]>();
    for (const { address } of gaps) {
      const at = indexAt(blocks, address);
      if (!byBlock.get(at)?.push(address)) byBlock.set(at, [address]);
    }
    for (const [at, addresses] of byBlock)
      blocks[at] = blocks[at]!.withHalves(parts.halves, addresses);
    for (const at of new Set(remarks.flatMap((span) => this.blocksOver(span))))
      blocks[at] = blocks[at]!.withRemarks(parts);
    return blocks;
  }

  /** The same blocks, with those around some stretches laid out anew. */
  private relaid(marked: MarkedBlock[], shaped: readonly Stretch<Address>[], parts: Parts) {
    const groups = this.base.groupsAround(shaped, [this.spans, parts.spans]);
    if (groups.length === 0) return { blocks: marked, relaid: undefined };
    const blocks: (readonly MarkedBlock[])[] = [];
    const [before, after]: [MarkedBlock[], MarkedBlock[]] = [[], []];
    let next = 0;
    for (const { reach, base } of groups) {
      const from = firstWhere(marked.length, (at) => marked[at]!.first >= reach.from);
      const old = marked.slice(from, indexAt(marked, reach.to) + 1);
      const made = successorsOf(old, layOut(base, parts.spans.touching(reach), parts.forms), parts);
      for (const block of missingFrom(made, old)) before.push(block);
      for (const block of missingFrom(old, made)) after.push(block);
      blocks.push(marked.slice(next, from), made);
      next = from + old.length;
    }
    const relaid = before.length + after.length > 0 ? { before, after } : undefined;
    return { blocks: [...blocks, marked.slice(next)].flat(), relaid };
  }
}
