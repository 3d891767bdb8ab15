// Brings what is known of a passage's form to bear on the network's chances.
import type { Given } from '../marks/givens';
import { labelOf, type Stop } from '../text/marks';
import { DOUBTFUL_BELOW, LABELS } from '../marks/proof';
import type { Passage } from '../text/book';
import { followMetre } from './metre';
import { OPENING, PAIR_SCORES, QUOTE_OPENING } from './pairs';
import type { Scores } from './suggest';

const MID_SENTENCE: readonly Stop[] = ['，', '、', '；'];
const SHORTEST_STOPPED = 10;
/** Editors end nine in ten notes of this length with a full stop. */
const SHORTEST_STOPPED_NOTE = 20;

function move(
  chances: Float32Array,
  gap: number,
  from: readonly (Stop | undefined)[],
  to: Stop,
): void {
  for (const stop of from) {
    chances[gap * LABELS + labelOf(to)]! += chances[gap * LABELS + labelOf(stop)]!;
    chances[gap * LABELS + labelOf(stop)] = 0;
  }
}

/** In place. A long paragraph may come in pieces, of which this is the `first` or the `last`. */
export function followForm(
  { stops: chances, pairs }: Scores,
  passage: Passage,
  givens: readonly Given[],
  { first, last }: { readonly first: boolean; readonly last: boolean },
): void {
  const end = passage.units.length;
  if (passage.verse && first && last) followMetre(chances, passage, givens);
  for (const [gap, { pause }] of passage.gaps) {
    if (pause === 'part' || pause === 'stanza') move(chances, gap, MID_SENTENCE, '。');
    // A label is no part of a quotation, and an opener before it would hang over its note.
    if (pause === 'part') for (const column of OPENING) pairs[gap * PAIR_SCORES + column] = 0;
    if (pause === 'caesura' && gap === end) move(chances, gap, ['。'], '，');
  }
  // The network takes a short line of the classic, or the words after 注, for a subcommentary's lemma.
  const lemmaAt =
    passage.layer === '經' ? 0 : passage.gaps.get(0)?.pause && passage.layer === '注' ? 1 : -1;
  if (first && lemmaAt >= 0)
    for (const column of QUOTE_OPENING) pairs[lemmaAt * PAIR_SCORES + column] = 0;
  if (passage.kind === 'note' && last && end >= SHORTEST_STOPPED_NOTE)
    move(chances, end, [undefined, ...MID_SENTENCE], '。');
  if (passage.kind !== 'paragraph' || !last || passage.gaps.get(end)?.pause === 'caesura') return;
  // A short line, or one that may be a heading, can do without a stop.
  const stopped = end >= SHORTEST_STOPPED && (passage.certainty ?? 1) >= DOUBTFUL_BELOW;
  move(chances, end, stopped ? [undefined, ...MID_SENTENCE] : MID_SENTENCE, '。');
}
