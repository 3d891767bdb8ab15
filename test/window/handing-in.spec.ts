// The check before a book goes to its press, and what is then written.
import { unzipped } from '../support/documents';
import { expect, test } from './judou';

/** Unicode has yet to assign it, so no font has it. */
const UNDRAWN = '\u{3fff0}';
const BASE = `王安石乘丹夜渡風雨大至日暮乃止明旦登山中寺見江水陰陰然\n舟人曰：「此地有${UNDRAWN}山其上多&KR0751;木司馬光嘗游焉遂歸于家\n`;

for (const layout of ['horizontal', 'vertical'])
  test(`the check leads to each open place, and the preset writes Word, in ${layout} text`, async ({
    judou,
  }) => {
    const page = await judou.open(judou.write('江行集.txt', BASE));
    await judou.resize(1024, 640);
    if (layout === 'vertical') await judou.keys('v');
    await judou.command('Add a witness');
    await judou.picking(judou.write('宋本.txt', BASE.replace('丹', '舟')), () =>
      page.getByRole('dialog').getByRole('button', { name: 'Choose its files' }).click(),
    );
    await page.getByRole('dialog').getByRole('button', { name: 'Collate' }).click();
    await expect(page.locator('.pages .variant')).toHaveCount(1);
    await page.locator('.pages').focus();
    await judou.select('風雨');
    await judou.keys('f');
    await judou.select('王安石');
    await judou.keys('u', 'Control+4');

    const panel = page
      .getByRole('region', { name: 'Hand in' })
      .filter({ has: page.getByRole('heading') });
    const finding = (name) => panel.locator('.findings > li', { hasText: name });
    const follow = async (name) => {
      const line = finding(name).getByRole('button').first();
      await expect(line).toHaveText(new RegExp(`${name}\\s*1$`));
      await line.click();
      await finding(name).locator('.places button').click();
      await expect(page.locator('.pages')).toBeFocused();
    };
    await follow('Open queries');
    await finding('Missing glyphs').getByRole('button').click();
    await expect(finding('Missing glyphs').locator('.places button')).toHaveText([
      /U\+3FFF0\s*in no font here\s*1/,
      /&KR0751;\s*not in Unicode\s*1/,
    ]);
    await finding('Missing glyphs').getByRole('button', { name: 'U+3FFF0' }).click();
    await finding('Missing glyphs').getByRole('button', { name: '此地有' }).click();
    await expect(page.locator('.caret')).toHaveAttribute('data-at', '7');
    await judou.look(`hand-in-${layout}`);
    await follow('Undecided variants');
    await judou.keys('a');
    await judou.sees('（丹）〔舟〕');
    await judou.keys('Control+4');
    await expect(finding('Undecided variants')).toContainText('none');
    await follow('Unbalanced pairs');
    await judou.keys('Shift+x');
    await expect(finding('Unbalanced pairs')).toContainText('none');

    const save = panel.getByRole('button', { name: 'Save for the press' });
    await expect(save).toBeInViewport({ ratio: 1 });
    await panel.getByLabel('index of names').check();
    const { name, bytes } = await judou.saving(() => save.click());
    const xml = String(unzipped(bytes)['word/document.xml']);
    expect(name).toBe('江行集.docx');
    expect(xml.replace(/<[^>]*>/g, '')).toMatch(
      /乘舟.*〔一〕.*校勘記.*據宋本改.*專名索引.*王安石.*造字表/,
    );
    expect([xml.includes('commentReference'), xml.includes('tbRl')]).toEqual([
      false,
      layout === 'vertical',
    ]);

    // The dialog does not begin on a format that would drop the 校勘記, and warns of one.
    await panel.getByRole('button', { name: 'Other formats' }).click();
    const format = page.getByRole('dialog').getByLabel('Format');
    await expect(format.locator(':checked')).toHaveText('Word (DOCX)');
    await judou.look(`export-${layout}`);
    await format.selectOption({ label: 'The source’s own format' });
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('校勘記');
    await judou.keys('Escape');

    await finding('Open doubts').getByRole('button').click();
    await finding('Open doubts').getByRole('button', { name: 'Breaks' }).click();
    await expect(panel).toHaveCount(0);
    await expect(page.locator('.pages [style*="--shade"]').first()).toBeVisible();
  });

test('a character that no font has shows its code point, and is a character like any other', async ({
  judou,
}) => {
  // Only the bundled fonts now have 𠒇, in a part that nothing else on the page loads. None has 勔.
  const fonts = '<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>';
  Object.assign(judou.env, { FONTCONFIG_FILE: judou.write('fonts.conf', fonts) });
  const page = await judou.open(judou.write('缺.txt', `東有${UNDRAWN}山\ue123水𠒇人勔居之\n`));
  const boxes = page.locator('.pages [data-code]');
  for (const [layout, forward, length] of [
    ['horizontal', 'ArrowRight', 'width'],
    ['vertical', 'ArrowDown', 'height'],
  ]) {
    await expect(boxes).toHaveText([UNDRAWN, '\ue123', '勔']);
    await expect(boxes.first()).toHaveAttribute('title', 'U+3FFF0');
    const box = await boxes.first().boundingBox();
    const size = await boxes.first().evaluate((one) => parseFloat(getComputedStyle(one).fontSize));
    expect(box[length]).toBeCloseTo(size, 0);
    await page.mouse.click(box.x + 0.7 * box.width, box.y + 0.7 * box.height);
    await expect(page.locator('.caret')).toHaveAttribute('data-at', '3');
    await judou.clickAfter('東');
    await judou.keys(`Shift+${forward}`, `Shift+${forward}`);
    await expect(page.locator('.caret')).toHaveAttribute('data-at', '3');
    await judou.look(`code-point-${layout}`);
    await judou.app.evaluate(
      ({ BrowserWindow, clipboard }) => (
        clipboard.clear(),
        BrowserWindow.getAllWindows()[0].webContents.copy()
      ),
    );
    await expect
      .poll(() => judou.app.evaluate(({ clipboard }) => clipboard.readText()))
      .toContain(UNDRAWN);
    await judou.keys('v');
  }
});
