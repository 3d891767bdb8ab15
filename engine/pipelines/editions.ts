// Transfer and comparison, between books of any origin.
import { withTheirNotes, type Passage } from '../../core/text/book';
import { Alignment } from '../../core/editions/alignment';
import { compareWithModel, type Comparison } from '../../core/editions/compare';
import { transfer } from '../../core/editions/transfer';
import { Refusal } from '../../core/messages/refusal';
import type { Existing } from '../../core/marks/givens';
import { isStop, stopOf } from '../../core/marks/marks';
import { freshProof, sourceMarksAt, type Decision, type Proof } from '../../core/marks/proof';
import { hasStops } from './gold';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';
import { punctuated } from './punctuate';

export interface Named {
  readonly name: string;
  readonly passages: readonly Passage[];
}

export const asPrinted = (passages: readonly Passage[]): Proof[] =>
  passages.map((passage, index) => freshProof(index, passage));

export function alignEditions(punctuator: Punctuator, from: Named, to: Named): Alignment {
  const alignment = new Alignment(from.passages, to.passages, punctuator.vocabulary.fold);
  if (alignment.related) return alignment;
  throw new Refusal(
    `${from.name} and ${to.name} look unrelated: only ${Math.round(100 * alignment.shared)}% of the shorter text is in both`,
  );
}

export function refuseIfBare({ name, passages }: Named): void {
  if (!passages.some(hasStops)) throw new Refusal(`${name}: the text has no punctuation marks`);
}

/** For each passage of `to`, what `from` settles there. Nobody has read these gaps yet. */
export function transferredDecisions(
  punctuator: Punctuator,
  from: Named,
  to: Named,
  existing: Existing,
): Map<number, Decision>[] {
  refuseIfBare(from);
  return transfer(alignEditions(punctuator, from, to), asPrinted(from.passages), to.passages).map(
    (given, index) => {
      const passage = to.passages[index]!;
      const decisions = new Map<number, Decision>();
      for (const [gap, marks] of given) {
        const own = sourceMarksAt(passage, gap);
        const replaceable =
          existing === 'redo' ||
          (existing === 'upgrade' &&
            stopOf(marks) !== undefined &&
            own.every(({ mark }) => isStop(mark)));
        if (!passage.gaps.get(gap)?.sealed && (own.length === 0 || replaceable))
          decisions.set(gap, { marks, review: 'unread', answered: null });
      }
      return decisions;
    },
  );
}

export async function againstModel(
  punctuator: Punctuator,
  proofs: readonly Proof[],
  progress: Progress = unwatched,
): Promise<Comparison> {
  const fresh: Proof[] = [];
  for await (const paragraph of punctuated(
    punctuator,
    withTheirNotes(proofs.map(({ passage }) => passage)),
    'redo',
  ))
    await progress(fresh.push(...paragraph) / proofs.length);
  return compareWithModel(proofs, fresh);
}
