// The model answers a long passage a segment at a time, so a suggestion is put together from parts.
import { pairingOf } from '../spans/pairs';
import { overlap } from '../spans/placing';
import { addressAfter, type Address, type Stretch } from '../text/address';
import type { Passage } from '../text/book';
import { isStop, pairKind } from './marks';
import { freshProof, LABELS, sourceMarksAt, type Proof, type Suggestion } from './proof';

const unanswered = (passage: Passage, model: string) => ({
  model,
  chances: new Float32Array((passage.units.length + 1) * LABELS).fill(NaN),
  marks: new Map(Array.from(passage.gaps.keys(), (gap) => [gap, sourceMarksAt(passage, gap)])),
});

/** `part` answers the gaps of a stretch. The gap at a cut is the earlier segment's to answer. */
export function withAnswer(proof: Proof, { from, to }: Stretch, part: Suggestion): Proof {
  if (to - from === proof.passage.units.length) return { ...proof, suggestion: part };
  const old = proof.suggestion ?? unanswered(proof.passage, part.model);
  const [chances, marks] = [old.chances.slice(), new Map(old.marks)];
  const skipped = Number(from > 0);
  chances.set(part.chances.subarray(skipped * LABELS), (from + skipped) * LABELS);
  for (let gap = from + skipped; gap <= to; gap++)
    if (part.marks.has(gap - from)) marks.set(gap, part.marks.get(gap - from)!);
    else marks.delete(gap);
  const names = part.names && [
    ...(proof.suggestion?.names ?? []).filter((name) => name.to <= from),
    ...part.names.map((name) => ({ ...name, from: name.from + from, to: name.to + from })),
    ...(proof.suggestion?.names ?? []).filter((name) => name.from >= to),
  ];
  return { ...proof, suggestion: { model: part.model, chances, marks, names } };
}

/** Text that was regrouped shows the stops that it had, until the model has read it again. */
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
