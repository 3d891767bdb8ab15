import { expect, test } from 'vitest';
import { END } from '../../core/text/address';
import { judou, output } from '../support/command';
import { startEngine } from '../support/engine';
import { read, scratch } from '../support/files';

/** Made-up words, each with a stop of its own: the more of the text is learned, the more are known. */
function madeUp(seed, characters) {
  const next = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const signs = [...'甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥金木水火土'];
  const word = (nth) =>
    signs[nth % 27] + signs[Math.floor(nth / 27) + 9] + signs[(nth * 7) % 26] + '，；、'[nth % 3];
  const line = () => `${Array.from({ length: 33 }, () => word(next(250))).join('')}也。`;
  return Array.from({ length: characters / 100 }, line).join('\n');
}

const [LONG, SHORT] = [madeUp(1, 3000), madeUp(2, 1100)];

async function confirmed(engine, text, name) {
  const id = await engine.open(text, name, { lines: 'paragraphs' });
  for (const { first } of engine.state().blocks)
    await engine.run({ type: 'accept', scope: 'passage', at: first, seen: { from: 0, to: END } });
  return id;
}

test('a model is replaced only by one that beats it on text that neither has learned', async () => {
  const engine = await startEngine();
  const { api, services } = engine;
  const long = await confirmed(engine, LONG, '長.txt');
  const short = await confirmed(engine, SHORT, '短.txt');
  const first = await api.learn([long], 'mine');
  expect(first.better).toBe(true);

  const worse = await api.learn([short], 'mine');
  expect(worse.before.mark).toBeGreaterThan(worse.after.mark);
  expect([worse.better, services.preferences.model]).toEqual([false, first.preferences.model]);

  // The model in use knows these passages by heart, which earns it nothing.
  const again = await api.learn([long], 'mine');
  expect(again).toMatchObject({ better: false, before: first.after, after: first.after });

  const more = await api.learn([short, long], 'mine');
  expect(more).toMatchObject({ better: true, against: 'mine@1' });
  const own = (await api.models()).filter(({ shipped }) => !shipped);
  expect(own.map(({ manifest }) => manifest)).toMatchObject([
    { version: 1, learned: { sources: [{ title: '長', gaps: 3000 }] } },
    { version: 2, learned: { gaps: 4100, against: 'mine@1', before: more.before } },
  ]);
});

test('Learn counts what was confirmed, and not what was accepted unread', async () => {
  const engine = await startEngine();
  const read = await confirmed(engine, SHORT, '讀.txt');
  const unread = await engine.open('子曰學而時習之不亦說乎有朋自遠方來不亦樂乎');
  await engine.api.acceptAbove(unread, 0);
  expect((await engine.api.books()).find(({ id }) => id === unread).decided).toBeGreaterThan(0);
  expect(await engine.api.learnable()).toEqual([{ id: read, title: '讀', gaps: 1100, stops: 374 }]);
});

test('judou learn leaves a better model in its folder, and says so', () => {
  const cwd = scratch({ 'long.txt': LONG, 'short.txt': SHORT });
  output('learn long.txt -o mine', { cwd });
  const before = read(cwd, 'mine/manifest.json');
  const { status, stdout, stderr } = judou('learn short.txt -o mine', { cwd });
  expect([status, read(cwd, 'mine/manifest.json')]).toEqual([0, before]);
  expect(stdout).toMatch(/^held out of 1100 characters.*\nbefore.*\nafter.*\n$/);
  expect(stderr).toMatch(/mine@1.*left as it was/s);
});
