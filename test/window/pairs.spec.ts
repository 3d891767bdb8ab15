// Pairs by their keys: each is decided, deleted and moved whole.
import { expect, test } from './judou';

const OWN = '.confirmed, .unread, .source';

test('a suggested pair is accepted, corrected and deleted whole', async ({ judou }) => {
  const text = [
    '孟子見梁惠王王曰叟不遠千里而來亦將有以利吾國乎孟子對曰王何必曰利亦有仁義而已矣',
    '杜甫有八分歌載於文苑英華其後學者多宗之',
  ];
  const page = await judou.open(judou.write('孟子.txt', text.join('\n')));
  await judou.sees('對曰：「王', '.mark');
  await judou.sees('《八分歌》', '.mark');

  await judou.clickAfter('王王曰');
  await judou.keys('Space');
  await judou.sees('王曰：「叟不遠千里而來亦將有以利吾國乎」孟子');
  await judou.sees('吾國乎？孟子', '.suggested');
  await judou.select('八分');
  await judou.keys('b');
  await judou.sees('有《八分》歌', '.mark');

  await judou.command('Pass: Paired marks');
  await judou.clickAfter('而已矣');
  await judou.keys('x');
  await judou.sees('而已矣。杜甫', '.mark');
  await judou.sees('孟子對曰王何必', OWN);
  await judou.keys('Shift+X');
  await expect(page.getByText('No pair has an end here.')).toBeVisible();
  await judou.sees('而已矣。杜甫');

  await judou.select('吾國乎');
  await judou.keys('t');
  await judou.sees('有以利」吾國乎');
  await expect(page.locator('.stray')).toHaveCount(0);
  await judou.look('pairs');
});

test('ends, underlines and paragraphs move as the hand means', async ({ judou }) => {
  const text = [
    '古人謂「天地」玄「黃宇宙」。洪荒日月，盈昃辰宿。',
    '又曰：「寒來暑往，秋收冬藏。閏餘成歲，律呂調陽。」',
    '雲騰致雨，露結為霜。金生麗水，玉出崑岡。',
  ];
  const page = await judou.open(judou.write('千字文.txt', text.join('\n')));
  const paragraphs = page.locator('.paragraph');

  // The opener comes to another quotation's closer, which the next press leaves alone.
  await judou.clickAfter('天地玄');
  await judou.keys('Alt+Shift+ArrowLeft', 'Alt+Shift+ArrowLeft');
  await expect(page.getByText('That would cross another pair.')).toBeVisible();
  await judou.sees('謂「天地」「玄黃宇宙」。', OWN);
  await judou.clickAfter('宇宙');
  await judou.keys('Alt+Shift+ArrowRight');
  await judou.sees('宇宙。」洪荒', OWN);

  await judou.clickAfter('調陽');
  await judou.keys('Alt+Shift+ArrowRight', 'Alt+Shift+ArrowRight');
  await judou.sees('調陽。雲騰」致雨', OWN);
  await judou.keys('Home', '[');
  await judou.sees('調陽。「雲騰」致雨', OWN);
  await judou.keys('j');
  await judou.sees('調陽。雲騰」致雨', OWN);
  await expect(page.locator('.stray')).toHaveCount(0);

  await judou.clickAfter('結為霜');
  await judou.keys('s');
  await expect(paragraphs).toHaveCount(3);
  await judou.keys('j');
  await expect(paragraphs).toHaveText([/古人.*辰宿/, /又曰.*崑岡/]);

  // Names are off.
  await judou.select('麗水');
  await judou.keys('u');
  await expect(page.locator('.pages .name')).toHaveText(['麗水']);
  await judou.keys('Alt+ArrowLeft');
  await expect(page.locator('.pages .name')).toHaveText(['生麗水']);
  await judou.select('崑岡');
  await judou.keys('w', 'Alt+ArrowLeft');
  const lined = async () => (await page.locator('.pages .title').allTextContents()).join('');
  await expect.poll(lined).toBe('出崑岡');
});
