// Adapts a model to confirmed text. Each part of the text is held out in turn, so the scores before
// and after are of text that neither model had seen, and none of it is wasted.
import { suggestedLabel } from '../../../core/decode/stops';
import type { Correction } from '../../../core/learning/correction';
import { foldsOf, gapsIn } from '../../../core/learning/folds';
import type { Example } from '../../../core/learning/head';
import { Refusal } from '../../../core/messages/refusal';
import type { Lesson } from '../../../core/model/book-counts';
import { StopCounts } from '../../../core/scoring/counts';
import type { Network } from '../../models/network';
import type { Processor } from '../../models/processor';
import type { Punctuator } from '../../models/punctuator';
import { unwatched, type Progress } from '../../progress';
import { Examiner, fitted, heldOut, nthPart, part } from './held-out';

export const FEWEST_GAPS = 1000;

export interface F1 {
  readonly break: number;
  readonly mark: number;
}

export interface Learned extends Correction {
  readonly lessons: readonly Lesson[];
  readonly gaps: number;
  /** How many of the gaps the scores are of. */
  readonly scored: number;
  /** The best of the models that it was compared with, whose scores are `before`. */
  readonly against: string;
  readonly before: F1;
  readonly after: F1;
  readonly better: boolean;
}

/** A model to beat, and the new lessons in its own character ids. */
export interface Rival {
  readonly model: Punctuator;
  readonly lessons: readonly Lesson[];
}

function scoreOf(examples: readonly Example[], { manifest }: Network): F1 {
  const counts = new StopCounts();
  for (const { chances, label } of examples)
    counts.add(label, suggestedLabel(chances, 0, manifest.decoding));
  const figures = counts.figures();
  return { break: figures.break.f1, mark: figures.mark.f1 };
}

/** Learns afresh on the network of the model in use, and compares the result with that model and any `others`. */
export async function learn(
  inUse: Punctuator,
  processor: Processor,
  lessons: readonly Lesson[],
  progress: Progress = unwatched,
  others: readonly Rival[] = [],
): Promise<Learned> {
  const { network } = inUse;
  if (!network.can('bookCounts'))
    throw new Refusal(
      '{0}: this model takes no book counts, so it cannot be adapted',
      network.folder,
    );
  const gaps = gapsIn(lessons);
  if (gaps < FEWEST_GAPS)
    throw new Refusal(
      'there is too little to learn from: {0} characters are confirmed, and {1} more are needed',
      gaps,
      FEWEST_GAPS - gaps,
    );

  const rivals = [{ model: inUse, lessons }, ...others];
  const scores: { against: string; before: F1 }[] = [];
  for (const [nth, { model, lessons: own }] of rivals.entries()) {
    const answers = await new Examiner(model.network, processor).answersOf(
      model.learned,
      foldsOf(own),
      nthPart(part(progress, 0, 0.5), nth, rivals),
    );
    scores.push({ against: model.name, before: scoreOf(answers, model.network) });
  }
  const best = scores.reduce((one, other) => (other.before.mark > one.before.mark ? other : one));

  const examples = await new Examiner(network, processor).crossRead(
    foldsOf(lessons),
    part(progress, 0.5, 0.8),
  );
  const answers = await heldOut(examples, part(progress, 0.8, 0.96));
  const after = scoreOf(answers, network);
  return {
    ...(await fitted(examples.flat(), part(progress, 0.96, 1))),
    ...best,
    lessons,
    gaps,
    scored: answers.length,
    after,
    better: after.mark > best.before.mark,
  };
}
