// The marks that a match's source has at the gaps of the text.
import { endOf, type Agreement, type Match } from './matching';
import type { Shelf } from './shelf';

export interface LentGap {
  readonly gap: number;
  /** As they are spelt, with PARAGRAPH_END where the source's paragraph ends. */
  readonly marks: string;
  /** How many units run alike before the gap, and after it. A changed one counts, and none is dropped. */
  readonly before: number;
  readonly after: number;
}

/** Agreements that only changed units part keep step, and are joined. */
function inStep(agreements: readonly Agreement[]): Agreement[] {
  const joined: Agreement[] = [];
  for (const next of agreements) {
    const last = joined.at(-1);
    if (last && next.from - last.to === next.place - endOf(last))
      joined[joined.length - 1] = { ...last, to: next.to };
    else joined.push(next);
  }
  return joined;
}

/** In order. A gap comes twice where the source has more words there. */
export function gapsLent(shelf: Shelf, { agreements }: Match): LentGap[] {
  const gaps: LentGap[] = [];
  for (const { from, to, place } of inStep(agreements))
    for (let gap = from; gap <= to; gap++) {
      const marks = shelf.marksBefore(place + gap - from);
      gaps.push({ gap, marks, before: gap - from, after: to - gap });
    }
  return gaps;
}
