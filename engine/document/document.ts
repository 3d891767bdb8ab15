import { addressOf, firstWhere, placeOf, type Address } from '../../core/text/address';
import { isRemark, placeRemark, type Annotation, type PlacedRemark } from '../../core/spans/span';
import type { Book, Passage, Place } from '../../core/text/book';
import {
  decisionsIn,
  editOf,
  enter,
  type Edit,
  type Ledger,
  type Patch,
} from '../../core/edits/edit';
import { Refusal } from '../../core/messages/refusal';
import type { Context } from '../../core/marks/excerpt';
import { LABELS, sourceMarksAt, type Proof, type Suggestion } from '../../core/marks/proof';
import {
  cutIntoSheets,
  leavesOf,
  rejoin,
  type Cut,
  type Leaf,
} from '../../core/structure/segments';
import { readBook, type SourceFile } from '../../formats/source';
import type { Database } from '../library/database';
import { Journal } from '../library/journal';
import { BookStore, type BookRecord } from '../library/books';

/** The sheets that an edit changed, or `layout` if it divided the book anew. */
export type Touched = readonly number[] | 'layout';

const CONTEXT_UNITS = 12;
/** An edit larger than this is taken to touch every sheet. */
const MANY_GAPS = 20_000;
const NO_REMARKS: readonly PlacedRemark[] = [];

function remarksByPassage(
  passages: readonly Passage[],
  ledger: Ledger,
): Map<number, PlacedRemark[]> {
  const remarks = new Map<number, PlacedRemark[]>();
  for (const annotation of ledger.annotations.values()) {
    const placed = isRemark(annotation) && placeRemark(passages, annotation);
    if (placed)
      remarks.set(placed.passage, [...(remarks.get(placed.passage) ?? []), placed.remark]);
  }
  return remarks;
}

/** Where a decision was undone, the offer that it had answered shows again until the model is asked. */
function withOffersBack(
  { suggestion, decisions, passage }: Proof,
  standing: Proof['decisions'],
): Suggestion | null {
  const undone = [...decisions].filter(([gap]) => !standing.has(gap));
  if (!suggestion || undone.length === 0) return suggestion;
  const [chances, marks] = [suggestion.chances.slice(), new Map(suggestion.marks)];
  for (const [gap, { answered }] of undone) {
    marks.set(gap, answered?.marks ?? suggestion.marks.get(gap) ?? sourceMarksAt(passage, gap));
    if (answered) chances.set(answered.chances, gap * LABELS);
  }
  return { ...suggestion, chances, marks };
}

/** A book of the library, open. Nothing here changes until the library has it on disk. */
export class Document {
  record: BookRecord;
  readonly files: readonly SourceFile[];
  readonly journal: Journal;
  readonly ledger: Ledger;
  book!: Book;
  leaves!: readonly Leaf[];
  /** One for each sheet. */
  proofs!: Proof[];
  sheets!: readonly Passage[];
  cuts!: readonly Cut[];

  /** `read` is the book as its files were just read, which saves reading them again. */
  constructor(
    readonly db: Database,
    readonly id: number,
    read?: { files: readonly SourceFile[]; book: Book },
  ) {
    const store = new BookStore(db);
    this.files = read?.files ?? store.files(id);
    [this.record, this.journal, this.ledger] = db.transaction(() => {
      const record = store.record(id);
      const journal = new Journal(db, id, record.revision);
      return [record, journal, journal.ledger()] as const;
    })();
    this.layOut(read?.book);
  }

  private layOut(read?: Book): void {
    const divisions = [...this.ledger.annotations.values()].filter(
      (annotation) => !isRemark(annotation),
    );
    this.book = read && divisions.length === 0 ? read : readBook(this.files, divisions);
    ({ sheets: this.sheets, cuts: this.cuts } = cutIntoSheets(this.book.passages));
    this.leaves = leavesOf(this.sheets);
    const remarks = remarksByPassage(this.sheets, this.ledger);
    this.proofs = this.sheets.map((passage, index) => ({
      index,
      passage,
      suggestion: null,
      decisions: decisionsIn(this.ledger, passage),
      remarks: remarks.get(index) ?? NO_REMARKS,
    }));
  }

  leafOf(sheet: number): number {
    return firstWhere(this.leaves.length, (leaf) => this.leaves[leaf]!.end > sheet);
  }

  proofsOn(leaf: number): Proof[] {
    const { first, end } = this.leaves[leaf] ?? { first: 0, end: 0 };
    return this.proofs.slice(first, end);
  }

  /** The sheet and gap at an address. */
  placeOf(address: Address): Place | null {
    return placeOf(this.sheets, address);
  }

  /** The sheet and gap of a gap of one of the book's own passages. */
  onSheet({ passage, gap }: Place): Place {
    return this.placeOf(addressOf(this.book.passages[passage]!, gap))!;
  }

  /** A proof for each of the book's own passages, long ones whole again. */
  whole(): Proof[] {
    const parts = this.book.passages.map((): Proof[] => []);
    this.proofs.forEach((proof, sheet) => parts[this.cuts[sheet]!.passage]!.push(proof));
    const remarks = remarksByPassage(this.book.passages, this.ledger);
    return this.book.passages.map((passage, index) => ({
      index,
      passage,
      ...rejoin(parts[index]!),
      remarks: remarks.get(index) ?? NO_REMARKS,
    }));
  }

  private contextAt(address: Address): Context {
    const place = this.placeOf(address);
    if (!place)
      throw new Refusal(`${this.record.title}: the book has no gap at address ${address}`);
    const { units } = this.sheets[place.passage]!;
    return {
      before: units.slice(Math.max(place.gap - CONTEXT_UNITS, 0), place.gap).join(''),
      after: units.slice(place.gap, place.gap + CONTEXT_UNITS).join(''),
    };
  }

  /** Saves a patch as one step of undo. Undefined if the book already says all of it. */
  rule(patch: Patch): Touched | undefined {
    const edit = editOf(this.ledger, patch);
    if (edit.gaps.length + edit.annotations.length === 0) return undefined;
    const gaps = edit.gaps.map((change) =>
      change.after?.review === 'confirmed'
        ? { ...change, context: this.contextAt(change.address) }
        : change,
    );
    this.journal.record({ ...edit, gaps, madeAt: new Date().toISOString() });
    return this.follow(edit);
  }

  travel(way: 'undo' | 'redo'): { touched: Touched; address: Address } | undefined {
    const step = this.journal.travel(way);
    return step && { touched: this.follow(step.edit), address: step.address };
  }

  private follow(edit: Edit): Touched {
    enter(this.ledger, edit);
    const annotations = edit.annotations.map(({ before, after }): Annotation => (after ?? before)!);
    if (!annotations.every(isRemark)) {
      this.layOut();
      return 'layout';
    }
    const addresses = [
      ...edit.gaps.map(({ address }) => address),
      ...annotations.flatMap(({ from, to }) => [from, to]),
    ];
    const touched =
      addresses.length > MANY_GAPS
        ? [...this.sheets.keys()]
        : [...new Set(addresses.flatMap((address) => this.placeOf(address)?.passage ?? []))];
    const remarks = annotations.length > 0 ? remarksByPassage(this.sheets, this.ledger) : undefined;
    for (const sheet of touched) {
      const proof = this.proofs[sheet]!;
      const decisions = decisionsIn(this.ledger, proof.passage);
      this.proofs[sheet] = {
        ...proof,
        decisions,
        suggestion: withOffersBack(proof, decisions),
        remarks: remarks ? (remarks.get(sheet) ?? NO_REMARKS) : proof.remarks,
      };
    }
    return touched;
  }
}
