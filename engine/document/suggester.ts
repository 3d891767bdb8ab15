import { addressOf } from '../../core/text/address';
import { phraseOf } from '../../core/search/concordance';
import { givensOf } from '../../core/marks/givens';
import { closeByStyle } from '../../core/marks/house-style';
import { confirmedLesson } from '../../core/learning/lessons';
import { BookCounts, type Lesson } from '../../core/model/book-counts';
import type { Suggestion } from '../../core/marks/proof';
import type { BookSettings } from '../../rpc/schemas';
import { sha256 } from '../files';
import { StoredSuggestions, type Made } from '../library/suggestions';
import type { Punctuator, Request } from '../models/punctuator';
import type { Document } from './document';

/** How much of its paragraph a sheet is read with, on each side. */
const OVERLAP = 24;

/** Makes one model's suggestions for one layout of an open book, under its present settings. */
export class Suggester {
  private readonly stored: StoredSuggestions;
  private readonly made = new Map<number, Omit<Made, 'suggestion'>>();
  private readonly lessons = new Map<number, Lesson>();
  private readonly counts = new BookCounts();
  private readonly terms = new Map<number, Int32Array[]>();
  private readonly settings: BookSettings;
  private readonly sheets: Document['sheets'];
  private taught = 0;

  constructor(
    private readonly document: Document,
    readonly punctuator: Punctuator,
  ) {
    [this.settings, this.sheets] = [document.record.settings, document.sheets];
    this.stored = new StoredSuggestions(document.db, document.id);
    for (const typed of this.settings.terms) {
      const term = Int32Array.from(phraseOf(typed)?.units ?? [], punctuator.vocabulary.fold);
      if (term.length > 1) this.terms.set(term[0]!, [...(this.terms.get(term[0]!) ?? []), term]);
    }
    this.learnFrom(document.sheets.keys());
  }

  /** Brings the book counts up to date with these sheets' confirmed gaps. */
  learnFrom(sheets: Iterable<number>): void {
    if (!this.settings.follows || !this.punctuator.network.can('bookCounts')) return;
    for (const sheet of sheets) {
      const [old, lesson] = [
        this.lessons.get(sheet),
        confirmedLesson(this.punctuator.vocabulary, this.document.proofs[sheet]!),
      ];
      if (old) this.counts.add(old, -1);
      if (lesson) this.counts.add(lesson);
      if (lesson) this.lessons.set(sheet, lesson);
      else this.lessons.delete(sheet);
      if (old ?? lesson) this.taught = this.document.journal.revision;
    }
  }

  /** The confirmed gaps that suggestions follow, by sheet. */
  get followed(): ReadonlyMap<number, Lesson> {
    return this.lessons;
  }

  private requestFor(sheet: number): Request {
    const { passage, decisions } = this.document.proofs[sheet]!;
    const { from, passage: whole } = this.document.cuts[sheet]!;
    const { units } = this.document.book.passages[whole]!;
    const givens = givensOf(passage, decisions, this.settings.existing);
    closeByStyle(
      givens,
      passage,
      this.settings,
      Int32Array.from(this.terms.size > 0 ? passage.units : [], this.punctuator.vocabulary.fold),
      this.terms,
    );
    const end = from + passage.units.length;
    return {
      passage,
      givens,
      before: units.slice(Math.max(from - OVERLAP, 0), from),
      after: units.slice(end, end + OVERLAP),
    };
  }

  private basisOf({ passage, givens }: Request): string {
    const given = givens
      .map(
        ({ stop, pairs, marks, decided }) =>
          stop[0]! + pairs[0]! + Number(decided) + marks.map(({ mark }) => mark).join(''),
      )
      .join('');
    return sha256(
      this.punctuator.fingerprint,
      this.settings.stops.join(''),
      String(this.settings.follows),
      passage.kind,
      passage.units.join(''),
      given,
    );
  }

  /** What the model would say of a sheet with no book counts. */
  async unfollowed(sheet: number): Promise<Suggestion> {
    return (
      await this.punctuator.suggest([this.requestFor(sheet)], { stops: this.settings.stops })
    )[0]!;
  }

  /**
   * Gives a leaf's sheets suggestions that agree with their decisions, and returns the sheets that
   * changed. With `current`, they also take in everything confirmed elsewhere since they were made.
   */
  async refresh(
    leaf: number,
    current: boolean,
    cancelled: () => boolean = () => false,
  ): Promise<number[]> {
    const { document } = this;
    const { revision } = document.journal;
    const stands = (made: Omit<Made, 'suggestion'> | undefined, basis: string): boolean =>
      made?.basis === basis && (!current || made.revision >= this.taught);
    const found: [number, Made][] = [];
    const wanted = document.proofsOn(leaf).flatMap(({ index, passage }) => {
      const request = this.requestFor(index);
      const basis = this.basisOf(request);
      if (stands(this.made.get(index), basis)) return [];
      const kept = this.stored.find(addressOf(passage, 0), basis);
      if (!stands(kept, basis)) return { index, request, basis };
      found.push([index, kept!]);
      return [];
    });

    const suggestions = await this.punctuator.suggest(
      wanted.map(({ request }) => request),
      { stops: this.settings.stops, counts: this.lessons.size > 0 ? this.counts : undefined },
    );
    if (document.sheets !== this.sheets || cancelled()) return [];
    const fresh = wanted.map(({ index, basis }, at): [number, Made] => [
      index,
      { basis, revision, suggestion: suggestions[at]! },
    ]);
    if (fresh.length > 0)
      this.stored.keep(fresh.map(([sheet, made]) => [addressOf(document.sheets[sheet]!, 0), made]));
    return [...found, ...fresh].map(([sheet, { suggestion, ...made }]) => {
      this.made.set(sheet, made);
      document.proofs[sheet] = { ...document.proofs[sheet]!, suggestion };
      return sheet;
    });
  }
}
