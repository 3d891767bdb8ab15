// What a model says of confirmed text that it has not learned from.
import {
  corrected,
  fitCorrection,
  weakened,
  type Correction,
} from '../../../core/learning/correction';
import { foldsOf, overlapsOf, type Folds } from '../../../core/learning/folds';
import type { Example } from '../../../core/learning/head';
import { LABELS } from '../../../core/marks/proof';
import { BookCounts, UNTAUGHT, type Lesson } from '../../../core/model/book-counts';
import type { Adapted } from '../../models/adapted';
import type { Answer, Network } from '../../models/network';
import type { Processor } from '../../models/processor';
import type { Progress } from '../../progress';

/** Lessons beyond this many tokens are counted but not run, which bounds the time. */
const MOST_TOKENS = 100_000;

/** An example, with the lesson that it is a gap of. */
interface Read extends Example {
  readonly lesson: Lesson;
}

/** The stretch of a job's progress that one of its steps fills. */
export const part =
  (progress: Progress, from: number, to: number): Progress =>
  (share) =>
    progress(from + share * (to - from));

export const nthPart = (
  progress: Progress,
  nth: number,
  { length }: readonly unknown[],
): Progress => part(progress, nth / length, (nth + 1) / length);

/** The same lessons of the same folds, every time. */
function sampled(folds: Folds): Folds {
  const tokens = folds.flat().reduce((sum, { tokens }) => sum + tokens.length, 0);
  const stride = Math.ceil(tokens / MOST_TOKENS);
  return folds.map((fold) => fold.filter((_, at) => at % stride === 0));
}

export async function fitted(
  examples: readonly Example[],
  progress: Progress,
): Promise<Correction> {
  const steps = fitCorrection(examples);
  for (let step = steps.next(); ; step = steps.next())
    if (step.done) return step.value;
    else await progress(0);
}

/** Puts lessons to one network. */
export class Examiner {
  constructor(
    private readonly network: Network,
    private readonly processor: Processor,
  ) {}

  private async read(
    lessons: readonly Lesson[],
    counts: readonly BookCounts[],
    progress: Progress,
  ): Promise<Read[]> {
    const examples: Read[] = [];
    for (const [nth, lesson] of lessons.entries()) {
      const { tokens, labels } = lesson;
      const [{ stops, hidden }] = (await this.network.ask(
        this.processor,
        [{ tokens, known: new Int32Array(2 * tokens.length) }],
        counts,
        counts.length > 0 && this.network.can('hiddenStates'),
      )) as [Answer];
      const width = hidden.length / tokens.length;
      labels.forEach((label, gap) => {
        if (label === UNTAUGHT) return;
        const chances = stops.subarray(gap * LABELS, (gap + 1) * LABELS);
        const own = hidden.subarray(gap * width, (gap + 1) * width);
        examples.push({ lesson, tokens, gap, label, chances, hidden: own });
      });
      await progress(nth / lessons.length);
    }
    return examples;
  }

  /** Each fold, read with the counts of the others: what a correction is fitted to. */
  async crossRead(folds: Folds, progress: Progress): Promise<Read[][]> {
    const counts = new BookCounts(folds.flat());
    const examples: Read[][] = [];
    for (const [nth, sample] of sampled(folds).entries()) {
      for (const lesson of folds[nth]!) counts.add(lesson, -1);
      examples.push(await this.read(sample, [counts], nthPart(progress, nth, folds)));
      for (const lesson of folds[nth]!) counts.add(lesson);
    }
    return examples;
  }

  /**
   * What an existing model says of each fold. Where it has learned from some of a fold's text, it is
   * learned again without that text, as the new model is.
   */
  async answersOf(model: Adapted, folds: Folds, progress: Progress): Promise<Example[]> {
    const ownFolds = foldsOf(model.lessons);
    const overlaps = overlapsOf(ownFolds.flat(), folds);
    const hasSeen = overlaps.some(({ size }) => size > 0);
    const counts = new BookCounts(hasSeen ? ownFolds.flat() : []);
    const own = hasSeen ? (await this.crossRead(ownFolds, part(progress, 0, 0.4))).flat() : [];
    const answers: Example[][] = [];
    for (const [nth, sample] of sampled(folds).entries()) {
      const step = nthPart(part(progress, hasSeen ? 0.4 : 0, 1), nth, folds);
      const seen = overlaps[nth]!;
      const unseen = ({ lesson, gap }: Read): boolean =>
        (seen.get(lesson)?.labels[gap] ?? UNTAUGHT) === UNTAUGHT;
      const correction =
        seen.size > 0 ? weakened(await fitted(own.filter(unseen), step), model.strength) : model;
      for (const lesson of seen.values()) counts.add(lesson, -1);
      const read = await this.read(sample, seen.size > 0 ? [counts] : model.counts, step);
      for (const lesson of seen.values()) counts.add(lesson);
      answers.push(read.map((example) => corrected(correction, example)));
    }
    return answers.flat();
  }
}

/** What a model learned from the other folds says of each. */
export async function heldOut(
  folds: readonly (readonly Example[])[],
  progress: Progress,
): Promise<Example[]> {
  const answers: Example[][] = [];
  for (const [nth, fold] of folds.entries()) {
    const others = folds.filter((other) => other !== fold).flat();
    const correction = await fitted(others, nthPart(progress, nth, folds));
    answers.push(fold.map((example) => corrected(correction, example)));
  }
  return answers.flat();
}
