import { Refusal } from '../../core/messages/refusal';
import { givensOf } from '../../core/marks/givens';
import { freshProof } from '../../core/marks/proof';
import { Scorecard, SHORTEST_SCORED, type Evaluation } from '../../core/scoring/scorecard';
import { hasStops, type Gold } from './gold';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';

const PASSAGES_AT_ONCE = 100;

/** Punctuates the gold afresh and scores the result. A passage that its editor left bare is no gold. */
export async function evaluate(
  punctuator: Punctuator,
  gold: readonly Gold[],
  progress: Progress = unwatched,
): Promise<Evaluation> {
  const scored = gold.flatMap(({ passages, provenance }) =>
    passages
      .filter(
        (passage) =>
          passage.kind !== 'heading' &&
          passage.units.length >= SHORTEST_SCORED &&
          hasStops(passage),
      )
      .map((passage) => ({ passage, provenance })),
  );
  if (scored.length === 0)
    throw new Refusal(
      `${gold[0]?.provenance.work}: no punctuated passage has the ${SHORTEST_SCORED} characters that scoring needs`,
    );
  const scorecard = new Scorecard();
  for (let first = 0; first < scored.length; first += PASSAGES_AT_ONCE) {
    const some = scored.slice(first, first + PASSAGES_AT_ONCE);
    const suggestions = await punctuator.suggest(
      some.map(({ passage }) => ({ passage, givens: givensOf(passage, new Map(), 'redo') })),
    );
    some.forEach(({ passage, provenance }, at) =>
      scorecard.add(freshProof(first + at, passage, suggestions[at]), provenance),
    );
    await progress((first + some.length) / scored.length);
  }
  return scorecard.result();
}
