import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { judou, launch, output, refusal } from '../support/command';
import { startEngine } from '../support/engine';
import { MANDOKU, PUNCTUATED, read, records, scratch } from '../support/files';
import { bare } from '../support/notation';

const cwd = scratch({
  'gold.txt': PUNCTUATED,
  'gold.txt.xz': Buffer.from(
    '/Td6WFoAAAFpIt42AgAhARYAAAB0L+WjAQAp5a2Q5puw77ya5a246ICM5pmC57+S5LmL77yM5LiN5Lqm6Kqq5LmO77yfAAAAX9GR7QABPiqAZ/i6kEKZDQEAAAAAAVla',
    'base64',
  ),
  'works.jsonl': [
    { work: '論語', category: '經', genre: 'sayings', text: '子曰：學而時習之，不亦說乎？' },
    {
      work: '莊子',
      category: '子',
      genre: 'fables',
      text: '北冥有魚，其名為鯤。鯤之大，不知其幾千里也。',
    },
    { work: '老子', category: '子', genre: 'sayings', text: '道可道，非常道；名可名，非常名。' },
  ]
    .map((record) => JSON.stringify(record))
    .join('\n'),
  'bare.txt': bare(PUNCTUATED),
  'other.txt': PUNCTUATED.replace('鮮矣；', '鮮矣！'),
  'habit.txt': PUNCTUATED.replace(/[，。？！]/g, '；').repeat(4),
  'woodblock.txt': MANDOKU,
  'unrelated.txt': '北冥有魚其名為鯤鯤之大不知其幾千里也',
});

test('evaluate scores, reports, and refuses gold with no marks', () => {
  const scores = JSON.parse(output('evaluate gold.txt --json --report report.html', { cwd }));
  expect(scores.break.f1).toBeGreaterThan(80);
  expect(scores).toMatchObject({
    mark: { precision: expect.any(Number), recall: expect.any(Number) },
    unbalanced: 0,
  });
  expect(read(cwd, 'report.html').match(/<svg/g)).toHaveLength(2);
  expect(JSON.parse(output('evaluate gold.txt.xz --json', { cwd })).gaps).toBe(11);
  expect(refusal('evaluate bare.txt', { cwd })).toContain(
    'bare.txt: the text has no punctuation marks',
  );
});

test('evaluate scores each category, genre and work apart', () => {
  expect(JSON.parse(output('evaluate works.jsonl --json', { cwd })).by).toMatchObject({
    category: { 經: { gaps: 11 }, 子: { gaps: 30 } },
    genre: { sayings: { gaps: 23 }, fables: { gaps: 18 } },
    work: { 論語: { gaps: 11 }, 莊子: { gaps: 18 }, 老子: { gaps: 12 } },
  });
});

