import { rmSync } from 'node:fs';
import { expect, Judou, test } from './judou';

const BOOK = `古之學者必有師師者所以傳道受業解惑也人非生而知之者孰能無惑惑而不從師其為惑也終不解矣

生乎吾前其聞道也固先乎吾吾從而師之生乎吾後其聞道也亦先乎吾吾從而師之
`;

async function put(judou, text, key) {
  await judou.clickAfter(text);
  await judou.keys(key);
}

const bookFileOf = (judou, name?) =>
  judou.saving(async () => {
    await judou.keys('Control+e');
    await judou.page.getByLabel('What', { exact: true }).selectOption({ index: 1 });
    await judou.page.getByRole('button', { name: 'Export', exact: true }).click();
    if (!name) return;
    await judou.page.getByRole('textbox', { name: 'Your name' }).fill(name);
    await judou.keys('Enter');
  });

async function offer(judou, { bytes }) {
  await judou.picking(judou.write('師說.judou', bytes), () => judou.keys('Control+o'));
  const dialog = judou.page.getByRole('dialog', { name: 'Merge into 師說' });
  await expect(dialog).toBeVisible();
  return dialog;
}

test('a book goes to a colleague and back, and the two copies come to agree', async ({ judou }) => {
  await judou.open(judou.write('師說.txt', BOOK));
  const sent = await bookFileOf(judou, '王念孫');
  await put(judou, '解惑也', '.');
  await put(judou, '孰能無惑', '?');
  await put(judou, '終不解矣', '.');
  await judou.sees('終不解矣。');

  const colleague = new Judou();
  try {
    await colleague.open(colleague.write('師說.judou', sent.bytes));
    await put(colleague, '解惑也', '?');
    await put(colleague, '孰能無惑', '!');
    await put(colleague, '生乎吾前', ';');
    await put(colleague, '生乎吾後', ':');
    await colleague.select('傳道');
    await colleague.keys('q');
    await colleague.sees('「傳道」', '.confirmed, .unread');

    const dialog = await offer(judou, await bookFileOf(colleague, '段玉裁'));
    await expect(dialog).toContainText(
      /work by 段玉裁.*Stops\s*2\s*Paired marks\s*1\s*Conflicts\s*2/s,
    );
    await judou.look('merging-offer');
    await judou.keys('Enter');
    const panel = judou.page.getByRole('region', { name: 'Merge' });
    await expect(panel).toContainText(/王念孫\s*Keep.*解惑也。.*段玉裁\s*Take.*解惑也？.*1 \/ 2/s);
    await judou.sees('生乎吾前；');
    await judou.look('merging-conflict');

    await judou.keys('Control+z');
    await expect(panel).toContainText('No conflicts are left.');
    expect(await judou.shown()).not.toContain('；');
    await judou.keys('Control+Shift+z');
    await judou.sees('生乎吾前；');
    await expect(panel).toContainText(/Take\s*Z/);
    await judou.keys('z');
    await expect(panel).toContainText('1 / 1');
    await judou.keys('Control+z');
    await expect(panel).toContainText('/ 2');
    await judou.command('History');
    await expect(judou.page.getByRole('region', { name: 'History' })).toContainText(
      /Merge \(\d+\)\s*段玉裁/,
    );

    await judou.page.reload();
    await judou.page.getByRole('button', { name: 'Conflicts: 2' }).click();
    await judou.keys('Space', 'z');
    await expect(panel).toContainText('No conflicts are left.');
    await judou.sees('解惑也。');
    await judou.sees('孰能無惑！');

    await panel.getByRole('button', { name: 'What was merged' }).click();
    await expect(panel).toContainText(/段玉裁\s*Keep.*「傳道」.*Before the merge.*1 \/ 3/s);
    await judou.keys('Space', 'z');
    await expect(panel.getByRole('listitem').nth(1)).toContainText('Refused');
    await judou.look('merging-changes');

    const back = await bookFileOf(judou);
    await expect(await offer(colleague, back)).not.toContainText('Conflicts');
    await colleague.keys('Enter');
    await colleague.sees('解惑也。');
    expect(await colleague.shown()).toBe(await judou.shown());
    expect(await colleague.shown()).not.toContain('；');

    const again = await offer(colleague, back);
    await expect(again).toContainText('It brings nothing');
    await again.getByRole('button', { name: 'Open as a separate book' }).click();
    await expect(colleague.page).toHaveURL(/book\/2$/);
    expect(colleague.errors).toEqual([]);
  } finally {
    await colleague.quit();
    rmSync(colleague.folder, { recursive: true, force: true, maxRetries: 5 });
  }
});
