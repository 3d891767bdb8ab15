// What learning adds to a network's answers: a refit of the last layer, then the editor's phrases.
import { LABELS } from '../marks/proof';
import { correct, fitHead, type Example, type Head } from './head';
import { fitPhrases, followPhrases, type PhraseShifts } from './phrases';

export interface Correction {
  readonly head?: Head;
  readonly phrases?: PhraseShifts;
}

/** A gap that the network is this sure of, and right about, has no gradient to speak of. */
const SURE = 0.995;

/** A copy of the example, with its chances corrected. */
export function corrected(correction: Correction, example: Example): Example {
  const copy = { ...example, chances: example.chances.slice() };
  correctGap(correction, copy);
  return copy;
}

function correctGap(
  { head, phrases }: Correction,
  { chances, hidden, tokens, gap }: Omit<Example, 'label'>,
): void {
  if (head) correct(head, chances, hidden);
  if (phrases) followPhrases(phrases, chances, tokens, gap);
}

/** Corrects the `stops` of a network's answer in place. A head needs its `hidden`. */
export function correctAnswer(
  correction: Correction,
  tokens: Int32Array,
  { stops, hidden }: { readonly stops: Float32Array; readonly hidden: Float32Array },
): void {
  if (!correction.head && !correction.phrases) return;
  const width = hidden.length / tokens.length;
  for (let gap = 0; gap + 1 < tokens.length; gap++)
    correctGap(correction, {
      chances: stops.subarray(gap * LABELS, (gap + 1) * LABELS),
      hidden: hidden.subarray(gap * width, (gap + 1) * width),
      tokens,
      gap,
    });
}

/** Yields now and then. Examples with no hidden states give no head. */
export function* fitCorrection(all: readonly Example[]): Generator<void, Correction> {
  const examples = all.filter(({ chances, label }) => chances[label]! < SURE);
  if (examples.length === 0) return {};
  const head = examples[0]!.hidden.length > 0 ? yield* fitHead(examples) : undefined;
  return {
    head,
    phrases: yield* fitPhrases(examples.map((example) => corrected({ head }, example))),
  };
}

/** The same correction, moving every logit by this share of the way. */
export const weakened = ({ head, phrases }: Correction, strength: number): Correction => ({
  head: head?.map((weight) => strength * weight),
  phrases: phrases && { ...phrases, shifts: phrases.shifts.map((shift) => strength * shift) },
});
