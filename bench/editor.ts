// The real window, on a short book, a very long one, and one long paragraph.
import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { PACKAGE_ROOT } from '../engine/paths';
import { bare, passagesIn, print, quantile, repeated, SCRATCH, written } from './support';

/** Moving and deciding, mixed as in use. */
const KEYS = Array.from({ length: 50 }, () => [
  'ArrowRight',
  ',',
  'Space',
  'ArrowRight',
  '.',
  'n',
  'x',
  'n',
]).flat();

/** In the page: milliseconds from the next key to the end of the frame that draws its effect. */
function watchNextKey(): void {
  const took = new Promise<number>((resolve) => {
    const onKey = ({ timeStamp }: Event): void => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      // The line that a screen reader speaks changes with the cursor and with its gap's marks.
      observer.observe(document.querySelector('.spoken')!, {
        subtree: true,
        characterData: true,
        childList: true,
      });
      setTimeout(() => (observer.disconnect(), resolve(NaN)), 400);
    };
    window.addEventListener('keydown', onKey, { capture: true, once: true });
  });
  Object.assign(window, { took });
}

async function measure(name: string, text: string): Promise<(string | number)[]> {
  const path = written(`${name}.txt`, text);
  const began = performance.now();
  const app = await _electron.launch({
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), PACKAGE_ROOT, path],
    env: { ...process.env, JUDOU_HOME: join(SCRATCH, name) },
  });
  const page = await app.firstWindow();
  await page.waitForFunction(() => document.querySelector('.mark.suggested'));
  const firstMarks = (performance.now() - began) / 1000;
  const times: number[] = [];
  for (const key of KEYS) {
    await page.evaluate(watchNextKey);
    await page.keyboard.press(key);
    times.push(await page.evaluate<number>('window.took'));
    await page.waitForTimeout(40);
  }
  const busy = (await page.locator('.suggesting').count()) > 0;
  const kilobytes = await app.evaluate(
    ({ app }) => app.getAppMetrics().find(({ type }) => type === 'Tab')!.memory.workingSetSize,
  );
  await app.close();
  const drawn = times.filter(Number.isFinite);
  return [
    name,
    firstMarks,
    drawn.length,
    quantile(drawn, 0.5),
    quantile(drawn, 0.99),
    busy ? 'yes' : 'no',
    Math.round(kilobytes / 1024),
  ];
}

export async function editor(paths: string[]): Promise<void> {
  const passages = await passagesIn(paths);
  const book = (characters: number, between = '\n'): string =>
    repeated(passages, characters).map(bare).join(between);
  print([
    [
      'book',
      'launch to first marks (s)',
      'keys drawn',
      'median (ms)',
      '99th (ms)',
      'model still running',
      'renderer (MB)',
    ],
    await measure('5,000', book(5000)),
    await measure('3,000,000', book(3_000_000)),
    await measure('one paragraph of 100,000', book(100_000, '')),
  ]);
}
