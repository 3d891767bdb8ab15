// Finds the phrases that a book punctuates in more than one way.
import { labelOf, stopOf } from '../text/marks';
import { isAnswered, marksAt, type Proof } from '../marks/proof';
import { hashOf } from '../text/hash';

/** A phrase stands between stops somewhere, or is the six units around a stop. */
const [SHORTEST, LONGEST, REACH] = [3, 6, 3];
const UNKNOWN = 255;

interface Phrase {
  readonly passage: number;
  readonly start: number;
  readonly length: number;
  /** The inner gaps that are compared, counted from its start. */
  inner: readonly number[];
  /** At how many of its places it stands between stops. */
  apart: number;
  readonly places: [passage: number, start: number][];
}

const labelsOf = (proof: Proof): Uint8Array =>
  Uint8Array.from({ length: proof.passage.units.length + 1 }, (_, gap) =>
    proof.passage.kind !== 'heading' && (isAnswered(proof, gap) || proof.decisions.has(gap))
      ? labelOf(stopOf(marksAt(proof, gap)))
      : UNKNOWN,
  );

const WHOLE = Array.from({ length: LONGEST + 1 }, (_, length) =>
  Array.from({ length: Math.max(length - 1, 0) }, (_, nth) => nth + 1),
);
const MIDDLE = [REACH];

/** The commonest first. One that tells nothing that an earlier one has not is left out. */
export function inconsistencies(
  proofs: readonly Proof[],
  keys: readonly Int32Array[],
): { phrase: string; count: number }[] {
  const labels = proofs.map(labelsOf);
  const found: Phrase[] = [];
  for (let length = LONGEST; length >= SHORTEST; length--) {
    const phrases = new Map<number, Phrase>();
    const eachStart = (visit: (passage: number, start: number) => void): void =>
      keys.forEach((text, passage) => {
        for (let start = 0; start + length <= text.length; start++) visit(passage, start);
      });
    const hashAt = (passage: number, start: number): number =>
      hashOf(keys[passage]!, start, length) | 0;
    eachStart((passage, start) => {
      const stopped = (gap: number): boolean => ![0, UNKNOWN].includes(labels[passage]![gap]!);
      const apart = (start === 0 || stopped(start)) && stopped(start + length);
      if (!apart && !(length === 2 * REACH && stopped(start + REACH))) return;
      const hash = hashAt(passage, start);
      if (!phrases.has(hash))
        phrases.set(hash, { passage, start, length, inner: MIDDLE, apart: 0, places: [] });
      const phrase = phrases.get(hash)!;
      if (apart) [phrase.inner, phrase.apart] = [WHOLE[length]!, phrase.apart + 1];
    });
    eachStart((passage, start) => {
      const phrase = phrases.get(hashAt(passage, start));
      const own = phrase && keys[phrase.passage]!.subarray(phrase.start, phrase.start + length);
      if (own?.every((key, at) => key === keys[passage]![start + at]))
        phrase!.places.push([passage, start]);
    });
    for (const phrase of phrases.values()) if (phrase.places.length > 1) found.push(phrase);
  }

  const reported = new Set<string>();
  return found
    .sort((a, b) => b.places.length - a.places.length || b.apart - a.apart)
    .filter(({ inner, places }) => {
      const disputed = inner.filter((nth) => {
        const seen = new Set(places.map(([passage, start]) => labels[passage]![start + nth]));
        return seen.size - Number(seen.has(UNKNOWN)) > 1;
      });
      const { size } = reported;
      for (const nth of disputed)
        for (const [passage, start] of places) reported.add(`${passage} ${start + nth}`);
      return reported.size > size;
    })
    .map(({ passage, start, length, places }) => ({
      phrase: proofs[passage]!.passage.units.slice(start, start + length).join(''),
      count: places.length,
    }));
}
