import { messageOf } from '../../core/messages/refusal';
import { straysIn } from '../../core/spans/pairs';
import { addTallies, NO_TALLY, tallyOf } from '../../core/marks/tally';
import type { Document, Touched } from './document';
import { Scheduler } from './scheduler';
import { Suggester } from './suggester';
import type { Services } from '../services';
import type { EngineEvent, Marking } from '../api/events';

const TALLY_MS = 150;

let layouts = Date.now();

/** An open book, with the model at work on it and a window kept informed. */
export class OpenBook {
  layout = ++layouts;
  scheduler!: Promise<Scheduler>;
  private inView: readonly number[] = [];
  private readonly untallied = new Set<number>();
  private timer: NodeJS.Timeout | undefined;
  private folded: Int32Array[] | undefined;

  constructor(
    readonly document: Document,
    private readonly services: Services,
    private readonly tell: (event: EngineEvent) => void,
  ) {
    this.restart();
  }

  private withScheduler(use: (scheduler: Scheduler) => void): void {
    this.scheduler.then(use, () => undefined);
  }

  /** Starts the suggestions over, as a new model, new settings or a new layout require. */
  restart(): void {
    if (this.scheduler as unknown) this.withScheduler((old) => old.stop());
    const failed = (error: unknown): void =>
      this.tell({ kind: 'problem', message: messageOf(error) });
    const changed = (sheets: readonly number[]): void =>
      this.tell({ kind: 'marked', layout: this.layout, markings: this.markings(sheets) });
    this.scheduler = this.services
      .punctuator(this.document.record.settings.model)
      .then(
        (punctuator) =>
          new Scheduler(this.document, new Suggester(this.document, punctuator), {
            changed,
            failed,
          }),
      );
    this.scheduler.catch(failed);
    this.folded = undefined;
    this.retally();
    if (this.inView.length > 0) this.watch(this.inView);
  }

  watch(leaves: readonly number[]): void {
    this.inView = leaves;
    this.withScheduler((scheduler) => scheduler.watch(leaves));
  }

  /** Of changed sheets, the markings that the window has use for. All of them are tallied soon. */
  private markings(sheets: readonly number[]): Marking[] {
    const { document } = this;
    this.retally(sheets.map((sheet) => document.leafOf(sheet)));
    return sheets
      .filter((sheet) => this.inView.includes(document.leafOf(sheet)))
      .map((index) => ({
        index,
        suggestion: document.proofs[index]!.suggestion,
        decisions: document.proofs[index]!.decisions,
        remarks: document.proofs[index]!.remarks,
      }));
  }

  /** After the document took an edit. */
  edited(touched: Touched, corrected: boolean): Marking[] {
    if (touched === 'layout') {
      [this.layout, this.inView] = [++layouts, []];
      this.untallied.clear();
      this.restart();
      return [];
    }
    const { sheets } = this.document;
    this.withScheduler(
      (scheduler) => sheets === this.document.sheets && scheduler.edited(touched, corrected),
    );
    return this.markings(touched);
  }

  retally(leaves: Iterable<number> = this.document.leaves.keys()): void {
    for (const leaf of leaves) this.untallied.add(leaf);
    this.timer ??= setTimeout(() => {
      const { threshold } = this.services.preferences;
      const tallies = Array.from(this.untallied, (leaf) => {
        const proofs = this.document.proofsOn(leaf);
        return [
          leaf,
          {
            ...proofs.reduce((sum, proof) => addTallies(sum, tallyOf(proof, threshold)), NO_TALLY),
            suggested: proofs.every(({ suggestion }) => suggestion),
          },
        ] as const;
      });
      this.untallied.clear();
      this.timer = undefined;
      this.tell({
        kind: 'tallied',
        layout: this.layout,
        tallies,
        strays: straysIn(this.document.proofs),
      });
    }, TALLY_MS);
  }

  /** Each of the book's own passages, folded for search. */
  async keys(): Promise<{ keys: readonly Int32Array[]; fold: (unit: string) => number }> {
    const { fold } = (await this.scheduler).suggester.punctuator.vocabulary;
    return {
      fold,
      keys: (this.folded ??= this.document.book.passages.map(({ units }) =>
        Int32Array.from(units, fold),
      )),
    };
  }

  close(): void {
    clearTimeout(this.timer);
    this.withScheduler((scheduler) => scheduler.stop());
  }
}
