// The four steps, the reading view and the first lesson, in a small window.
import { expect, test } from './judou';

const SHADED = '.pages [style*="--shade"]';

async function openSample(judou) {
  const page = await judou.start();
  await judou.resize(1024, 640);
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await judou.suggested();
  return page;
}

for (const layout of ['horizontal', 'vertical'])
  test(`each step shows only its own work, in ${layout} text`, async ({ judou }) => {
    const page = await openSample(judou);
    const step = (name) => page.getByRole('navigation').getByRole('button', { name }).click();
    const count = (selector) => page.locator(selector).count();
    const doubts = async () => parseInt(await page.locator('.doubts').innerText());
    const look = async (name) => {
      for (const button of await page.locator(':is(header, .tools, footer) button').all()) {
        await expect(button).toBeInViewport({ ratio: 0.99 });
        await expect(button).not.toHaveText('');
      }
      await judou.look(`step-${name}-${layout}`);
    };
    if (layout === 'vertical') await judou.keys('v');

    await look('first');
    await page.getByRole('button', { name: 'Got it' }).click();
    for (const pair of [/《.+》/, /「.+」/]) expect(await judou.shown('.mark')).toMatch(pair);
    expect(await count('.pages .note')).toBeGreaterThan(0);
    await expect(page.locator('body')).not.toContainText(/@\d|CPU|UTF-8/);
    const breaks = await doubts();
    expect(breaks).toBeGreaterThan(0);
    await expect(page.locator(`${SHADED}, .unsure`)).toHaveCount(breaks);
    await judou.keys('r');
    await look('punctuation');
    await judou.keys('r');
    await page.getByRole('button', { name: 'Choice of stop' }).click();
    await expect.poll(async () => (await count(SHADED)) - (await doubts())).toBe(0);
    const stops = await doubts();
    await judou.command('Shade the doubts');
    await expect.poll(() => count(SHADED)).toBeGreaterThan(stops);

    await step('Proper names');
    await expect(page.locator(SHADED)).toHaveCount(0);
    // A box that was clicked leaves the keys with the text.
    await page.getByLabel('Suggest names').click();
    await expect(page.locator('.pages')).toBeFocused();
    await expect.poll(() => count('.name.suggested')).toBeGreaterThan(0);
    await expect(page.locator(`${SHADED}:not(.name)`)).toHaveCount(0);
    await page.getByRole('button', { name: 'Index of names' }).click();
    await look('names');

    // A name that is not in view is not accepted with its sentence.
    const names = await page.locator('.name.suggested').allTextContents();
    await step('Punctuation');
    await expect(page.locator('.pages .name')).toHaveCount(0);
    await judou.clickAfter('謝太');
    await judou.keys('Shift+Enter');
    await expect.poll(() => count('.mark.confirmed')).toBeGreaterThan(0);
    await judou.keys('Control+2');
    await expect(page.locator('.name.suggested').first()).toHaveText(names[0]);
    await expect(page.locator('.name:is(.confirmed, .unread)')).toHaveCount(0);

    for (const [name, mark] of [
      ['Collation', '!'],
      ['Hand in', '?'],
    ]) {
      await step(name);
      await expect(page.locator(`${SHADED}, .status .doubts, footer .stop`)).toHaveCount(0);
      await judou.clickAfter('寒雪日');
      await judou.keys(mark);
      await judou.sees(`寒雪日${mark === '!' ? '！' : '？'}`);
      expect((await count('.name.suggested')) > 0).toBe(name === 'Hand in');
      await look(name.replace(' ', '-'));
    }

    await judou.keys('Shift+v');
    await expect(page.locator(`${SHADED}, footer, .tools, .strip`)).toHaveCount(0);
    await judou.keys('x');
    await look('reading');
    await judou.keys('Escape');
    await expect(page.locator('footer')).toBeVisible();
    await judou.sees('寒雪日？');
    await page.reload();
    await judou.suggested();
    await expect(page.getByRole('button', { name: 'Got it' })).toHaveCount(0);
  });
