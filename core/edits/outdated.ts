// What was accepted unread stays as it is. This finds what the model would no longer suggest, since the
// scholar has banned a stop, listed a term or rejected a name, and makes it agree.
import { Terms } from '../decode/terms';
import { restrictStops, SHORT_NOTE, type HouseStyle } from '../marks/house-style';
import { isName } from '../marks/names';
import { LABELS, likeliestStop, marksAt, reviewOf, type Proof } from '../marks/proof';
import type { Span } from '../spans/span';
import { addressOf, gapsOf, type Address } from '../text/address';
import type { Fold } from '../text/folding';
import { isStop, labelOf, pairKind, STOPS, type Stop } from '../text/marks';
import { wordsOf } from '../text/typed';
import type { BookState } from './book-state';
import { Draft, pairAt } from './draft';
import type { Patch } from './edit';
import { removePair } from './pairing';
import { located } from './selection';

export interface OutdatedMark {
  readonly address: Address;
  /** Its place among the gap's marks. */
  readonly nth: number;
  /** The stop that is to stand in its place, if any. */
  readonly heir: Stop | null;
}

/** The allowed stop that the model thought likeliest when the gap was accepted. */
function heirOf(proof: Proof, gap: number, banned: Stop, allowed: readonly Stop[]): Stop {
  const chances = Float32Array.from(
    proof.decisions.get(gap)?.answered?.chances ??
      Array.from({ length: LABELS }, (_, label) => Number(label === labelOf(banned))),
  );
  restrictStops(chances, allowed);
  return STOPS[likeliestStop(chances, 0) - 1]!;
}

/** Finds the model's unread marks that one house style forbids. It remembers each passage's. */
export class Bans {
  private readonly terms = new Terms();
  private readonly found = new WeakMap<Proof, OutdatedMark[]>();

  constructor(
    private readonly style: HouseStyle,
    readonly fold: Fold,
  ) {
    for (const { units } of style.terms.map(wordsOf))
      if (units.length > 1) this.terms.add(fold.keysOf(units), 1);
  }

  private find(proof: Proof): OutdatedMark[] {
    const { stops, shortNotesStopped } = this.style;
    const { passage, decisions, partial } = proof;
    const terms = this.terms.isEmpty ? [] : this.terms.in(this.fold.keysOf(passage.units));
    const inTerm = new Set(terms.flatMap(({ from, to }) => gapsOf({ from: from + 1, to: to - 1 })));
    const size = passage.units.length;
    const endsBare = !shortNotesStopped && passage.kind === 'note' && size <= SHORT_NOTE;
    return [...decisions.keys(), ...(partial?.keys() ?? [])].flatMap((gap) =>
      marksAt(proof, gap).flatMap((placed, nth): OutdatedMark[] => {
        const { mark, origin } = placed;
        if (origin !== 'model' || reviewOf(proof, gap, placed) !== 'unread') return [];
        const address = addressOf(passage, gap);
        if (inTerm.has(gap) || (isStop(mark) && endsBare && gap === size))
          return [{ address, nth, heir: null }];
        if (!isStop(mark) || stops.includes(mark)) return [];
        return [{ address, nth, heir: heirOf(proof, gap, mark, stops) }];
      }),
    );
  }

  in(proof: Proof): OutdatedMark[] {
    const { stops, shortNotesStopped } = this.style;
    if (stops.length === STOPS.length && shortNotesStopped && this.terms.isEmpty) return [];
    if (!this.found.has(proof)) this.found.set(proof, this.find(proof));
    return this.found.get(proof)!;
  }
}

/** A passage's unread names that are rejected in the book. `taught` weighs confirmations against rejections. */
export const outdatedNames = ({ passage, remarks }: Proof, taught: Terms, fold: Fold): Span[] =>
  remarks
    .filter((part) => isName(part) && part.stored.state === 'suggested')
    .filter(({ from, to }) =>
      taught
        .in(fold.keysOf(passage.units.slice(from, to)))
        .some((name) => name.weight < 0 && name.to - name.from === to - from),
    )
    .map(({ stored }) => stored);

/** A pair goes whole. Every gap stays as unread as it was. */
export function redoOutdated(
  state: BookState,
  marks: readonly OutdatedMark[],
  names: readonly Span[],
): Patch {
  const draft = new Draft(state);
  for (const { address, nth, heir } of marks) {
    const at = located(state, address);
    const placed = marksAt(at.proof, at.gap)[nth]!;
    const pair = pairKind(placed.mark) && pairAt(state, at, nth);
    if (pair) removePair(draft, pair);
    else draft.replace({ address, nth }, heir && { ...placed, mark: heir });
  }
  return { action: 'redoUnread', gaps: draft.gaps, remove: names };
}
