// What the keys do with a passage that stands in another book. A difference is settled as a variant is.
import { draftAdopted, draftKept } from '../../../core/editions/draft';
import type { Ruling } from '../../../core/edits/settling';
import type { Address, Stretch } from '../../../core/text/address';
import { app } from '../../shell/app.svelte';
import { engine, type Result } from '../../shell/engine';
import { save } from '../../shell/files';
import { t } from '../../shell/words';
import type { EditorState } from '../state.svelte';

export type Parallel = NonNullable<Result<'parallel'>>;
export type Difference = Parallel['differences'][number];

/** A search that takes longer shows its progress, and can be cancelled. */
const PATIENCE_MS = 400;

export class Parallels {
  /** The one at the cursor. */
  parallel = $state.raw<Parallel | null>(null);
  /** Where the cursor was when it was found. Of two that hold a gap, the one that was gone to stays. */
  private cursor: Address | undefined;
  private asked = 0;
  private arrival = $state<Address>();

  constructor(private readonly editor: EditorState) {}

  /** The one that a key settles: the first that is open from the cursor on, or else before it. */
  get difference(): Difference | undefined {
    const open = this.parallel?.differences.filter(({ verdict }) => !verdict) ?? [];
    return open.find(({ to }) => to >= this.editor.cursor) ?? open[0];
  }

  /** Whether the cursor is still where going to a parallel left it. */
  get hasArrived(): boolean {
    return this.arrival === this.editor.cursor;
  }

  private get place(): Stretch<Address> {
    const { cursor } = this.editor;
    const { from = cursor, to = cursor } = (this.cursor === cursor && this.parallel) || {};
    return { from, to };
  }

  private show(parallel: Parallel | null): void {
    [this.parallel, this.cursor] = [parallel, this.editor.cursor];
    this.asked++;
  }

  /** It may be called outside a key's turn, so that no key waits for it. A late answer is not shown. */
  async follow(): Promise<Parallel | null> {
    const [turn, { id, cursor }] = [++this.asked, this.editor];
    const parallel = await engine.parallel(id, this.place);
    if (turn === this.asked && cursor === this.editor.cursor) this.show(parallel);
    return parallel;
  }

  /** The note as it is drafted, for keeping the text or for adopting the source's words. */
  draft(difference: Difference, adopting: boolean): string {
    const subject = { ...difference, simplified: this.editor.view.opened.language === 'zh-Hans' };
    const { reading } = difference;
    return adopting
      ? draftAdopted(subject, reading.text, [reading])
      : draftKept(subject, [reading]);
  }

  /** Goes to a parallel that the margin marks. */
  open(stretch: Stretch<Address>): Promise<unknown> {
    return this.editor.act(async () => this.arrive(await engine.parallel(this.editor.id, stretch)));
  }

  private async arrive(parallel: Parallel | null): Promise<void> {
    const { editor } = this;
    editor.panel = 'parallels';
    if (!parallel) return app.say(t('No passage of this book is found in the references.'));
    await editor.moveTo(parallel.from);
    this.arrival = editor.cursor;
    this.show(parallel);
  }

  go(step: 1 | -1): Promise<unknown> {
    return this.editor.act(async () => {
      let isSlow = false;
      const slow = setTimeout(() => {
        [isSlow, app.work] = [true, { title: 'Seeking parallels', share: null }];
      }, PATIENCE_MS);
      const next = await engine.nextParallel(this.editor.id, this.place, step).finally(() => {
        clearTimeout(slow);
        if (isSlow) app.work = null;
      });
      await this.arrive(next);
    });
  }

  private onParallel(act: (parallel: Parallel) => unknown): Promise<unknown> {
    return this.editor.act(async () => {
      const parallel = await this.follow();
      if (!parallel)
        return app.say(
          t('No other book has the passage here. Shift+N goes to the next that one has.'),
        );
      this.show(parallel);
      await act(parallel);
    });
  }

  takeMarks(): Promise<unknown> {
    return this.onParallel(async ({ from, to, lender }) => {
      if (!lender) return app.say(t('Its source is not punctuated.'));
      const { marks, kept } = await engine.takeMarks(this.editor.id, { from, to });
      const taken = t('Marks taken from 《{0}》: {1}.', lender, marks);
      app.say(
        kept > 0 ? `${taken} ${t('Gaps where your own decision stayed: {0}.', kept)}` : taken,
      );
    });
  }

  /** A key settles only a difference that is in view, so with the panel closed it opens that first. */
  settle(adopting: boolean, chosen?: Difference): Promise<unknown> {
    const { editor } = this;
    return this.onParallel(async () => {
      if (editor.panel !== 'parallels') return (editor.panel = 'parallels');
      const difference = chosen ?? this.difference;
      if (!difference) return app.say(t('No difference is left in this passage.'));
      const { from, to, reading, late, verdict: old } = difference;
      const note = { collation: this.draft(difference, adopting), readings: [reading] };
      const verdict: Ruling = adopting
        ? { kind: 'emendation', reading: reading.text, late, ...note }
        : { kind: 'variant', ...note };
      const instead = old?.collation === this.draft(difference, false) ? old : undefined;
      if (!(await editor.send({ type: 'settle', from, to, verdict, instead }))) return;
      app.say(note.collation);
      await this.follow();
    });
  }

  report(to: Parameters<typeof engine.exportParallels>[1]): Promise<unknown> {
    const { editor } = this;
    return editor.start(
      async () => save(await engine.exportParallels(editor.id, to)),
      'Seeking parallels',
    );
  }
}
