import { readFileSync } from 'node:fs';
import { expect, fixture, test } from './judou';

const BOOK = fixture('mandoku.txt');
const MARKS = /[，。、；：？！「」『』《》〈〉]/g;

test('a book is opened, fixed, found as it was left, and exported', async ({ judou }) => {
  let page = await judou.open(BOOK);
  expect(await page.locator('.mark.suggested').count()).toBeGreaterThan(20);
  await expect(page.locator('.page')).toHaveText(['1-1a', '1-1b', '1-2a']);
  await expect(page.locator('.note').first()).toContainText('誦習之');

  await judou.clickAfter('學而時習之');
  await judou.keys(';', 'ArrowRight', '\\');
  await judou.sees('學而時習之；不、亦');
  await judou.keys('x');
  await judou.sees('學而時習之；不亦');
  await judou.clickAfter('不亦說乎');
  await page.getByTitle('Insert ！').click();
  await judou.sees('說乎！');
  await judou.look('editor');
  await judou.quit();

  page = await judou.open(BOOK);
  await judou.sees('學而時習之；不亦說乎！');
  const text = (await judou.export({})).bytes.toString();
  expect(text).toContain('學而時習之；不亦說乎！');
  expect(text.replace(MARKS, '')).toBe(readFileSync(BOOK, 'utf8'));
  const log = (await judou.export({ What: 'The record of my decisions' })).bytes
    .toString()
    .trim()
    .split('\n');
  expect(JSON.parse(log[0])).toMatchObject({
    before: '子曰學而時習之',
    marks: '；',
    review: 'confirmed',
    model: expect.stringMatching(/^punctuation@/),
  });

  await judou.keys('Control+z', 'Control+z');
  await judou.sees('學而時習之；不、亦說乎馬');
  await judou.keys('Control+Shift+z');
  await judou.sees('學而時習之；不亦說乎馬');
  await judou.command('History');
  await expect(page.locator('.places li')).toHaveCount(4);
  await expect(page.locator('.undone')).toHaveCount(1);
  await judou.look('history');
});

for (const layout of ['horizontal', 'vertical'])
  test(`pairs, remarks and divisions, ${layout}`, async ({ judou }) => {
    const page = await judou.open(BOOK);
    const [on, down] =
      layout === 'vertical' ? ['ArrowDown', 'ArrowLeft'] : ['ArrowRight', 'ArrowDown'];
    if (layout === 'vertical') await judou.keys('v');
    await judou.select('三省');
    await judou.keys('b');
    await judou.sees('吾日《三省》吾身');
    await judou.clickAfter('三省');
    await judou.keys(`Alt+${on}`);
    await judou.sees('吾日《三省吾》身');
    await judou.keys('x');
    await judou.sees('吾日三省吾身', '.confirmed, .unread');
    // In a heading, where the model cannot give it a partner.
    await judou.clickAfter('學而第');
    await judou.keys('>');
    await expect(page.locator('.stray')).toHaveText('》');
    await judou.keys('x');
    await expect(page.getByText('1 unclosed')).toHaveCount(0);

    await judou.select('曾子');
    await judou.keys('u');
    await expect(page.locator('.pages .name')).toHaveText(['曾子']);
    await judou.select('千乘');
    await judou.keys('e');
    await page.getByLabel('Read instead').fill('萬乘');
    await page.getByLabel('Collation note').fill('據別本改。');
    await judou.keys('Control+Enter');
    await judou.sees('道（千乘）〔萬乘〕之國');
    await judou.select('孝弟也者');
    await judou.keys('c');
    await page.getByRole('textbox', { name: 'Comment' }).fill('<b>弟</b>通悌');
    await judou.keys('Control+Enter');
    await judou.clickAfter('傳不習');
    await judou.keys('f');
    await judou.command('Comments and');
    await expect(page.locator('.places li')).toHaveText([/<b>弟<\/b>通悌/, /Query/, /據別本改/]);
    await judou.look(`remarks-${layout}`);

    const paragraphs = await page.locator('.paragraph').count();
    await judou.clickAfter('使民以時');
    await judou.keys('.', 's');
    await expect(page.locator('.paragraph')).toHaveCount(paragraphs + 1);
    await judou.clickAfter('弟子入');
    await judou.keys('h');
    await expect(page.locator('.heading').filter({ hasText: '弟子入' })).toHaveCount(1);
    await judou.keys('h', 'j');
    await expect(page.locator('.paragraph')).toHaveCount(paragraphs);
    await judou.sees('使民以時。');
    await judou.select('敬事而信');
    await judou.keys('t');
    await expect(page.locator('.note').last()).toContainText('敬事');

    await judou.clickAfter('有子');
    const segment = await page.locator('.caret').getAttribute('data-segment-at');
    await judou.keys(down);
    await expect(page.locator(`.caret[data-segment-at="${segment}"][data-at="2"]`)).toHaveCount(0);
    expect((await judou.export({ Format: 'PDF' })).bytes.subarray(0, 4).toString()).toBe('%PDF');
  });

