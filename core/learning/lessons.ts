import type { Passage } from '../text/book';
import { labelOf, stopOf } from '../text/marks';
import { UNTAUGHT, type Lesson } from '../model/book-counts';
import type { LessonSource } from '../model/manifest';
import type { Vocabulary } from '../model/vocabulary';
import { sourceMarksAt, type Proof } from '../marks/proof';

/** What a person confirmed in a passage, or undefined if nothing. */
export function confirmedLesson(
  vocabulary: Vocabulary,
  { passage, decisions }: Pick<Proof, 'passage' | 'decisions'>,
): Lesson | undefined {
  const confirmed = [...decisions].filter(([gap, { review }]) => review === 'confirmed' && gap > 0);
  if (confirmed.length === 0 || passage.kind === 'heading') return undefined;
  const labels = new Uint8Array(passage.units.length + 1).fill(UNTAUGHT);
  for (const [gap, { marks }] of confirmed) labels[gap] = labelOf(stopOf(marks));
  return { tokens: vocabulary.tokensOf(passage), labels };
}

/** The source's own stops as a lesson, or undefined where it has none. */
export function goldLesson(vocabulary: Vocabulary, passage: Passage): Lesson | undefined {
  const labels = Uint8Array.from({ length: passage.units.length + 1 }, (_, gap) =>
    gap > 0 ? labelOf(stopOf(sourceMarksAt(passage, gap))) : UNTAUGHT,
  );
  const punctuated = labels.some((label) => label !== 0 && label !== UNTAUGHT);
  return punctuated && passage.kind !== 'heading'
    ? { tokens: vocabulary.tokensOf(passage), labels }
    : undefined;
}

/** The lessons of one book or work. */
export interface Taught {
  readonly title: string;
  readonly lessons: readonly Lesson[];
}

export const lessonsOf = (all: readonly Taught[]): Lesson[] =>
  all.flatMap(({ lessons }) => lessons);

export function sourceOf({ title, lessons }: Taught): LessonSource {
  const source = { title, gaps: 0, stops: 0 };
  for (const { labels } of lessons)
    for (const label of labels) {
      source.gaps += Number(label !== UNTAUGHT);
      source.stops += Number(label !== UNTAUGHT && label !== 0);
    }
  return source;
}

/** Little-endian 32-bit words: each lesson's length, then each token with the label of the gap after it on top. */
export function packLessons(lessons: readonly Lesson[]): Uint8Array {
  const words = lessons.flatMap(({ tokens, labels }) => [
    tokens.length,
    ...Array.from(tokens, (token, gap) => token | ((labels[gap] ?? UNTAUGHT) << 16)),
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}

export function unpackLessons(bytes: Uint8Array): Lesson[] {
  const words = new Uint32Array(Uint8Array.from(bytes).buffer);
  const lessons: Lesson[] = [];
  for (let at = 0; at < words.length; at += 1 + words[at]!) {
    const own = words.subarray(at + 1, at + 1 + words[at]!);
    lessons.push({
      tokens: Int32Array.from(own, (word) => word & 0xffff),
      labels: Uint8Array.from(own.subarray(0, -1), (word) => word >>> 16),
    });
  }
  return lessons;
}
