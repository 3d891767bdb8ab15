import type { Editorial } from '../../core/editions/editorial';
import { BookState, type Step } from '../../core/edits/book-state';
import { isEmpty, spanOf, type Edit, type Patch } from '../../core/edits/edit';
import { located } from '../../core/edits/selection';
import type { Context } from '../../core/marks/excerpt';
import { countsOf, type Counts } from '../../core/marks/tally';
import { isRemark } from '../../core/spans/span';
import type { Address, Stretch } from '../../core/text/address';
import type { Book } from '../../core/text/book';
import { readBook, type SourceFile } from '../../formats/source';
import type { BookSettings } from '../../rpc/schemas';
import { BookStore, type BookRecord } from '../library/books';
import type { Database } from '../library/database';
import { Journal, type DatedEdit, type Press } from '../library/journal';
import { WitnessStore, type WitnessFiles } from '../library/witnesses';

/** A book's files, and their text as the readers divide it. */
export interface Source {
  readonly files: readonly SourceFile[];
  readonly book: Book;
  /** For a book that is being made from another. */
  readonly witnesses?: WitnessFiles;
}

/** An edit that is on disk. */
export interface Saved extends Step {
  readonly edit: Edit;
  /** The text whose marks, spans or grouping it changed. */
  readonly reaches: readonly Stretch<Address>[];
}

const CONTEXT_UNITS = 12;

const countsIn = (blocks: Step['changed']['after']): Counts =>
  countsOf(blocks.flatMap(({ proofs }) => proofs));

/** A book of the library. Nothing that the scholar decides changes here until it is on disk. */
export class Document {
  record: BookRecord;
  state: BookState;
  editorial: Editorial;
  readonly files: readonly SourceFile[];
  readonly journal: Journal;

  /** With `source`, the files need not be read again. */
  constructor(
    readonly db: Database,
    readonly id: number,
    source?: Source,
  ) {
    const store = new BookStore(db);
    this.record = store.record(id);
    this.files = source?.files ?? store.files(id);
    this.journal = new Journal(db, id, this.record.revision);
    const { state: stored } = this.journal;
    this.editorial = stored.editorial();
    const { passages } = source?.book ?? readBook(this.files);
    this.state = this.configured(BookState.open(passages, stored, stored.spans()));
  }

  /** Makes a book, whole or not at all. `undone` are the edits that can be redone, oldest first. */
  static create(
    db: Database,
    { title, settings, imported }: { title: string; settings: BookSettings; imported?: boolean },
    source: Source,
    done: Iterable<DatedEdit> = [],
    undone: Iterable<DatedEdit> = [],
  ): Document {
    return db.transaction(() => {
      const id = new BookStore(db).add(title, source.files, settings, imported);
      if (source.witnesses) new WitnessStore(db, id).add(source.witnesses);
      const journal = new Journal(db, id, 0);
      for (const edit of done) if (!isEmpty(edit)) journal.record(edit);
      for (const edit of undone) if (!isEmpty(edit)) journal.recordUndone(edit);
      const document = new Document(db, id, source);
      document.recount();
      return document;
    })();
  }

  private configured(state: BookState): BookState {
    const { existing, names } = this.record.settings;
    return state.redoing(existing === 'redo').withNames(names);
  }

  /** Brings the library's figures for the book into line with it. It reads every block. */
  recount(): void {
    new BookStore(this.db).recount(this.id, this.journal.revision, countsIn(this.state.blocks));
  }

  configure(settings: BookSettings): void {
    new BookStore(this.db).configure(this.id, settings);
    this.record = { ...this.record, settings };
    this.state = this.configured(this.state);
  }

  private contextAt(address: Address): Context {
    const { proof, gap } = located(this.state, address);
    const { units } = proof.passage;
    return {
      before: units.slice(Math.max(gap - CONTEXT_UNITS, 0), gap).join(''),
      after: units.slice(gap, gap + CONTEXT_UNITS).join(''),
    };
  }

  /** Saves a patch as one step of undo. Undefined if the book already says all of it. */
  apply(patch: Patch, press?: Press): Saved | undefined {
    const [before, after = before] = [this.editorial, patch.editorial];
    const editorial =
      after !== before && JSON.stringify(after) !== JSON.stringify(before)
        ? { before, after }
        : undefined;
    const edit = { ...this.state.editOf(patch), editorial };
    if (isEmpty(edit)) return undefined;
    const gaps = edit.gaps.map((change) =>
      change.after?.review === 'confirmed'
        ? { ...change, context: this.contextAt(change.address) }
        : change,
    );
    const dated = { ...edit, gaps, madeAt: new Date().toISOString() };
    return this.save(edit, (gained) => this.journal.record(dated, gained, press));
  }

  travel(way: 'undo' | 'redo'): { saved: Saved; address: Address } | undefined {
    const next = this.journal.next(way);
    return next && { saved: this.save(next.edit, next.take), address: next.address };
  }

  private save(edit: Edit, write: (gained: Counts) => void): Saved {
    const step = this.state.after(edit, true);
    const [before, after] = [countsIn(step.changed.before), countsIn(step.changed.after)];
    write({
      characters: after.characters - before.characters,
      decided: after.decided - before.decided,
    });
    this.state = step.state;
    this.editorial = edit.editorial?.after ?? this.editorial;
    const reaches = [
      ...edit.gaps.map(({ address }) => ({ from: address, to: address })),
      ...edit.spans.map(spanOf).filter(isRemark),
      ...(step.regrouped?.after.map(({ reach }) => reach) ?? []),
    ];
    return { ...step, edit, reaches };
  }
}