test('review walks the doubts, and only what was read is gold', async ({ judou }) => {
  const page = await judou.open(BOOK);
  await judou.clickAfter('曾子');
  await judou.keys('Shift+Enter');
  await expect(page.locator('.paragraph.done')).toHaveCount(1);
  await judou.keys('r');
  await expect(page.locator('.expected')).toContainText(/expected to remain: about \d+/);
  await expect(page.locator('.alternatives, .readings')).toBeVisible();
  await judou.look('review');
  await expect(async () => {
    await judou.keys('Space', 'Space', 'Space');
    await expect(page.locator('.doubts')).toHaveText('0 doubtful', { timeout: 300 });
  }).toPass({ timeout: 60_000, intervals: [0] });
  await judou.keys('n');
  await expect(page.getByText(/Breaks: this pass is done|No doubtful gap is left/)).toBeVisible();

  await judou.command('Accept everything');
  await page.getByRole('dialog').getByRole('slider').fill('0');
  await page.getByRole('button', { name: 'Accept unread' }).click();
  await expect(page.locator('.status')).toContainText('100% decided');
  await expect(page.locator('.mark.suggested')).toHaveCount(0);
  const gold = (await judou.export({ What: 'Confirmed passages, as data' })).bytes.toString();
  expect(
    gold
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).text.replace(MARKS, '')),
  ).toEqual(['曾子曰吾日三省吾身為人謀而不忠乎與朋友交而不信乎傳不習乎']);
});

test('keys work with an input method on', async ({ judou }) => {
  const page = await judou.open(BOOK);
  await judou.clickAfter('學而時');
  await page
    .locator('.pages')
    .dispatchEvent('keydown', { key: 'Process', code: 'Slash', shiftKey: true });
  await judou.sees('學而時？習');
  await page.locator('.pages').dispatchEvent('keydown', { key: 'ㄝ', code: 'Comma' });
  await judou.sees('學而時，習');
});

test('the concordance applies one choice as one step, and the house style binds the model', async ({
  judou,
}) => {
  const page = await judou.open(BOOK);
  await judou.keys('Control+f');
  await page.getByLabel('Phrase').fill('朋，友交');
  await expect(page.locator('.hits li')).toHaveCount(1);
  await page.getByLabel('Phrase').fill('不亦');
  await expect(page.locator('.hits li')).toHaveCount(3);
  await page.getByLabel('Punctuate as').fill('不、亦');
  await page.locator('.hits input').last().uncheck();
  await page.getByRole('button', { name: 'Apply to 2' }).click();
  await expect.poll(async () => (await judou.shown()).split('不、亦').length).toBe(3);
  await judou.look('concordance');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.locator('.mark.confirmed')).toHaveCount(0);
  await page.getByLabel('Phrase').fill('远方来');
  await expect(page.locator('.hits li')).toHaveText([/遠方來/]);

  await judou.command('House style');
  for (const stop of '，、；：？！') await page.getByRole('checkbox', { name: stop }).uncheck();
  await expect.poll(() => judou.shown('.suggested')).not.toMatch(/[，、；：？！]/);
  await page.getByLabel('Names and terms').fill('習之不亦\n敬事而信節用');
  await judou.keys('Tab');
  await judou.sees('敬事而信節用', '.suggested');
  await judou.look('house-style');

  await judou.keys('Control+g');
  await page.getByRole('dialog').getByRole('textbox').fill('2a');
  await judou.keys('Enter');
  await expect(page.locator('.status')).toContainText('Page 1-2a');
  await judou.command('Outline');
  await page.getByRole('button', { name: '學而第一' }).click();
  await expect(page.locator('.status')).toContainText('Page 1-1a');
});

test('any part of a long book can be reached, and only what is near is drawn', async ({
  judou,
}) => {
  const line = (words) => `${words.repeat(30)}\n`;
  const middle = line('知之者不如好之者').repeat(500);
  const page = await judou.start(
    judou.write('long.txt', line('學而不思則罔') + middle + line('思而不學則殆')),
  );
  const inView = (text) =>
    expect(page.locator('.paragraph').filter({ hasText: text }).first()).toBeInViewport();
  await inView('罔');
  expect(await page.locator('.chunk').count()).toBeLessThan(50);
  await judou.keys('Control+End');
  await inView('殆');
  await page.locator('.pages').evaluate((pages) => pages.scrollTo(0, pages.scrollHeight / 2));
  await expect(page.locator('[data-group="1"] .paragraph').first()).toBeAttached();
  await judou.keys('v', 'Control+Home');
  await inView('罔');
  expect(await page.locator('.paragraph').count()).toBeLessThan(100);
});
