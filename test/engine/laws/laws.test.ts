// Random sequences of every editing command, through the engine, beside a naive model of the book.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';
import { SOAK, upload } from '../../support/files';
import { MOVES } from './moves';
import { LINES, paragraphsIn } from './naive';
import { CROSSED, LONG, Play } from './play';

const COMMANDS = SOAK ? 100_000 : 1200;
const LENGTH = 40;

const OTHERS = {
  undo: (play) => play.travel('undo'),
  redo: (play) => play.travel('redo'),
  look: (play, random) => play.look(random),
  restart: (play) => play.restart(),
  copy: (play) => play.copy(),
  update: (play) => play.update(),
};
const WEIGHTS = {
  enclose: 8,
  move: 8,
  delete: 6,
  mark: 5,
  undo: 6,
  look: 6,
  restart: 1,
  copy: 1,
  update: 1,
  set: 1,
  transfer: 1,
  witness: 1,
  pair: 1,
  regularise: 1,
  acceptAbove: 1,
  heading: 2,
  name: 4,
};

const step = fc.record({
  move: fc.oneof(
    ...Object.keys({ ...MOVES, ...OTHERS }).map((move) => ({
      arbitrary: fc.constant(move),
      weight: WEIGHTS[move] ?? 3,
    })),
  ),
  place: fc.noBias(fc.nat(9999)),
  reach: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 25 })),
  nth: fc.noBias(fc.nat(59)),
  flag: fc.boolean(),
});

test.each([
  ['bare', 0.5],
  ['suggesting', 0.3],
  ['crossed', 0.1],
  ['long', 0.1],
])(
  'any commands do just what they say, and leave a %s book that lasts',
  { timeout: SOAK ? 14_400_000 : 300_000 },
  async (manner, share) => {
    const engine = await startEngine();
    let played = 0;
    const steps = fc.array(step, { minLength: 0, maxLength: 2 * LENGTH, size: 'max' });
    await fc.assert(
      fc.asyncProperty(steps, async (sequence) => {
        const play = new Play(
          engine,
          ({ long: LONG, crossed: CROSSED }[manner] ?? LINES).join('\n'),
          manner === 'suggesting',
        );
        [play.id] = await play.api.addBooks(
          [upload('書.txt', play.source)],
          { lines: 'paragraphs' },
          `書${played++}`,
        );
        await play.api.openBook(play.id);
        await play.api.configureBook(play.id, {
          additions: play.suggesting ? 'everywhere' : 'nowhere',
          names: true,
        });
        play.book = {
          paragraphs: paragraphsIn(play.state()),
          remarks: [],
          editorial: { sigla: [], pairs: [], regularised: [] },
        };
        if (play.suggesting) await play.settle(false);
        for (const { move, ...random } of sequence) {
          const before = play.printed();
          try {
            await (OTHERS[move]?.(play, random) ?? play.edit(move, random));
            play.expectNaiveBook();
          } catch (error) {
            error.message += `\n${before}\n${move} ${play.lastCommand}\n${play.printed()}`;
            throw error;
          }
          played++;
        }
        await play.copy();
        await play.roundTrip();
      }),
      { numRuns: Math.ceil((1.4 * share * COMMANDS) / LENGTH) },
    );
    expect(played).toBeGreaterThan(share * COMMANDS * (SOAK ? 1 : 0.5));
  },
);
