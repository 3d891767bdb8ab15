import type { Command } from '../../../core/edits/command';
import { certaintyAt, marksAt } from '../../../core/marks/proof';
import { depthFor, errorsLeft, levelOf } from '../../../core/review/budget';
import { PASSES, type Bounds, type Pass } from '../../../core/review/passes';
import { choiceAt, type Choice } from '../../../core/review/readings';
import { breakRiskAt } from '../../../core/review/risk';
import { doubtsLeft } from '../../../core/review/tally';
import { addressOn, type Segment } from '../../../core/structure/segments';
import { app } from '../../shell/app.svelte';
import type { Message } from '../../shell/words';
import type { EditorState } from '../state.svelte';

/** A scan's characters are not doubts about marks, and the engine tallies them apart. */
export type ReviewPass = Pass | 'characters';

export const PASS_TITLES = {
  characters: 'Proofreading',
  breaks: 'Breaks',
  stops: 'Choice of stop',
  pairs: 'Paired marks',
  names: 'Proper names',
} as const satisfies Record<ReviewPass, Message>;

/** For each of a choice's readings. */
export const READING_KEYS = ['Space', 'z', 'Shift+z'] as const;

/** What a review of the open book is looking for, and how much of it is left. */
export class Review {
  /** The pass of the punctuation step. */
  markPass = $state<Exclude<ReviewPass, 'names'>>('breaks');

  readonly passes: readonly ReviewPass[] = $derived.by(() => [
    ...(this.editor.proofreading.doubts ? (['characters'] as const) : []),
    ...PASSES.filter((pass) => pass !== 'names' || this.editor.settings.names),
  ]);
  /** The levels of risk that the scholar's budget reaches. */
  readonly depth = $derived.by(() =>
    depthFor(this.editor.view.total.breaks, app.preferences.reading),
  );
  /** The passes whose doubts are shaded. */
  readonly shaded: readonly ReviewPass[] = $derived.by(() => {
    const { step, inReadingView } = this.editor;
    if (inReadingView || step === 'collation' || step === 'handIn') return [];
    if (step === 'names') return this.passes.filter((pass) => pass === 'names');
    return app.preferences.shadeAll
      ? this.passes.filter((pass) => pass !== 'names')
      : [this.markPass];
  });

  /** The choice between readings that the cursor is at. */
  readonly choice: Choice | undefined = $derived.by(() => {
    const { spot, selected, merging } = this.editor;
    return spot && this.pass === 'breaks' && selected.length === 0 && !merging.takesKeys
      ? choiceAt(spot.segment, spot.gap, this.depth)
      : undefined;
  });

  constructor(private readonly editor: EditorState) {}

  get pass(): ReviewPass {
    return this.editor.step === 'names' ? 'names' : this.markPass;
  }

  get bounds(): Bounds {
    return { depth: this.depth, threshold: app.preferences.threshold };
  }

  get errorsLeft(): number {
    return Math.round(errorsLeft(this.editor.view.total.breaks, this.depth));
  }

  left(pass = this.pass): number {
    if (pass === 'characters') return this.editor.proofreading.doubts?.length ?? 0;
    return this.passes.includes(pass) ? doubtsLeft(this.editor.view.total, pass, this.depth) : 0;
  }

  /** Whether any pass of the punctuation step would stop at the gap. */
  readonly isDoubtful = (segment: Segment, gap: number): boolean =>
    certaintyAt(segment, gap) < app.preferences.threshold ||
    levelOf(breakRiskAt(segment, gap)) < this.depth;

  readonly isMarked = (segment: Segment, gap: number): boolean =>
    marksAt(segment, gap).length > 0 || this.isDoubtful(segment, gap);

  /** The command that takes one of the readings at the cursor, if there is a choice. */
  taking(nth: number): Command | undefined {
    const [reading, { spot }] = [this.choice?.readings[nth], this.editor];
    if (!reading || !spot) return undefined;
    const stops = Array.from(reading, ([gap, stop]) => ({
      at: addressOn(spot.segment, gap),
      stop,
    }));
    return { type: 'stops', purpose: 'reading', stops };
  }
}
