// Transfer and comparison, between books of any origin.
import { withTheirNotes, type Passage } from '../../core/text/book';
import { Alignment } from '../../core/editions/alignment';
import { compareWithModel, type Comparison } from '../../core/editions/compare';
import { transfer } from '../../core/editions/transfer';
import { mayTake } from '../../core/edits/transfer-into';
import { Refusal } from '../../core/messages/refusal';
import type { Existing } from '../../core/marks/givens';
import { freshProof, type Decision, type Proof } from '../../core/marks/proof';
import { TABLES_ALONE } from '../../core/text/folding';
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

export function refuseIfUnrelated(
  { related, shared }: Pick<Alignment, 'related' | 'shared'>,
  from: string,
  to: string,
): void {
  if (!related)
    throw new Refusal(
      '{0} and {1} look unrelated: only {2}% of the shorter text is in both',
      from,
      to,
      Math.round(100 * shared),
    );
}

export function alignEditions(from: Named, to: Named, fold = TABLES_ALONE): Alignment {
  const alignment = new Alignment(from.passages, to.passages, fold.keyOf, { excerpts: true });
  refuseIfUnrelated(alignment, from.name, to.name);
  return alignment;
}

export function refuseIfBare({ name, passages }: Named): void {
  if (!passages.some(hasStops)) throw new Refusal('{0}: the text has no punctuation marks', name);
}

/**
 * For each passage of `to`, what `from` settles there, and the parts that it covers if it is an
 * excerpt. Nobody has read these gaps yet.
 */
export function transferredDecisions(
  from: Named,
  to: Named,
  existing: Existing,
  fold = TABLES_ALONE,
): { given: Map<number, Decision>[]; covers: Alignment['covers'] } {
  refuseIfBare(from);
  const alignment = alignEditions(from, to, fold);
  const given = transfer(alignment, asPrinted(from.passages), to.passages).map((theirs, index) => {
    const passage = to.passages[index]!;
    const decisions = new Map<number, Decision>();
    for (const [gap, marks] of theirs)
      if (mayTake(passage, gap, marks, existing))
        decisions.set(gap, { marks, review: 'unread', answered: null });
    return decisions;
  });
  return { given, covers: alignment.covers };
}

/** The model's own reading of some passages, whatever marks they have. */
export async function readAfresh(
  punctuator: Punctuator,
  passages: readonly Passage[],
  progress: Progress = unwatched,
): Promise<Proof[]> {
  const fresh: Proof[] = [];
  for await (const paragraph of punctuated(punctuator, withTheirNotes(passages), 'redo'))
    await progress(fresh.push(...paragraph) / passages.length);
  return fresh;
}

export const againstModel = async (
  punctuator: Punctuator,
  proofs: readonly Proof[],
  progress?: Progress,
): Promise<Comparison> =>
  compareWithModel(
    proofs,
    await readAfresh(
      punctuator,
      proofs.map(({ passage }) => passage),
      progress,
    ),
  );
