// Some requests as the network reads them, one after another, and its answer cut up among them again.
import { NAME_SCORES } from '../../core/decode/names';
import { PAIR_SCORES } from '../../core/decode/pairs';
import type { Request } from '../../core/decode/request';
import type { Scores } from '../../core/decode/suggest';
import { LABELS } from '../../core/marks/proof';
import { knownOf } from '../../core/model/known';
import type { Vocabulary } from '../../core/model/vocabulary';
import type { Answer, Question } from '../models/network';

const STEPS = 0xffff;

/** An answer as it is cached. Suggestions are made from this form, whether or not it was. */
export function rounded({ stops, pairs, names }: Answer): Uint16Array {
  const steps = new Uint16Array(stops.length + pairs.length + names.length);
  let at = 0;
  for (const head of [stops, pairs, names])
    for (let cell = 0; cell < head.length; cell++) steps[at++] = head[cell]! * STEPS + 0.5;
  return steps;
}

function questionOf({ passage, givens, before, after }: Request, vocabulary: Vocabulary): Question {
  const units =
    before.length + after.length > 0 ? [...before, ...passage.units, ...after] : passage.units;
  const tokens = vocabulary.tokensOf({ kind: passage.kind, units });
  const known = new Int32Array(2 * tokens.length);
  // A later segment's first gap is the earlier one's to answer, and says nothing here.
  const skipped = before.length > 0 ? 2 : 0;
  known.set(knownOf(givens).subarray(skipped), 2 * before.length + skipped);
  return { tokens, known };
}

export class Pack {
  readonly question: Question;
  /** The row at which each request's own question begins. */
  private readonly firsts: number[] = [];

  /** Each request's closing token gives way to the next one's opening token, as in training. */
  constructor(
    readonly requests: readonly Request[],
    vocabulary: Vocabulary,
  ) {
    const questions = requests.map((request) => questionOf(request, vocabulary));
    const length = questions.reduce((sum, { tokens }) => sum + tokens.length - 1, 1);
    this.question = { tokens: new Int32Array(length), known: new Int32Array(2 * length) };
    let at = 0;
    for (const { tokens, known } of questions) {
      this.firsts.push(at);
      this.question.tokens.set(tokens, at);
      this.question.known.set(known, 2 * at);
      at += tokens.length - 1;
    }
  }

  /** Each request's own copy of its part of a `rounded` answer. With none, every score is zero. */
  scoresIn(steps: Uint16Array | undefined, withNames: boolean): Scores[] {
    const rows = this.question.tokens.length;
    return this.requests.map(({ givens, before }, nth) => {
      const head = (widthsBefore: number, width: number): Float32Array => {
        const first = rows * widthsBefore + (this.firsts[nth]! + before.length) * width;
        // The last row is about the unit after the last gap.
        const scores = new Float32Array((givens.length + 1) * width);
        for (let at = 0; steps && at < scores.length; at++) scores[at] = steps[first + at]! / STEPS;
        return scores;
      };
      return {
        stops: head(0, LABELS),
        pairs: head(LABELS, PAIR_SCORES),
        names: withNames ? head(LABELS + PAIR_SCORES, NAME_SCORES) : undefined,
      };
    });
  }
}
