import { isDeepStrictEqual } from 'node:util';
import { BookState, type Step } from '../../core/edits/book-state';
import { isEmpty, NOWHERE, type Edit, type Patch } from '../../core/edits/edit';
import { finalsChangedBy } from '../../core/edits/staging';
import type { Volume } from '../../core/edits/volumes';
import type { Context } from '../../core/marks/excerpt';
import { countsOf, type DecidedCounts } from '../../core/marks/tally';
import type { Exchange, Turns } from '../../core/merging/exchange';
import { signed, unsigned, type Author } from '../../core/spans/authorship';
import type { Span } from '../../core/spans/span';
import type { Address } from '../../core/text/address';
import type { Block } from '../../core/text/blocks';
import type { BookSettings } from '../../rpc/schemas';
import { AuthorStore } from '../library/authors';
import { BookStore, type BookRecord, type FileRecord, type NewBook } from '../library/books';
import type { Database } from '../library/database';
import { Journal, type Press, type SignedEdit } from '../library/journal';
import { ScannedPageStore } from '../library/scanned-pages';
import { TextStore } from '../library/texts';
import { upgrade } from '../library/upgrade';
import { WitnessStore, type WitnessFiles } from '../library/witnesses';
import { FinalVolumes } from './final';

/** All that a book is made from. */
export interface Contents extends NewBook {
  /** Absent for a book file of format 1 or 2, whose edits go by offsets in its files. */
  readonly text: readonly Block[] | undefined;
  /** What was read on each page of its scan, packed, and tied to the units of `text`. */
  readonly scanned?: readonly Uint8Array[];
  readonly witnesses?: WitnessFiles;
  readonly authors?: readonly Author[];
  readonly done?: Iterable<SignedEdit>;
  /** The edits that can be redone, oldest first. */
  readonly undone?: Iterable<SignedEdit>;
  readonly turns?: Turns;
}

/** A patch with what else is saved in its transaction. */
export interface Saved extends Patch, Pick<Press, 'alongside'> {
  readonly exchange?: Exchange;
}

/** To keep our side of a conflict changes nothing, and is a decision all the same. */
const matters = (edit: Edit & Pick<Saved, 'exchange'>): boolean =>
  !isEmpty(edit) || edit.exchange !== undefined;

const CONTEXT_UNITS = 12;

const countsIn = (blocks: Step['changed']['after']): DecidedCounts =>
  countsOf(blocks.flatMap(({ proofs }) => proofs));

function contextAt(state: BookState, address: Address): Context | undefined {
  const { proof, gap = 0 } = state.locate(address) ?? {};
  return (
    proof && {
      before: proof.passage.units.slice(Math.max(gap - CONTEXT_UNITS, 0), gap).join(''),
      after: proof.passage.units.slice(gap, gap + CONTEXT_UNITS).join(''),
    }
  );
}

/** A book of the library. Nothing that the scholar decides changes here until it is on disk. */
export class Document {
  record: BookRecord;
  state: BookState;
  readonly files: readonly FileRecord[];
  readonly journal: Journal;
  /** How many pieces of work now have leave to change a 卷 at 定稿. */
  private permits = 0;

  /** With `text`, the stored base text need not be loaded. */
  constructor(
    readonly db: Database,
    readonly id: number,
    text?: readonly Block[],
  ) {
    const store = new BookStore(db);
    upgrade(db, id);
    this.record = store.record(id);
    this.files = store.files(id);
    this.journal = new Journal(db, id, this.record.revision);
    const { state: stored } = this.journal;
    const work = { halves: stored, spans: stored.spans(), editorial: stored.editorial() };
    this.state = this.configured(BookState.open(text ?? new TextStore(db, id).blocks(), work));
  }

  /** Makes a book, whole or not at all. */
  static create(
    db: Database,
    { text, scanned, witnesses, authors = [], done = [], undone = [], turns, ...book }: Contents,
  ): Document {
    return db.transaction(() => {
      const id = new BookStore(db).add(book);
      if (text) new TextStore(db, id).add(text);
      if (scanned) new ScannedPageStore(db, id).add(scanned);
      if (witnesses) new WitnessStore(db, id).add(witnesses);
      new AuthorStore(db).learn(authors);
      const journal = new Journal(db, id, 0);
      for (const edit of done) if (matters(edit)) journal.record(edit);
      for (const edit of undone) if (matters(edit)) journal.recordAside(edit, 'undone');
      if (turns) journal.exchanges.setTurns(turns);
      const document = new Document(db, id, text);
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

  /** New words are this library's. Those that the book has already stay their author's. */
  private signed(span: Span): Span {
    const there = this.state.spans.find(span);
    const isRepeated = there && isDeepStrictEqual(unsigned(there), span);
    return isRepeated ? there : signed(span, this.journal.author);
  }

  /** Saves a patch as one step of undo. Undefined if the book already says all of it. */
  apply({ exchange, alongside, ...patch }: Saved, press?: Press): Step | undefined {
    const edit = this.state.editOf({ ...patch, add: patch.add?.map((span) => this.signed(span)) });
    if (!matters({ ...edit, exchange })) return undefined;
    return this.save(edit, (gained, state) => {
      const gaps = edit.gaps.map((change) =>
        change.after?.review === 'confirmed'
          ? { ...change, context: contextAt(state, change.address) }
          : change,
      );
      this.journal.record(this.journal.signed({ ...edit, gaps, exchange }), gained, {
        ...press,
        alongside,
      });
    });
  }

  travel(way: 'undo' | 'redo'): { step: Step; address: Address } | undefined {
    const next = this.journal.next(way);
    if (!next) return undefined;
    const step = this.save(next.edit, next.take);
    return { step, address: next.address === NOWHERE ? NOWHERE : step.state.nearest(next.address) };
  }

  /** Does some work that the scholar has agreed to, although it changes a 卷 at 定稿. */
  async despiteFinal<T>(work: () => T | Promise<T>): Promise<T> {
    this.permits++;
    try {
      return await work();
    } finally {
      this.permits--;
    }
  }

  /** Refuses a change to these 卷 at 定稿, unless there are none or it was agreed to. */
  guard(finals: readonly Volume[]): void {
    if (finals.length > 0 && this.permits === 0)
      throw new FinalVolumes(this.id, this.record.title, finals);
  }

  /** Every edit, undo and redo goes through here. */
  private save(edit: Edit, write: (gained: DecidedCounts, state: BookState) => void): Step {
    const step = this.state.after(edit, { stored: true });
    this.guard(finalsChangedBy(step));
    const [before, after] = [countsIn(step.changed.before), countsIn(step.changed.after)];
    const characters = after.characters - before.characters;
    write({ characters, decided: after.decided - before.decided }, step.state);
    this.state = step.state;
    return step;
  }
}
