import type { EditedBlock } from '../layout/layout';
import { LABELS, sourceMarksAt, storedAt, type Decision, type Proof } from '../marks/proof';
import { isName } from '../marks/names';
import { OwnPairs } from '../marks/pairs';
import { partsIn, type PlacedRemark } from '../spans/placing';
import { isEmendation, isRemark, type Span } from '../spans/span';
import type { SpanIndex } from '../spans/span-index';
import { runsOf, type Run } from '../structure/segments';
import { gapAt, gapsOf, placeOf, type Address, type Stretch } from '../text/address';
import { firstAddress, lastAddress, type Block } from '../text/blocks';
import type { Passage } from '../text/book';
import type { Respelling } from '../text/respelling';
import { decisionAt } from './edit';

/** The halves of a book's decisions, wherever they are kept. */
export interface StoredHalves {
  at(address: Address): Decision | undefined;
  within(stretch: Stretch<Address>): Map<Address, Decision>;
}

/** A book's spans, and the forms in which its 校勘記 are written. */
interface Remarks {
  readonly spans: SpanIndex;
  readonly forms: Respelling;
}

type Placed = Pick<Proof, 'remarks' | 'rejectedNames'>;

const UNREMARKED: Placed = { remarks: [], rejectedNames: [] };
/** Past so many changed gaps, it is quicker to read a block's decisions again. */
const MANY = 64;

/** A long paragraph may hold thousands of names, and a key changes one. */
const placings = new WeakMap<Span, { block: Block; parts: ReturnType<typeof partsIn> }>();

function partsOf(block: Block, span: PlacedRemark['stored']): ReturnType<typeof partsIn> {
  if (placings.get(span)?.block !== block)
    placings.set(span, { block, parts: partsIn(block, span) });
  return placings.get(span)!.parts;
}

type Decided = Pick<Proof, 'decisions' | 'partial'>;

/** With the decisions of some gaps read from their halves. */
function decidedBy(
  halfAt: (address: Address) => Decision | undefined,
  passage: Passage,
  gaps: Iterable<number>,
  old?: Decided,
): Decided {
  const [decisions, partial] = [new Map(old?.decisions), new Map(old?.partial)];
  for (const gap of gaps) {
    const decision = decisionAt(halfAt, passage, gap);
    const [own, other] = decision?.only ? [partial, decisions] : [decisions, partial];
    other.delete(gap);
    if (decision) own.set(gap, decision);
    else own.delete(gap);
  }
  return { decisions, partial: partial.size > 0 ? partial : undefined };
}

/** `halves` are those of the passage's whole block. It goes through them or its gaps, whichever are fewer. */
function decidedIn(halves: ReadonlyMap<Address, Decision>, passage: Passage): Decided {
  const gaps =
    halves.size < passage.units.length
      ? Array.from(halves.keys(), (address) => gapAt(passage, address))
          .filter((gap) => gap !== undefined)
          .sort((a, b) => a - b)
      : gapsOf({ from: 0, to: passage.units.length });
  return decidedBy((address) => halves.get(address), passage, gaps);
}

/** Where a decision was undone, the offer that it had answered shows again until the model is asked. */
function withDecisions(old: Proof, decided: Decided, gaps: readonly number[]): Proof {
  const proof = { ...old, ...decided };
  const { suggestion, passage } = proof;
  const undone = gaps.filter((gap) =>
    old.decisions.has(gap)
      ? !proof.decisions.has(gap)
      : storedAt(old, gap) && !storedAt(proof, gap),
  );
  if (!suggestion || undone.length === 0) return proof;
  const [chances, marks] = [suggestion.chances.slice(), new Map(suggestion.marks)];
  for (const gap of undone) {
    const { answered } = storedAt(old, gap)!;
    marks.set(gap, answered?.marks ?? suggestion.marks.get(gap) ?? sourceMarksAt(passage, gap));
    if (answered) chances.set(answered.chances, gap * LABELS);
  }
  return { ...proof, suggestion: { ...suggestion, chances, marks } };
}

