import { Refusal } from '../../core/messages/refusal';
import { givensOf } from '../../core/marks/givens';
import { freshProof, type SuggestedName } from '../../core/marks/proof';
import { NameScorecard } from '../../core/scoring/names';
import { Scorecard, SHORTEST_SCORED, type Evaluation } from '../../core/scoring/scorecard';
import type { Passage } from '../../core/text/book';
import { hasStops, type Gold } from './gold';
import type { Punctuator } from '../models/punctuator';
import { unwatched, type Progress } from '../progress';
import { suggestThrough } from './section';

/** A passage that its editor left bare is no gold. */
const hasGoldMarks = (passage: Passage): boolean =>
  passage.kind !== 'heading' && passage.units.length >= SHORTEST_SCORED && hasStops(passage);

/** Punctuates each work of the gold afresh and scores the result, with its names where it labels them. */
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
  const works = new Map<string, typeof scored>();
  for (const one of scored) {
    const { work } = one.record.provenance;
    (works.get(work) ?? works.set(work, []).get(work)!).push(one);
  }
  let done = 0;
  for (const own of works.values()) {
    const first = done;
    for await (const suggestion of suggestThrough(
      punctuator,
      own.map(({ passage }) => ({ passage, givens: givensOf(passage, new Map(), 'redo') })),
    )) {
      const { passage, record } = own[done - first]!;
      if (hasGoldMarks(passage))
        scorecard.add(freshProof(done, passage, suggestion), record.provenance);
      named.get(record)?.push({ passage, names: suggestion.names! });
      await progress(++done / scored.length);
    }
  }
  if (named.size === 0) return scorecard.result();
  const names = new NameScorecard();
  for (const [record, suggested] of named) names.add(record.names!, suggested);
  return { ...scorecard.result(), names: names.result() };
}
