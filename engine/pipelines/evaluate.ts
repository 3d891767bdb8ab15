import { Refusal } from '../../core/messages/refusal';
import { givensOf } from '../../core/marks/givens';
import { freshProof, type SuggestedName } from '../../core/marks/proof';
import { NameScorecard } from '../../core/scoring/names';
import { Scorecard, SHORTEST_SCORED, type Evaluation } from '../../core/scoring/scorecard';
import type { Passage } from '../../core/text/book';
import { hasStops, type Gold } from './gold';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';

const PASSAGES_AT_ONCE = 100;

/** A passage that its editor left bare is no gold. */
const hasGoldMarks = (passage: Passage): boolean =>
  passage.kind !== 'heading' && passage.units.length >= SHORTEST_SCORED && hasStops(passage);

/** Punctuates the gold afresh and scores the result, with its names where it labels them. */
export async function evaluate(
  punctuator: Punctuator,
  gold: readonly Gold[],
  progress: Progress = unwatched,
): Promise<Evaluation> {
  const named = new Map<Gold, { passage: Passage; names: readonly SuggestedName[] }[]>(
    gold.filter(({ names }) => names && punctuator.network.can('names')).map((one) => [one, []]),
  );
  const scored = gold.flatMap((record) =>
    record.passages
      .filter((passage) => named.has(record) || hasGoldMarks(passage))
      .map((passage) => ({ passage, record })),
  );
  if (scored.length === 0)
    throw new Refusal(
      '{0}: no punctuated passage has the {1} characters that scoring needs',
      String(gold[0]?.provenance.work),
      SHORTEST_SCORED,
    );
  const scorecard = new Scorecard();
  for (let first = 0; first < scored.length; first += PASSAGES_AT_ONCE) {
    const some = scored.slice(first, first + PASSAGES_AT_ONCE);
    const suggestions = await punctuator.suggest(
      some.map(({ passage }) => ({ passage, givens: givensOf(passage, new Map(), 'redo') })),
    );
    some.forEach(({ passage, record }, at) => {
      if (hasGoldMarks(passage))
        scorecard.add(freshProof(first + at, passage, suggestions[at]), record.provenance);
      named.get(record)?.push({ passage, names: suggestions[at]!.names! });
    });
    await progress((first + some.length) / scored.length);
  }
  if (named.size === 0) return scorecard.result();
  const names = new NameScorecard();
  for (const [record, suggested] of named) names.add(record.names!, suggested);
  return { ...scorecard.result(), names: names.result() };
}
