import { Refusal } from '../../core/messages/refusal';
import { isStop, pairKind } from '../../core/text/marks';
import { freshProof, type SuggestedName } from '../../core/marks/proof';
import { NameScorecard } from '../../core/scoring/names';
import { Scorecard, SHORTEST_SCORED, type Evaluation } from '../../core/scoring/scorecard';
import { withTheirNotes, type Passage } from '../../core/text/book';
import { hasStops, type Gold } from './gold';
import type { Punctuator } from '../models/punctuator';
import { inOrder } from '../pool/in-order';
import { unwatched, type Progress } from '../progress';
import type { Own } from '../references/own';
import { punctuated } from './punctuate';

/** A passage that its editor left bare is no gold. */
const hasGoldMarks = (passage: Passage): boolean =>
  passage.kind !== 'heading' && passage.units.length >= SHORTEST_SCORED && hasStops(passage);

/** Its stops and pairs could otherwise tell where a long paragraph is best cut. */
function bare(passage: Passage): Passage {
  const gaps = Array.from(passage.gaps, ([gap, source]) => {
    const marks = source.marks.filter(({ mark }) => !isStop(mark) && !pairKind(mark));
    return [gap, { ...source, marks }] as const;
  });
  return { ...passage, gaps: new Map(gaps) };
}

const unitsIn = (records: readonly Gold[]): number =>
  records.flatMap(({ passages }) => passages).reduce((sum, { units }) => sum + units.length, 0);

/** Each passage of a work, with the suggestion that `punctuate` makes when given it all without marks. */
async function* readWork(punctuator: Punctuator, records: readonly Gold[], index?: string) {
  const owners = records.flatMap((record) =>
    record.passages.map((passage) => ({ passage, record })),
  );
  const paragraphs = records.flatMap(({ passages }) => withTheirNotes(passages.map(bare)));
  // The work that is being scored is left out of its references.
  const owns = records.map(({ own, provenance }): Own => own ?? { titles: [provenance.work] });
  const own = {
    titles: [...new Set(owns.flatMap(({ titles = [] }) => titles))],
    hashes: [...new Set(owns.flatMap(({ hashes = [] }) => hashes))],
  };
  const references = index === undefined ? undefined : { index, own };
  for await (const proofs of punctuated(punctuator, paragraphs, 'redo', { references }))
    for (const proof of proofs) yield { ...owners[proof.index]!, suggestion: proof.suggestion! };
}

/** The works in turn. The next few are begun meanwhile, so that short ones too keep the device busy. */
async function* readAsWorks(punctuator: Punctuator, gold: readonly Gold[], index?: string) {
  const works = new Map<string, Gold[]>();
  for (const record of gold)
    if (!works.get(record.provenance.work)?.push(record))
      works.set(record.provenance.work, [record]);
  const begin = async (records: readonly Gold[]) => {
    const rest = readWork(punctuator, records, index);
    return { first: await rest.next(), rest };
  };
  const lookahead = { ahead: punctuator.processor.ahead, sizeOf: unitsIn };
  for await (const { first, rest } of inOrder(works.values(), begin, lookahead)) {
    if (!first.done) yield first.value;
    yield* rest;
  }
}

/** Punctuates each work of the gold afresh and scores the result, with its names where it labels them. */
export async function evaluate(
  punctuator: Punctuator,
  gold: readonly Gold[],
  progress: Progress = unwatched,
  references?: string,
): Promise<Evaluation> {
  const named = new Map<Gold, { passage: Passage; names: readonly SuggestedName[] }[]>(
    gold.filter(({ names }) => names && punctuator.network.can('names')).map((one) => [one, []]),
  );
  if (named.size === 0 && !gold.some(({ passages }) => passages.some(hasGoldMarks)))
    throw new Refusal(
      '{0}: no punctuated passage has the {1} characters that scoring needs',
      String(gold[0]?.provenance.work),
      SHORTEST_SCORED,
    );
  const scorecard = new Scorecard();
  const total = gold.reduce((sum, { passages }) => sum + passages.length, 0);
  let done = 0;
  for await (const { passage, record, suggestion } of readAsWorks(punctuator, gold, references)) {
    if (hasGoldMarks(passage))
      scorecard.add(freshProof(done, passage, suggestion), record.provenance);
    named.get(record)?.push({ passage, names: suggestion.names! });
    await progress(++done / total);
  }
  if (named.size === 0) return scorecard.result();
  const names = new NameScorecard();
  for (const [record, suggested] of named) names.add(record.names!, suggested);
  return { ...scorecard.result(), names: names.result() };
}
