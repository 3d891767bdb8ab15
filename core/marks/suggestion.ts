// The model answers a long passage a segment at a time, so a suggestion is put together from parts.
import { pairingOf } from './pairs';
import { overlap } from '../spans/placing';
import { addressAfter, type Address, type Stretch } from '../text/address';
import type { Passage } from '../text/book';
import { isStop, pairKind } from '../text/marks';
import { freshProof, LABELS, sourceMarksAt, type Proof, type Suggestion } from './proof';

const unanswered = (passage: Passage, model: string) => ({
  model,
  chances: new Float32Array((passage.units.length + 1) * LABELS).fill(NaN),
  marks: new Map(Array.from(passage.gaps.keys(), (gap) => [gap, sourceMarksAt(passage, gap)])),
});

/** A suggestion for the gaps of one stretch of a passage. */
export type SegmentSuggestion = readonly [Stretch, Suggestion];

/** The gap at a cut is the earlier segment's to answer. */
export function withAnswers(proof: Proof, answers: readonly SegmentSuggestion[]): Proof {
  const [first, { model }] = answers[0]!;
  if (first.to - first.from === proof.passage.units.length)
    return { ...proof, suggestion: answers[0]![1] };
  const old = proof.suggestion ?? unanswered(proof.passage, model);
  const [chances, marks] = [old.chances.slice(), new Map(old.marks)];
  const isStale = (name: Stretch): boolean => answers.some(([cut]) => overlap(name, cut));
  const names = (proof.suggestion?.names ?? []).filter((name) => !isStale(name));
  for (const [{ from, to }, part] of answers) {
    const skipped = Number(from > 0);
    chances.set(part.chances.subarray(skipped * LABELS), (from + skipped) * LABELS);
    for (let gap = from + skipped; gap <= to; gap++)
      if (part.marks.has(gap - from)) marks.set(gap, part.marks.get(gap - from)!);
      else marks.delete(gap);
    for (const name of part.names ?? [])
      names.push({ ...name, from: name.from + from, to: name.to + from });
  }
  const sorted = answers[0]![1].names && names.sort((a, b) => a.from - b.from);
  return { ...proof, suggestion: { model, chances, marks, names: sorted } };
}

/** Text that was divided or emended shows the stops that it had, until the model has read it again. */
export function inherited(old: readonly Proof[]): (proof: Proof) => Proof {
  const answers = new Map<Address, readonly [Suggestion, number]>();
  for (const { passage, suggestion } of old)
    for (let unit = 0; suggestion && unit < passage.units.length; unit++)
      answers.set(addressAfter(passage, unit), [suggestion, unit + 1]);
  const model = old.find(({ suggestion }) => suggestion)?.suggestion?.model;
  return (proof) => {
    const { passage } = proof;
    if (model === undefined || passage.kind === 'heading') return proof;
    const { chances, marks } = unanswered(passage, model);
    for (let gap = 1; gap <= passage.units.length; gap++) {
      const [answer, at] = answers.get(addressAfter(passage, gap - 1)) ?? [];
      if (!answer || at === undefined || marks.get(gap)?.length) continue;
      for (let label = 0; label < LABELS; label++)
        chances[gap * LABELS + label] = answer.chances[at * LABELS + label]!;
      const stop = answer.marks.get(at)?.find(({ mark }) => isStop(mark));
      if (stop?.origin === 'model') marks.set(gap, [stop]);
    }
    return { ...proof, suggestion: { model, chances, marks } };
  };
}

/** With no mark and no name of the model's. Its doubts remain. */
export const withoutOffers = (suggestion: Suggestion): Suggestion => ({
  ...suggestion,
  marks: new Map(
    Array.from(suggestion.marks, ([gap, marks]) => [
      gap,
      marks.filter(({ origin }) => origin !== 'model'),
    ]),
  ),
  names: suggestion.names && [],
});

/** Without the titles that it would put on text that has a wavy line already. */
export function withoutLinedTitles(
  passage: Passage,
  suggestion: Suggestion,
  lines: readonly Stretch[],
): Suggestion {
  if (lines.length === 0) return suggestion;
  const marks = new Map(suggestion.marks);
  for (const { opener, closer } of pairingOf(freshProof(0, passage, suggestion)).pairs) {
    const isLined = lines.some((line) => overlap(line, { from: opener.gap, to: closer.gap }));
    if (isLined && opener.placed.origin === 'model' && pairKind(opener.placed.mark) === 'title')
      for (const { gap, placed } of [opener, closer])
        marks.set(
          gap,
          marks.get(gap)!.filter((other) => other !== placed),
        );
  }
  return { ...suggestion, marks };
}
