import { rmSync } from 'node:fs';
import { expect, Judou, test } from './judou';

const BOOK = `# 文選卷一

孔子過泰山側有婦人哭於墓者而哀夫子式而聽之使子路問之曰子之哭也壹似重有憂者

# 文選卷二

## 赤壁賦

蘇子與客泛舟遊於赤壁之下清風徐來水波不興舉酒屬客誦明月之詩歌窈窕之章
`;

test('a 卷 goes to 定稿 and asks, and a colleague answers a query in it', async ({ judou }) => {
  const page = await judou.open(judou.write('文選.md', BOOK));
  await judou.select('清風');
  await judou.keys('c');
  await page.getByRole('textbox', { name: 'Comment' }).fill('宋本作涼風');
  await page.getByLabel('Flag a query').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await judou.command('Outline');
  const [one, two] = ['文選卷一', '文選卷二'].map((name) => page.getByRole('group', { name }));
  await expect(two).toContainText('Queries: 1');
  await one.getByRole('combobox').selectOption('final');
  await expect(page.getByRole('dialog')).toContainText('100% of it is not yet decided');
  await judou.look('volumes-unfinished');
  await page.getByRole('button', { name: 'Set to 定稿' }).click();
  await expect(one).toContainText('100%');
  await expect(one.getByRole('combobox')).toHaveValue('final');
  await judou.look('volumes-outline');

  const question = page.getByRole('dialog', { name: 'Change what is at 定稿?' });
  await judou.clickAfter('孔子過泰');
  await judou.keys('?');
  await expect(question).toContainText('文選卷一');
  await judou.keys('Escape', '!');
  await question.getByRole('button', { name: 'Change it' }).click();
  await judou.sees('泰！山');
  await judou.select('婦人');
  await judou.keys('e');
  await page.keyboard.insertText('老婦');
  await judou.keys('Control+Enter');
  await expect(question).toBeVisible();
  await judou.keys('Escape', 'e');
  await expect(page.getByRole('dialog', { name: 'Emendation' })).toContainText('〔老婦〕');
  await judou.keys('Control+Enter');
  await question.getByRole('button', { name: 'Change it' }).click();
  await judou.keys('Control+4');
  await page.getByText('Emendations with no 校勘記').click();
  await judou.look('volumes-hand-in');
  await judou.keys('Control+1');

  const part = await judou.export({ Format: 'Plain text', 'From 卷': '文選卷二' });
  expect([part.name, /泰山|孔子/.test(part.bytes.toString())]).toEqual(['文選 卷二.txt', false]);

  const sent = await judou.saving(async () => {
    await judou.keys('Control+e');
    await page.getByLabel('What', { exact: true }).selectOption({ index: 1 });
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    await page.getByRole('textbox', { name: 'Your name' }).fill('王念孫');
    await judou.keys('Enter');
  });

  const colleague = new Judou();
  try {
    const theirs = await colleague.open(colleague.write('文選.judou', sent.bytes));
    await colleague.command('Settings');
    await theirs.getByLabel('Your name').fill('段玉裁');
    await colleague.keys('Tab', 'Escape');
    await colleague.command('Comments and emendations');
    await colleague.clickAfter('之下清');
    await colleague.keys('c');
    await expect(theirs.getByRole('dialog')).toContainText('宋本作涼風 王念孫');
    await colleague.page.keyboard.insertText('元本亦作清');
    await colleague.look('volumes-reply');
    await colleague.keys('Control+Enter');
    const thread = theirs.getByRole('listitem').filter({ hasText: '宋本作涼風' });
    await expect(thread).toContainText(/王念孫\s*元本亦作清\s*段玉裁/);
    await thread.getByRole('button', { name: 'Resolve', exact: true }).click();
    await expect(thread).toContainText('Resolved');
    await colleague.look('volumes-thread');
    await colleague.command('History');
    await expect(theirs.getByRole('listitem').filter({ hasText: '段玉裁' })).toHaveCount(2);
    await theirs.getByRole('button', { name: 'Library' }).click();
    await theirs.getByRole('link', { name: 'Models' }).click();
    await theirs.getByRole('button', { name: 'Learn from my corrections' }).click();
    await expect(theirs.getByText('Characters chosen: 1.')).toBeVisible();
    await colleague.look('volumes-learn');
    await theirs.getByLabel('Whose corrections').selectOption({ label: '段玉裁' });
    await expect(theirs.getByText('Characters chosen: 0.')).toBeVisible();
    expect(colleague.errors).toEqual([]);
  } finally {
    await colleague.quit();
    rmSync(colleague.folder, { recursive: true, force: true, maxRetries: 5 });
  }
});
