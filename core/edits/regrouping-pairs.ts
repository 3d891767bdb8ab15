// Keeps fixed pairs whole when the text under them is split, joined or made a note. The model reads
// such text again, so its own pairs need no care.
import { endsOf, isFirm, type End, type Pair } from '../marks/pairs';
import { reviewOf, type PlacedMark } from '../marks/proof';
import type { Stretch } from '../text/address';
import type { Located } from './book-state';
import { byScholar, pairingAt, type Draft } from './draft';
import { stretchOf } from './pairing';
import { addressIn, located } from './selection';

const fixedPairsIn = ({ state }: Draft, at: Located): Pair[] =>
  pairingAt(state, at).pairs.filter(({ opener, closer }) => opener.fixed && closer.fixed);

/** An end as it can stand in any gap, and still be as well read as it was in its own. */
function portable({ state }: Draft, { address, placed }: End): PlacedMark {
  const { proof, gap } = located(state, address);
  return placed.origin === 'source' ? placed : { ...placed, review: reviewOf(proof, gap, placed) };
}

/** Before a passage is parted at a gap. False where that would part a pair in a note, whose marks pair within it. */
export function partPairs(draft: Draft, at: Located): boolean {
  const address = addressIn(at);
  for (const pair of fixedPairsIn(draft, at)) {
    if (pair.from >= address || address >= pair.to) continue;
    if (at.proof.index > 0) return false;
    // Only firm ends are paired across paragraphs.
    for (const end of endsOf(pair)) if (!isFirm(end)) draft.replace(end, portable(draft, end));
    // A quotation is taken up again from one paragraph to the next, so the new one may not be passed over.
    if (pair.resumed.some((end) => end.address > address))
      draft.putEnd(at, byScholar(pair.opener.placed.mark), pair.to, true);
  }
  return true;
}

/** Before a paragraph is joined to the last, where an opener that takes a quotation up is one too many. */
export function joinPairs(draft: Draft, head: Located): void {
  for (const end of fixedPairsIn(draft, head).flatMap(({ resumed }) => resumed))
    if (end.address === addressIn(head)) draft.replace(end, null);
}

/**
 * Before some text is made a note. An end in it whose partner is outside moves to the main text
 * beside the note. False if there is none on that side.
 */
export function keepOutOfNote(draft: Draft, selection: Stretch<Located>): boolean {
  const { from, to } = stretchOf(selection);
  const size = selection.to.proof.passage.units.length;
  for (const pair of fixedPairsIn(draft, selection.from)) {
    const opener = [pair.opener, ...pair.resumed].find(
      ({ address }) => from <= address && address < to,
    );
    const closes = from < pair.to && pair.to <= to;
    if (closes && opener === pair.opener) continue;
    if (closes ? selection.from.gap === 0 : opener && selection.to.gap === size) return false;
    if (closes)
      draft
        .replace(pair.closer, null)
        .putEnd(selection.from, portable(draft, pair.closer), pair.from, false);
    else if (opener)
      draft.replace(opener, null).putEnd(selection.to, portable(draft, opener), pair.to, false);
  }
  return true;
}
