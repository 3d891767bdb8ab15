// How often the editor's two offers are right: a choice between readings, and a fix made elsewhere.
import { byScholar } from '../core/edits/draft';
import { stopOf, type Stop } from '../core/text/marks';
import { marksAt, offerAt, sourceMarksAt } from '../core/marks/proof';
import type { Decision, Proof } from '../core/marks/proof';
import { depthFor } from '../core/review/budget';
import { doubtsIn } from '../core/review/passes';
import { choiceAt, type StopsAtGaps } from '../core/review/readings';
import { reviewTallyOf } from '../core/review/tally';
import { repeatsOf } from '../core/search/repeats';
import { TABLES_ALONE } from '../core/text/folding';
import { punctuated } from '../engine/pipelines/punctuate';
import { loadModel, print, worksIn } from './support';

const BUDGET = 0.1;
const LENGTHS = [2, 3, 4, 5, 6];

interface Work {
  readonly proofs: readonly Proof[];
  readonly keys: readonly Int32Array[];
}

const goldAt = ({ passage }: Proof, gap: number): Stop | null =>
  stopOf(sourceMarksAt(passage, gap)) ?? null;
const breaksRightly = (proof: Proof, reading: StopsAtGaps): boolean =>
  [...reading].every(([gap, stop]) => !stop === !goldAt(proof, gap));

/** The count of doubtful breaks, and for each choice the reading that has the gold's, or -1. */
function choicesIn({ proofs }: Work): { doubts: number; taken: number[] } {
  const parts = proofs.map(
    (proof) => [proof, { from: 0, to: proof.passage.units.length }] as const,
  );
  const depth = depthFor(reviewTallyOf(parts, 0).breaks, BUDGET);
  const doubts = proofs.flatMap((proof) =>
    doubtsIn(proof, 'breaks', { depth, threshold: 0 }).map((gap) => ({ proof, gap })),
  );
  const taken = doubts.flatMap(({ proof, gap }) => {
    const choice = choiceAt(proof, gap, depth);
    return choice?.gaps[0] === gap
      ? choice.readings.findIndex((reading) => breaksRightly(proof, reading))
      : [];
  });
  return { doubts: doubts.length, taken };
}

/** Every gap is confirmed in order. For each place offered after a fix, whether the gold agrees. */
function offersIn({ proofs: fresh, keys }: Work, shared: number): boolean[] {
  const proofs = fresh.map((proof) => ({ ...proof, decisions: new Map<number, Decision>() }));
  const confirm = (proof: (typeof proofs)[number], gap: number): void => {
    const [stop, answered] = [goldAt(proof, gap), offerAt(proof, gap)];
    proof.decisions.set(gap, {
      marks: stop ? [byScholar(stop)] : [],
      review: 'confirmed',
      answered,
    });
  };
  const verdicts: boolean[] = [];
  proofs.forEach((proof, source) => {
    for (let gap = 1; gap <= proof.passage.units.length; gap++) {
      if (proof.decisions.has(gap)) continue;
      const isWrong = goldAt(proof, gap) !== (stopOf(marksAt(proof, gap)) ?? null);
      confirm(proof, gap);
      if (!isWrong) continue;
      for (const { passage, reading } of repeatsOf(proofs, keys, source, [gap], shared)) {
        const there = proofs[passage]!;
        verdicts.push([...reading].every(([at, stop]) => goldAt(there, at) === stop));
        // A place is counted once.
        for (const at of reading.keys()) confirm(there, at);
      }
    }
  });
  return verdicts;
}

export async function review(paths: string[]): Promise<void> {
  const model = await loadModel();
  const works: Work[] = [];
  for (const passages of (await worksIn(paths)).values()) {
    const proofs: Proof[] = [];
    const paragraphs = passages.map((passage) => [passage]);
    for await (const [proof] of punctuated(model, paragraphs, 'redo')) proofs.push(proof!);
    works.push({ proofs, keys: passages.map(({ units }) => TABLES_ALONE.keysOf(units)) });
  }

  const choices = works.map(choicesIn);
  const doubts = choices.reduce((sum, work) => sum + work.doubts, 0);
  const taken = choices.flatMap((work) => work.taken);
  const share = (nth: number): number =>
    (100 * taken.filter((one) => one === nth).length) / taken.length;
  print([
    ['doubtful breaks', 'choices', 'as shown, %', 'other, %', 'third, %', 'none, %'],
    [doubts, taken.length, ...[0, 1, 2, -1].map(share)],
  ]);
  print([
    ['units shared', 'places offered', 'right, %', 'right less wrong'],
    ...LENGTHS.map((shared) => {
      const verdicts = works.flatMap((work) => offersIn(work, shared));
      const right = verdicts.filter(Boolean).length;
      return [
        shared,
        verdicts.length,
        (100 * right) / verdicts.length,
        2 * right - verdicts.length,
      ];
    }),
  ]);
}
