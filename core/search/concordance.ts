// Finds phrases whatever their marks and spelling. `keys` holds each passage's folded units.
import { addressOf } from '../text/address';
import type { Annotation } from '../spans/span';
import { assembleWhole } from '../text/assemble';
import type { Passage, Place } from '../text/book';
import type { Patch } from '../edits/edit';
import { isStop, labelOf, stopOf, type Stop } from '../marks/marks';
import { hashOf } from '../model/ngrams';
import { scan } from '../text/pieces';
import { marksAt, sourceMarksAt, type PlacedMark, type Proof } from '../marks/proof';
import { admits, byScholar, decide, withMark } from '../edits/marking';

/** A typed phrase, as a passage with its marks. Undefined if it has no text. */
export const phraseOf = (typed: string): Passage | undefined =>
  assembleWhole([
    {
      source: typed,
      paragraphs: [{ kind: 'paragraph', pieces: scan(typed, { start: 0, end: typed.length }) }],
    },
  ])[0];

/** The gap before each occurrence. */
export function* occurrences(keys: readonly Int32Array[], phrase: Int32Array): Generator<Place> {
  for (const [passage, text] of keys.entries())
    for (let gap = text.indexOf(phrase[0]!); gap >= 0; gap = text.indexOf(phrase[0]!, gap + 1))
      if (phrase.every((key, at) => text[gap + at] === key)) yield { passage, gap };
}

export type Underline = 'name' | 'title';

/**
 * Punctuates the phrase at each place as `choice` is. Its inner stops replace those there, and so
 * does its last if it has one. 《》 around it are added. Quotes reach beyond a phrase, so they stay.
 */
export function applyChoice(
  places: readonly { proof: Proof; gap: number }[],
  choice: Passage,
  underline: Underline | null,
): Patch {
  const size = choice.units.length;
  const has = (gap: number, wanted: string): boolean =>
    sourceMarksAt(choice, gap).some(({ mark }) => mark === wanted);
  const isTitle = has(0, '《') && has(size, '》');
  const gaps = places.flatMap(({ proof, gap: first }) =>
    Array.from({ length: size + 1 }, (_, nth) => {
      const gap = first + nth;
      const stop: Stop | undefined = stopOf(sourceMarksAt(choice, nth));
      const title = isTitle && (nth === 0 ? '《' : nth === size ? '》' : undefined);
      const isEdge = nth === 0 || nth === size;
      if (isEdge && !title && !(stop && nth > 0)) return [];
      let marks: readonly PlacedMark[] = marksAt(proof, gap);
      if (!isEdge && !stop) marks = marks.filter(({ mark }) => !isStop(mark));
      for (const mark of [title, nth > 0 && stop] as const)
        if (mark && admits(proof, gap, mark) && !marks.some((placed) => placed.mark === mark))
          marks = withMark(proof, gap, marks, byScholar(mark));
      return decide(proof, gap, marks);
    }).flat(),
  );
  const add = underline
    ? places.map(({ proof: { passage }, gap }): Annotation => ({
        kind: 'underline',
        line: underline,
        from: addressOf(passage, gap),
        to: addressOf(passage, gap + size),
      }))
    : [];
  return { action: 'concordance', gaps, add };
}

const REACH = 3;

/** Phrases of six units whose middle gap has one stop here and another, or none, elsewhere. */
export function inconsistencies(
  proofs: readonly Proof[],
  keys: readonly Int32Array[],
): { phrase: string; count: number }[] {
  const eachGap = (
    connection: (hash: number, label: number, proof: Proof, gap: number) => void,
  ): void =>
    proofs.forEach((proof, index) => {
      const text = keys[index]!;
      for (let gap = REACH; gap + REACH <= text.length; gap++)
        if (proof.suggestion || proof.decisions.has(gap))
          connection(
            hashOf(text, gap - REACH, 2 * REACH) | 0,
            labelOf(stopOf(marksAt(proof, gap))),
            proof,
            gap,
          );
    });
  const stopped = new Map<
    number,
    { phrase: string; first: number; labels: number; count: number }
  >();
  eachGap((hash, label, { index, passage }, gap) => {
    if (label && !stopped.has(hash))
      stopped.set(hash, {
        phrase: passage.units.slice(gap - REACH, gap + REACH).join(''),
        first: keys[index]![gap]!,
        labels: 0,
        count: 0,
      });
  });
  eachGap((hash, label, { index }, gap) => {
    const found = stopped.get(hash);
    if (found && found.first === keys[index]![gap])
      [found.labels, found.count] = [found.labels | (1 << label), found.count + 1];
  });
  return [...stopped.values()]
    .filter(({ labels }) => labels & (labels - 1))
    .map(({ phrase, count }) => ({ phrase, count }))
    .sort((a, b) => b.count - a.count);
}
