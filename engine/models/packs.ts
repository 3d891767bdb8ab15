// A run of the network costs as much as a dozen tokens, so a file's short passages share theirs.
// They are read one after another, as the network met passages in training.
import type { Answer, Question } from './network';

const SHORT = 48;
/** With fewer than this there is little to gain, and each is read alone as the editor reads it. */
const FEWEST = 64;

/** Consecutive short questions, up to `window` tokens to a pack, and each other in a pack of its own. */
function packsOf(questions: readonly Question[], window: number): Question[][] {
  const isShort = ({ tokens }: Question): boolean => tokens.length <= SHORT;
  if (questions.filter(isShort).length < FEWEST) return questions.map((one) => [one]);
  const packs: Question[][] = [];
  let room = 0;
  for (const question of questions) {
    const size = question.tokens.length - 1;
    if (isShort(question) && size <= room) packs.at(-1)!.push(question);
    else {
      packs.push([question]);
      room = isShort(question) ? window - 1 : 0;
    }
    room -= size;
  }
  return packs;
}

/** Each one's closing token gives way to the next one's opening token. */
function joined(pack: readonly Question[]): Question {
  const length = pack.reduce((sum, { tokens }) => sum + tokens.length - 1, 1);
  const whole = { tokens: new Int32Array(length), known: new Int32Array(2 * length) };
  pack.reduce((at, { tokens, known }) => {
    whole.tokens.set(tokens, at);
    whole.known.set(known, 2 * at);
    return at + tokens.length - 1;
  }, 0);
  return whole;
}

export async function askInPacks(
  questions: readonly Question[],
  window: number,
  ask: (questions: readonly Question[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const packs = packsOf(questions, window);
  const wholes = packs.map(joined);
  return (await ask(wholes)).flatMap((answer, nth) => {
    let next = 0;
    return packs[nth]!.map(({ tokens: { length } }) => {
      const first = (next += length - 1) - (length - 1);
      const rows = (all: Float32Array): Float32Array => {
        const width = all.length / wholes[nth]!.tokens.length;
        return all.subarray(first * width, (first + length) * width);
      };
      const { stops, pairs, names, hidden } = answer;
      return {
        stops: rows(stops),
        pairs: rows(pairs),
        names: rows(names),
        hidden: rows(hidden),
      };
    });
  });
}
