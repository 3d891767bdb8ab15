import { sourceGap, type Place } from './book';
import type { Proof } from '../marks/proof';

/** Every gap of some whole paragraphs as the eye meets them: a note's come after the gap that it interrupts. */
export function readingOrder(proofs: readonly Pick<Proof, 'index' | 'passage'>[]): Place[] {
  const places: Place[] = [];
  const read = (index: number): void => {
    const { passage } = proofs[index - proofs[0]!.index]!;
    for (let gap = 0; gap <= passage.units.length; gap++) {
      places.push({ passage: index, gap });
      sourceGap(passage, gap).notes.forEach(read);
    }
  };
  for (const { index, passage } of proofs) if (!passage.parent) read(index);
  return places;
}

export const samePlace = (a: Place, b: Place): boolean =>
  a.passage === b.passage && a.gap === b.gap;