/** A block with a proof for each of its passages. Its decisions are read when first asked for. */
export class MarkedBlock {
  readonly passages: Block;
  readonly first: Address;
  private paired: { redo: boolean; each: OwnPairs[] } | undefined;

  private constructor(
    readonly layout: EditedBlock,
    private loaded: readonly Proof[] | ((block: MarkedBlock) => readonly Proof[]),
    private cut?: readonly Run[],
  ) {
    this.passages = layout.passages;
    this.first = firstAddress(layout.passages);
  }

  static unread(layout: EditedBlock, halves: StoredHalves, remarks: Remarks): MarkedBlock {
    return new MarkedBlock(layout, (block) => {
      const [own, placed] = [halves.within(block.reach), block.placed(remarks)];
      return layout.passages.map((passage, index) => ({
        ...{ index, passage, suggestion: null, ...decidedIn(own, passage) },
        ...(placed[index] ?? UNREMARKED),
      }));
    });
  }

  get proofs(): readonly Proof[] {
    if (typeof this.loaded === 'function') this.loaded = this.loaded(this);
    return this.loaded;
  }

  get runs(): readonly Run[] {
    return (this.cut ??= runsOf(this.passages));
  }

  /** From its first address to its last. */
  get reach(): Stretch<Address> {
    return { from: this.first, to: lastAddress(this.passages) };
  }

  pairs(redo: boolean): readonly OwnPairs[] {
    if (this.paired?.redo !== redo)
      this.paired = { redo, each: this.proofs.map((proof) => new OwnPairs(proof, redo)) };
    return this.paired.each;
  }

  private placed({ spans, forms }: Remarks): (Placed | undefined)[] {
    const placed: { remarks: PlacedRemark[]; rejectedNames: Stretch[] }[] = [];
    const own = (index: number) => (placed[index] ??= { remarks: [], rejectedNames: [] });
    this.layout.emendations.forEach((parts, index) => {
      for (const part of parts) own(index).remarks.push(forms.note(part));
    });
    for (const span of spans.touching(this.reach)) {
      if (!isRemark(span) || isEmendation(span)) continue;
      if (span.state === 'rejected' && !isName(span)) continue;
      for (const [index, part] of partsOf(this.passages, span))
        if (span.state === 'rejected')
          own(index).rejectedNames.push({ from: part.from, to: part.to });
        else own(index).remarks.push(forms.note(part));
    }
    for (const one of placed) one?.remarks.sort((a, b) => a.from - b.from);
    return placed;
  }

  with(proofs: readonly Proof[]): MarkedBlock {
    return new MarkedBlock(this.layout, proofs, this.cut);
  }

  withRemarks(remarks: Remarks): MarkedBlock {
    const placed = this.placed(remarks);
    return this.with(
      this.proofs.map((proof, index) =>
        placed[index] || proof.remarks.length > 0 || proof.rejectedNames?.length
          ? { ...proof, ...(placed[index] ?? UNREMARKED) }
          : proof,
      ),
    );
  }

  /** Once the halves at these addresses have changed. */
  withHalves(halves: StoredHalves, addresses: readonly Address[]): MarkedBlock {
    if (addresses.length > MANY) {
      const own = halves.within(this.reach);
      return this.with(
        this.proofs.map((proof) =>
          withDecisions(proof, decidedIn(own, proof.passage), [
            ...proof.decisions.keys(),
            ...(proof.partial?.keys() ?? []),
          ]),
        ),
      );
    }
    const places = addresses.flatMap((address) => placeOf(this.passages, address) ?? []);
    return this.with(
      this.proofs.map((proof) => {
        const gaps = places.filter(({ passage }) => passage === proof.index).map(({ gap }) => gap);
        if (gaps.length === 0) return proof;
        const decided = decidedBy((address) => halves.at(address), proof.passage, gaps, proof);
        return withDecisions(proof, decided, gaps);
      }),
    );
  }
}