test('transfer and compare', () => {
  const text = output('transfer gold.txt woodblock.txt', { cwd });
  expect(text).toContain('曾子曰：「吾日三省吾身：為人謀而不忠乎？與朋友¶');
  expect(bare(text)).toBe(MANDOKU);
  expect(refusal('transfer gold.txt unrelated.txt', { cwd })).toContain('look unrelated');
  expect(
    JSON.parse(output('compare gold.txt other.txt --json', { cwd })).differences,
  ).toMatchObject([{ a: '；', b: '！' }]);
  expect(output('compare habit.txt', { cwd })).toMatch(/^¶\d+\t.*\[；/);
});

test('learn writes a model that scores better, and a refusal leaves it as it was', () => {
  expect(output('learn habit.txt -o mine', { cwd })).toMatch(/before.*\nafter/);
  const f1 = (more = '') => JSON.parse(output(`evaluate habit.txt --json${more}`, { cwd })).mark.f1;
  expect(f1(' --model mine')).toBeGreaterThan(f1() + 20);
  const before = read(cwd, 'mine/manifest.json');
  expect(refusal('learn gold.txt -o mine', { cwd })).toMatch(/gold\.txt: .*more are needed/);
  expect(read(cwd, 'mine/manifest.json')).toBe(before);
});

test('export reads the library while the app has it open', async () => {
  const engine = await startEngine();
  const options = { cwd, env: { ...process.env, JUDOU_HOME: engine.home } };
  await engine.open(MANDOKU);
  await engine.mark('吾日三', '！');
  expect(output('export', options)).toContain('吾日三！');
  expect(records(output('export 1 --what decisions', options))).toMatchObject([
    { before: '曾子曰吾日三', marks: '！', suggested: '', review: 'confirmed' },
  ]);
  expect(output('export --what gold', options)).toBe('');
  output('export --to docx -o books/', options);
  expect(readdirSync(join(cwd, 'books'))).toEqual(['論語集解 卷1.docx']);
  expect(refusal('export 孟子', options)).toContain('no such book');
  await engine.mark('吾日三省', '？');
});

test('devices names the fastest, and says why the others cannot be used', () => {
  const { auto, devices } = JSON.parse(output('devices --json'));
  expect(devices.find(({ device }) => device === auto).charactersPerSecond).toBeGreaterThan(0);
  expect(devices.filter(({ problem }) => problem).length).toBeGreaterThan(1);
});

test('serve admits only its token from its own origin', async () => {
  const server = launch('serve');
  onTestFinished(() => void server.kill());
  const { origin, host, hostname, hash } = new URL(String((await once(server.stdout, 'data'))[0]));
  const admitted = (token, from) => {
    const socket = new WebSocket(`ws://${host}/engine?token=${token}`, { origin: from });
    return once(socket, 'open').then(
      () => (socket.close(), true),
      () => false,
    );
  };
  expect(hostname).toBe('127.0.0.1');
  expect([
    await admitted(hash.slice(1), origin),
    await admitted('wrong', origin),
    await admitted(hash.slice(1), 'http://other.invalid'),
  ]).toEqual([true, false, false]);
});

test('sentiment labels each ECISA sentence, and scores itself', () => {
  const input =
    '<?xml version="1.0"?><R><Doc ID="5"><Sentence ID="1">今天星期三。</Sentence><Sentence ID="2" label="2">等了两个小时都没人理，再也不来了。</Sentence></Doc></R>';
  const { stdout, stderr } = judou('classify sentiment', { input });
  expect(records(stdout)).toMatchObject([
    { id: '5:1', label: 'none' },
    { id: '5:2', label: 'negative', scores: { positive: expect.any(Number) } },
  ]);
  expect(stderr).toContain('1 labelled items: accuracy 1');
});

test('poem labels each line too, and an empty row keeps its place', () => {
  const [sad, empty] = records(
    output('classify poem', { input: '獨坐悲雙鬢，空堂欲二更。孤魂愁不寐，涕淚滿衣襟。\n\n' }),
  );
  expect(sad.label).toMatch(/negative$/);
  expect(sad.lines.map(({ scores }) => Object.keys(scores).length)).toEqual([5, 5, 5, 5]);
  expect(empty).toMatchObject({ id: '2', label: null });
});

test('reviews reads a long text to its end, and names the columns of a table that lacks its own', () => {
  const filler = '我们周末和朋友一起来吃饭，点了几个菜。'.repeat(60);
  const [without, parking] = records(
    output('classify reviews', { input: `${filler}\n${filler}门口有免费停车场，停车很方便。` }),
  ).map(({ aspects }) => aspects);
  expect(Object.keys(parking)).toHaveLength(20);
  expect(parking.service_parking_convenience.mentioned).toBeGreaterThan(
    without.service_parking_convenience.mentioned + 0.3,
  );
  expect(
    refusal(['classify', 'reviews', join(scratch({ 'a.csv': '编号,评论\n1,好吃' }), 'a.csv')]),
  ).toContain('"编号", "评论"');
});
