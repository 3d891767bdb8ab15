// The commands that take gaps, and the names among them, as they are shown.
import { endsSentence, pairKind, stopOf } from '../text/marks';
import {
  certaintyAt,
  isAnswered,
  marksAt,
  stopCertaintyAt,
  type Marked,
  type Review,
} from '../marks/proof';
import type { Span } from '../spans/span';
import { addressOf, END, gapsOf, type Address, type Stretch } from '../text/address';
import { sourceGap } from '../text/book';
import type { BookState, Located } from './book-state';
import { endsOf, type Pairing } from '../marks/pairs';
import { decide, Draft, pairingAt } from './draft';
import { halvesOf, NOWHERE, type Halves, type Patch } from './edit';
import { acceptedNames } from './naming';
import type { Made } from './outcome';

export const SCOPES = ['gap', 'sentence', 'passage'] as const;

/** What was confirmed is never demoted, and what the model has not answered cannot be accepted. */
function takeGap(draft: Draft, at: Located, review: Review, withNames = false): void {
  const old = at.proof.decisions.get(at.gap);
  if (withNames && review === 'confirmed' && !old?.namesRead && isAnswered(at.proof, at.gap))
    draft.take(at, review, { namesRead: true });
  else if (old ? old.review === 'unread' && review === 'confirmed' : isAnswered(at.proof, at.gap))
    draft.take(at, review);
}

/** The first and last gaps of the sentence that the gap is in, or ends. */
export function sentenceAround(proof: Marked, gap: number): Stretch {
  const ends = (at: number): boolean => endsSentence(stopOf(marksAt(proof, at)));
  let [from, to] = [gap, Math.min(Math.max(gap, 1), proof.passage.units.length)];
  while (from > 0 && !ends(from - 1)) from--;
  while (to < proof.passage.units.length && !ends(to)) to++;
  return { from, to };
}

/** Gaps beyond `seen`, which is what the screen showed, cannot have been read and are recorded so. */
export function accept(
  state: BookState,
  at: Located,
  scope: (typeof SCOPES)[number],
  seen: Stretch<Address> | null,
): Made {
  const draft = new Draft(state);
  if (scope === 'gap') {
    takeGap(draft, at, 'confirmed');
    return { action: 'accept', gaps: draft.gaps };
  }
  const { proofs } = state.blocks[at.block]!;
  const all = ({ passage }: Marked): Stretch => ({ from: 0, to: passage.units.length });
  const isSeen = ({ passage }: Marked, gap: number): boolean =>
    seen !== null && seen.from <= addressOf(passage, gap) && addressOf(passage, gap) <= seen.to;
  const names: Span[][] = [];
  const take = (proof: Located['proof'], { from, to }: Stretch): void => {
    const withNames = state.naming && proof.suggestion?.names !== undefined;
    // A name goes with the gap at its end.
    names.push(
      acceptedNames(state, proof, (name) => {
        if (name.to < from || name.to > to) return undefined;
        return isSeen(proof, name.from) && isSeen(proof, name.to) ? 'confirmed' : 'unread';
      }),
    );
    for (const gap of gapsOf({ from, to })) {
      takeGap(draft, { ...at, proof, gap }, isSeen(proof, gap) ? 'confirmed' : 'unread', withNames);
      const notes = scope === 'passage' ? sourceGap(proof.passage, gap).notes : [];
      for (const note of notes) take(proofs[note]!, all(proofs[note]!));
    }
  };
  const range = scope === 'passage' ? all(at.proof) : sentenceAround(at.proof, at.gap);
  take(at.proof, range);
  return {
    action: scope === 'passage' ? 'acceptPassage' : 'acceptSentence',
    gaps: draft.gaps,
    add: names.flat(),
    cursor: addressOf(at.proof.passage, range.to),
  };
}

/** The gaps of the suggested pairs that the model is less sure of, at either end. */
const gapsOfDoubtfulPairs = ({ pairs }: Pairing, threshold: number): Set<Address> =>
  new Set(
    pairs
      .map(endsOf)
      .filter((ends) => ends.some(({ fixed, placed }) => !fixed && placed.confidence < threshold))
      .flatMap((ends) => ends.map(({ address }) => address)),
  );

/** Accepts, as unread, every undecided gap, pair and name that the model is at least this sure of. */
export function acceptAbove(
  state: BookState,
  threshold: number,
  within: Stretch<Address> = { from: NOWHERE, to: END },
): Patch {
  const [gaps, draft] = [[] as Halves[number][], new Draft(state)];
  const passages = state
    .blocksOver(within)
    .flatMap((block) => state.blocks[block]!.proofs.map((proof) => ({ block, proof })));
  for (const { block, proof } of passages) {
    if (proof.passage.kind === 'heading') continue;
    const doubtful = gapsOfDoubtfulPairs(pairingAt(state, { block, proof }), threshold);
    for (let gap = 0; gap <= proof.passage.units.length; gap++) {
      const marks = marksAt(proof, gap);
      const isOpen = isAnswered(proof, gap) && !proof.decisions.has(gap) && gap + marks.length > 0;
      if (!isOpen || certaintyAt(proof, gap) < threshold) continue;
      if (proof.partial?.has(gap) || marks.some(({ mark }) => pairKind(mark))) {
        if (!doubtful.has(addressOf(proof.passage, gap)))
          draft.take({ block, proof, gap }, 'unread');
        continue;
      }
      // An empty gap's offer is not kept: a long book has millions, and they teach nothing.
      const risk = Number((1 - stopCertaintyAt(proof, gap)).toFixed(4));
      const halves =
        marks.length > 0
          ? decide({ proof, gap }, marks, 'unread')
          : halvesOf(proof.passage, gap, { marks, review: 'unread', answered: null, risk });
      gaps.push(...halves.filter(([, half]) => half));
    }
  }
  const add = passages.flatMap(({ proof }) =>
    acceptedNames(state, proof, ({ confidence }) =>
      confidence < threshold ? undefined : 'unread',
    ),
  );
  return { action: 'acceptAbove', gaps: gaps.concat(draft.gaps), add };
}
