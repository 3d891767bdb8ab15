import { expect, test } from 'vitest';
import { askInPacks } from '../../engine/models/packs';

const question = (size, id) => ({
  tokens: Int32Array.from({ length: size + 2 }, (_, at) => (at === 0 || at > size ? 2 : id)),
  known: new Int32Array(2 * (size + 2)).fill(id),
});

/** Each token's row is the token and what was known of it. */
async function asked(sizes) {
  const questions = sizes.map((size, at) => question(size, 10 + at));
  const lengths = [];
  const answers = await askInPacks(questions, 100, async (all) =>
    all.map(({ tokens, known }) => {
      lengths.push(tokens.length);
      const stops = Float32Array.from([...tokens].flatMap((token, at) => [token, known[2 * at]]));
      const none = new Float32Array();
      return { stops, pairs: none, names: none, hidden: none };
    }),
  );
  questions.forEach(({ tokens }, at) =>
    expect([...answers[at].stops.subarray(0, -2)]).toEqual(
      [...tokens.subarray(0, -1)].flatMap((token) => [token, 10 + at]),
    ),
  );
  return lengths;
}

test('many short passages share windows, and each gets its own rows back', async () =>
  expect(await asked([...Array(35).fill(8), 300, ...Array(33).fill(8)])).toEqual([
    100, 100, 100, 19, 302, 100, 100, 100,
  ]));

test('a few are read alone', async () => expect(await asked([8, 8, 3])).toEqual([10, 10, 5]));
