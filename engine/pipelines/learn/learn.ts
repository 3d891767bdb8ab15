// Adapts a model to confirmed text. Each part of the text is held out in turn, so the scores before
// and after are of text that the adaptation had not seen, and none of it is wasted.
import { suggestedLabel } from '../../../core/decode/stops';
import {
  correct,
  fitHead,
  type Example,
  type Fitting,
  type Head,
} from '../../../core/learning/head';
import { Refusal } from '../../../core/messages/refusal';
import { BookCounts, taughtIn, UNTAUGHT, type Lesson } from '../../../core/model/book-counts';
import type { Decoding } from '../../../core/model/manifest';
import { LABELS } from '../../../core/marks/proof';
import { StopCounts } from '../../../core/scoring/counts';
import type { Answer, Network } from '../../models/network';
import type { Processor } from '../../models/processor';
import { unwatched, type Progress } from '../../progress';

export const FEWEST_GAPS = 1000;
const FOLDS = 5;
/** Lessons beyond this many tokens are counted but not run, which bounds the time. */
const MOST_TOKENS = 100_000;
const LONGEST_LESSON = 500;
export const FITTING: Fitting = { epochs: 12, rate: 0.004, weightPull: 800, biasPull: 100 };

export interface F1 {
  readonly break: number;
  readonly mark: number;
}

export interface Learned {
  readonly lessons: readonly Lesson[];
  readonly head: Head | undefined;
  readonly gaps: number;
  readonly before: F1;
  readonly after: F1;
  /** Whether it beat the base model on the text held out. */
  readonly better: boolean;
}

/** A book of one long paragraph must still be dealt into folds. */
function* shortened({ tokens, labels }: Lesson): Generator<Lesson> {
  const size = Math.ceil(tokens.length / Math.ceil(tokens.length / LONGEST_LESSON));
  for (let from = 0; from < labels.length; from += size)
    yield {
      tokens: tokens.subarray(from, from + size + 1),
      labels: labels.subarray(from, from + size),
    };
}

/** Consecutive lessons go together: neighbours share phrases, and would flatter the scores. */
function foldsOf(lessons: readonly Lesson[], gaps: number): Lesson[][] {
  const folds = Array.from({ length: FOLDS }, (): Lesson[] => []);
  let dealt = 0;
  for (const lesson of lessons.flatMap((whole) => [...shortened(whole)])) {
    const taught = taughtIn(lesson);
    if (taught > 0) folds[Math.floor((FOLDS * dealt) / gaps)]!.push(lesson);
    dealt += taught;
  }
  return folds.filter((fold) => fold.length > 0);
}

function scoreOf(examples: readonly Example[], decoding: Decoding): F1 {
  const counts = new StopCounts();
  for (const { chances, label } of examples)
    counts.add(label, suggestedLabel(chances, 0, decoding));
  const figures = counts.figures();
  return { break: figures.break.f1, mark: figures.mark.f1 };
}

const lossOf = (examples: readonly Example[]): number =>
  examples.reduce((sum, { chances, label }) => sum - Math.log(chances[label]! + 1e-9), 0);

export async function learn(
  network: Network,
  processor: Processor,
  lessons: readonly Lesson[],
  progress: Progress = unwatched,
  fitting = FITTING,
): Promise<Learned> {
  if (!network.can('bookCounts'))
    throw new Refusal(
      '{0}: this model takes no book counts, so it cannot be adapted',
      network.folder,
    );
  const gaps = lessons.reduce((sum, lesson) => sum + taughtIn(lesson), 0);
  if (gaps < FEWEST_GAPS)
    throw new Refusal(
      'there is too little to learn from: {0} characters are confirmed, and {1} more are needed',
      gaps,
      FEWEST_GAPS - gaps,
    );
  const folds = foldsOf(lessons, gaps);
  const counts = folds.map((fold) => new BookCounts(fold));
  const stride = Math.ceil(
    lessons.reduce((sum, { tokens }) => sum + tokens.length, 0) / MOST_TOKENS,
  );

  const examplesOf = async (
    fold: readonly Lesson[],
    told: readonly BookCounts[],
    share: number,
  ): Promise<Example[]> => {
    const examples: Example[] = [];
    for (const { tokens, labels } of fold.filter((_, at) => at % stride === 0)) {
      const [{ stops, hidden }] = (await network.ask(
        processor,
        [{ tokens, known: new Int32Array(2 * tokens.length) }],
        told,
        told.length > 0,
      )) as [Answer];
      const width = hidden.length / tokens.length;
      labels.forEach(
        (label, gap) =>
          label !== UNTAUGHT &&
          examples.push({
            label,
            chances: stops.subarray(gap * LABELS, (gap + 1) * LABELS),
            hidden: hidden.subarray(gap * width, (gap + 1) * width),
          }),
      );
      await progress(share);
    }
    return examples;
  };
  const [plain, counted]: [Example[][], Example[][]] = [[], []];
  for (const [at, fold] of folds.entries()) {
    plain.push(await examplesOf(fold, [], (0.7 * at) / folds.length));
    counted.push(
      await examplesOf(
        fold,
        counts.filter((_, other) => other !== at),
        (0.7 * (at + 0.5)) / folds.length,
      ),
    );
  }

  const fitted = async (examples: readonly Example[], share: number): Promise<Head> => {
    const epochs = fitHead(examples, fitting);
    for (let step = epochs.next(); ; step = epochs.next())
      if (step.done) return step.value;
      else await progress(share);
  };
  const refitted: Example[][] = [];
  for (const [at, fold] of network.can('hiddenStates') ? counted.entries() : []) {
    const head = await fitted(
      counted.filter((_, other) => other !== at).flat(),
      0.7 + (0.25 * at) / folds.length,
    );
    refitted.push(fold.map((example) => ({ ...example, chances: example.chances.slice() })));
    for (const { chances, hidden } of refitted[at]!) correct(head, chances, hidden);
  }
  const [before, byCounts, byBoth] = [plain, counted, refitted].map((each) =>
    scoreOf(each.flat(), network.manifest.decoding),
  ) as [F1, F1, F1];
  // F1 on a few pages is noisy, so the head is kept if either it or the loss speaks for it.
  const headHelps =
    byBoth.mark > before.mark &&
    (byBoth.mark > byCounts.mark || lossOf(refitted.flat()) < lossOf(counted.flat()));
  const after = headHelps ? byBoth : byCounts;
  return {
    lessons,
    head: headHelps ? await fitted(counted.flat(), 0.95) : undefined,
    gaps,
    before,
    after,
    better: after.mark > before.mark,
  };
}
