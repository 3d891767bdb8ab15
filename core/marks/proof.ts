import type { PlacedRemark } from '../spans/placing';
import type { AuthorId } from '../spans/span';
import type { Stretch } from '../text/address';
import { sourceGap, type Passage, type PassageIndex } from '../text/book';
import { labelOf, pairKind, stopOf, STOPS, type Mark, type Origin } from '../text/marks';
import { overlaid, type EndSort } from './partial';

export interface PlacedMark {
  readonly mark: Mark;
  readonly origin: Origin;
  /** The model's probability for it, or 1 where no model is its origin. */
  readonly confidence: number;
  /** On an end of a pair that was decided whole, perhaps at its other end. */
  readonly review?: Review;
}

/** No stop, then each of STOPS. */
export const LABELS = STOPS.length + 1;

/** A stretch that takes a 專名線. `from` and `to` are gaps of its passage. */
export interface SuggestedName {
  readonly from: number;
  readonly to: number;
  readonly confidence: number;
}

/** What a model makes of one passage. */
export interface Suggestion {
  readonly model: string;
  /** LABELS probabilities for each gap, which are NaN where the model has not yet been. */
  readonly chances: Float32Array;
  /** Each undecided gap that holds marks, with those of the source that stay. */
  readonly marks: ReadonlyMap<number, readonly PlacedMark[]>;
  /** In order. Absent where the model knows no names. */
  readonly names?: readonly SuggestedName[];
}

/** The part of a suggestion that is about one gap. */
export interface Offer {
  readonly model: string;
  readonly chances: readonly number[];
  readonly marks: readonly PlacedMark[];
}

/** `unread` was accepted in bulk. Only `confirmed` gaps are training data. */
export type Review = 'unread' | 'confirmed';

export interface Decision {
  readonly marks: readonly PlacedMark[];
  readonly review: Review;
  /** What the model offered when the gap was first decided, if it had answered by then. */
  readonly answered: Offer | null;
  /** For an empty gap accepted in bulk, in place of the offer: the chance that it lacks a stop. */
  readonly risk?: number;
  /** It was confirmed with its sentence while names were suggested, so it is known to lack no name. */
  readonly namesRead?: true;
  /** Its break was a doubt when it was confirmed, in a review of this share of the gaps. */
  readonly budget?: number;
  /**
   * It is partial, and speaks only for these sorts of end. Its marks are its ends and the source's,
   * and it is always `unread`.
   */
  readonly only?: readonly EndSort[];
  /** Who made it, if that is not the author of the edit that brought it, as after a merge. */
  readonly author?: AuthorId;
}

/** A passage with its marks: the source's, overlaid by the model's, overlaid by the scholar's. */
export interface Marked {
  readonly passage: Passage;
  readonly suggestion: Suggestion | null;
  readonly decisions: ReadonlyMap<number, Decision>;
  /** The partial decisions, whose gaps count as undecided. */
  readonly partial?: ReadonlyMap<number, Decision>;
  readonly remarks: readonly PlacedRemark[];
  /** The stretches that the scholar has said are no names. */
  readonly rejectedNames?: readonly Stretch[];
}

export interface Proof extends Marked {
  /** Its place among the passages of its book, or of its block. */
  readonly index: PassageIndex;
  /** For a writer, where the wording was changed: the same passage over the base text. */
  readonly base?: Proof;
}

const UNDECIDED: Proof['decisions'] = new Map();

/** A passage that no scholar has touched. */
export const freshProof = (
  index: number,
  passage: Passage,
  suggestion: Suggestion | null = null,
): Proof => ({
  index,
  passage,
  suggestion,
  decisions: UNDECIDED,
  remarks: [],
});

/** A gap is doubtful when the model gives what it shows less than this probability. */
export const DOUBTFUL_BELOW = 0.75;

const NONE: readonly PlacedMark[] = [];

export const sourceMarksAt = (passage: Passage, gap: number): readonly PlacedMark[] =>
  passage.gaps.has(gap)
    ? sourceGap(passage, gap).marks.map(({ mark }) => ({ mark, origin: 'source', confidence: 1 }))
    : NONE;

export function marksAt(
  { passage, suggestion, decisions, partial }: Marked,
  gap: number,
): readonly PlacedMark[] {
  const decision = decisions.get(gap);
  if (decision) return decision.marks;
  const ends = partial?.get(gap);
  if (!suggestion) return ends?.marks ?? sourceMarksAt(passage, gap);
  const offered = suggestion.marks.get(gap) ?? NONE;
  return ends ? overlaid(offered, ends) : offered;
}

/** A gap's decision, whole or partial. */
export const storedAt = ({ decisions, partial }: Marked, gap: number): Decision | undefined =>
  decisions.get(gap) ?? partial?.get(gap);

/** How one of a gap's marks was decided, if it was. */
export function reviewOf(proof: Marked, gap: number, placed: PlacedMark): Review | undefined {
  const decision = storedAt(proof, gap);
  if (!decision || (decision.only && !decision.marks.includes(placed))) return undefined;
  if (placed.origin === 'scholar' && pairKind(placed.mark)) return 'confirmed';
  return placed.review ?? decision.review;
}

export const isAnswered = ({ suggestion }: Marked, gap: number): boolean =>
  suggestion !== null && !Number.isNaN(suggestion.chances[gap * LABELS]);

export function offerAt(proof: Marked, gap: number): Offer | null {
  const { suggestion, decisions } = proof;
  const decision = decisions.get(gap);
  if (decision) return decision.answered;
  if (!suggestion || !isAnswered(proof, gap)) return null;
  const chances = suggestion.chances.subarray(gap * LABELS, (gap + 1) * LABELS);
  return {
    model: suggestion.model,
    chances: Array.from(chances, roundChance),
    marks: marksAt(proof, gap),
  };
}

export const roundChance = (chance: number): number => Math.round(chance * 1000) / 1000;

/** The probability that the gap's stop, or its lack of one, is right. */
export function stopCertaintyAt(proof: Marked, gap: number): number {
  if (!isAnswered(proof, gap) || proof.decisions.has(gap)) return 1;
  return proof.suggestion!.chances[gap * LABELS + labelOf(stopOf(marksAt(proof, gap)))]!;
}

/** The least probability among the gap's stop and its paired marks, and at the first, the passage's kind. */
export const certaintyAt = (proof: Marked, gap: number): number =>
  proof.decisions.has(gap)
    ? 1
    : marksAt(proof, gap).reduce(
        (least, { mark, confidence, review }) =>
          pairKind(mark) && !review ? Math.min(least, confidence) : least,
        Math.min(stopCertaintyAt(proof, gap), gap === 0 ? (proof.passage.certainty ?? 1) : 1),
      );

/** The label of the likeliest stop at a gap, leaving "none" aside. */
export function likeliestStop(chances: Float32Array, gap: number): number {
  let best = 1;
  for (let label = 2; label < LABELS; label++)
    if (chances[gap * LABELS + label]! > chances[gap * LABELS + best]!) best = label;
  return best;
}
