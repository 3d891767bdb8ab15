// Corrects and confirms the characters that were read from a scan.
import { BY_SCHOLAR, type Emendation, type Span } from '../spans/span';
import { anchorsIn, type Address, type Stretch } from '../text/address';
import { wordsOf } from '../text/typed';
import type { BookState, Located } from './book-state';
import { correctAll } from './correcting';
import { planEmendation } from './emending';
import type { Outcome } from './outcome';
import { reworded } from './rewording';
import { located } from './selection';

export interface Proofreading {
  /** The address before each character. */
  readonly starts: readonly Address[];
  /** The character that the scholar saw there. A place that now has another is left alone. */
  readonly seen: string;
  /** What the page has. The same character confirms it, and none removes it. */
  readonly reading: string;
}

/** A correction is a silent emendation, since it brings the text nearer to its edition. */
export function proofread(state: BookState, { starts, seen, reading }: Proofreading): Outcome {
  const places = starts
    .map((start) => ({ start, ...located(state, start) }))
    .filter(({ proof, gap }) => proof.passage.units[gap] === seen);
  if (places.length === 0) return { objection: 'spanIsGone' };
  const { units } = wordsOf(reading);
  const read = places.map(({ proof, gap }): Span => ({
    kind: 'proofread',
    ...anchorsIn(proof.passage, { from: gap, to: gap + 1 }),
    ...BY_SCHOLAR,
  }));
  if (units.join('') === seen) return { action: 'proofread', add: read };

  const wanted = places.map(({ start }) => start);
  const patch = correctAll(state, wanted, { phrase: [seen], reading: units, collation: '' });
  if (patch.corrected === 0) return { objection: 'wouldChangeSpan' };
  // A character that is changed back to what was scanned must not become a doubt again.
  const isOneForOne = units.length === 1 && patch.skipped === 0;
  return { ...patch, add: [...(patch.add ?? []), ...(isOneForOne ? read : [])] };
}

/** Removes the units from one id to another silently, with whatever was supplied among them. */
export function leaveOut(state: BookState, { from, to }: Stretch): Outcome {
  const [add, remove] = [[] as Emendation[], new Set<Emendation>()];
  state.blocks.forEach((marked, block) =>
    marked.passages.forEach(({ ids }, nth) => {
      const [first, last] = [
        ids.findIndex((id) => id >= from),
        ids.findLastIndex((id) => id <= to),
      ];
      if (first < 0 || last < first) return;
      const at = (gap: number): Located => ({ block, proof: marked.proofs[nth]!, gap });
      const { absorbed, ...extent } = planEmendation(
        state,
        { from: at(first), to: at(last + 1) },
        '',
        false,
      );
      for (const old of absorbed) remove.add(old);
      if (extent.from < extent.to || extent.reading)
        add.push({ kind: 'emendation', ...extent, collation: '', silent: true, ...BY_SCHOLAR });
    }),
  );
  if ([...remove].some(({ silent }) => !silent)) return { objection: 'wouldChangeSpan' };
  if (add.length + remove.size === 0) return { objection: 'spanIsGone' };
  return reworded(state, { action: 'correct', add, remove: [...remove] });
}
