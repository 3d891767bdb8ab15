// Drives the real app: Electron with its engine and inference processes, over a library of its own.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  _electron,
  test as base,
  expect,
  type ElectronApplication,
  type Page,
} from '@playwright/test';

export { expect };
export const ROOT = join(__dirname, '..', '..');
export const fixture = (name) => join(ROOT, 'test', 'fixtures', name);

/** Chromium's sandbox refuses to start as root, which CI is. Emulating a GPU would only slow it. */
export const SWITCHES = [
  '--lang=en-US',
  '--disable-gpu',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** The first launch of a run tries each GPU in a process of its own, and the others are told what it found. */
const DEVICES = join(ROOT, 'test-results', 'devices.json');

export class Judou {
  app: ElectronApplication;
  page: Page;
  readonly folder = mkdtempSync(join(tmpdir(), 'judou-'));
  readonly home = join(this.folder, 'home');
  readonly errors: string[] = [];
  readonly env = { ...process.env, JUDOU_HOME: this.home };

  write(name, content) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  async start(...paths) {
    if (existsSync(DEVICES) && !existsSync(this.home))
      cpSync(DEVICES, join(this.home, 'devices.json'));
    this.app = await _electron.launch({
      args: [...SWITCHES, ROOT, ...paths],
      env: this.env,
    });
    this.page = await this.app.firstWindow();
    this.page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    this.page.on(
      'console',
      (message) => message.type() === 'error' && this.errors.push(message.text()),
    );
    return this.page;
  }

  /** Starts on a book, and waits until the model has been through it. */
  async open(path) {
    await this.start(path);
    await this.suggested();
    return this.page;
  }

  async suggested() {
    await expect(this.page.locator('.caret')).toBeAttached();
    await expect(this.page.locator('.suggesting')).toHaveCount(0);
  }

  resize(width, height) {
    return this.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
      [width, height],
    );
  }

  async keys(...chords) {
    for (const chord of chords) await this.page.keyboard.press(chord);
  }

  /** Where on the screen the gap after some text is. */
  async pointAfter(text) {
    const find = (wanted) => {
      for (const segment of document.querySelectorAll<HTMLElement>('[data-segment]')) {
        const runs = [...segment.querySelectorAll<HTMLElement>(':scope > [data-from]')];
        let end =
          runs
            .map((run) => run.textContent)
            .join('')
            .indexOf(wanted) + wanted.length;
        if (end < wanted.length) continue;
        const run = runs.find(
          (one) => end <= one.textContent.length || !(end -= one.textContent.length),
        );
        run.scrollIntoView({ block: 'nearest' });
        const range = new Range();
        range.setStart(run.firstChild, end - 1);
        range.setEnd(run.firstChild, end);
        const { left, top, width, height } = range.getBoundingClientRect();
        const [across, down] = document.querySelector('.vertical') ? [0.5, 0.8] : [0.8, 0.5];
        return {
          x: left + across * width,
          y: top + down * height,
          segment: segment.dataset.segment,
          gap: Number(run.dataset.from) + end,
        };
      }
    };
    await this.page.evaluate(() => document.fonts.ready);
    return this.page.evaluate(find, text);
  }

  /** Puts the cursor in the gap after some text, by a click. */
  async clickAfter(text) {
    await expect(async () => {
      const { x, y, segment, gap } = await this.pointAfter(text);
      await this.page.mouse.click(x, y);
      await expect(
        this.page.locator(`.caret[data-segment-at="${segment}"][data-at="${gap}"]`),
      ).toBeAttached({ timeout: 1000 });
    }).toPass({ timeout: 15_000 });
  }

  async select(text) {
    await this.clickAfter(text);
    const back = (await this.page.locator('.vertical').count())
      ? 'Shift+ArrowUp'
      : 'Shift+ArrowLeft';
    await this.keys(...Array.from(text, () => back));
  }

  /** The text on screen with only the marks of these looks, so that no test depends on the weights. */
  shown(looks = '.confirmed') {
    return this.page.evaluate(
      (selector) =>
        [...document.querySelectorAll('.pages span')]
          .filter((span) => span.matches(`[data-from], .struck, .supplied, ${selector}`))
          .map((span) => span.textContent)
          .join(''),
      looks,
    );
  }

  async sees(text, looks?) {
    await expect.poll(() => this.shown(looks)).toContain(text);
  }

  async command(title) {
    await this.keys('Control+k');
    await this.page.getByLabel('Type a command').fill(title);
    await this.keys('Enter');
  }

  async picking(paths, act) {
    if (this.app) return this.choosing(paths).then(act);
    const chooser = this.page.waitForEvent('filechooser');
    await act();
    await (await chooser).setFiles(paths);
  }

  /** Stands in for the system's own dialog, which no test can click. `asked` has its options. */
  choosing(paths) {
    return this.app.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async (_, options) => {
        globalThis.asked = options;
        return { canceled: false, filePaths };
      };
    }, [paths].flat());
  }

  /** Goes to Batch, and chooses the folder `in` for the texts and `out` for the results. */
  async setUpBatch() {
    await this.page.getByRole('link', { name: 'Batch' }).click();
    for (const [button, folder] of [
      ['Choose the texts', 'in'],
      ['Choose where', 'out'],
    ]) {
      await this.choosing(join(this.folder, folder));
      await this.page.getByRole('button', { name: button }).click();
      await expect(
        this.page.getByRole('button', { name: join(this.folder, folder) }),
      ).toBeVisible();
    }
  }

  async saving(act) {
    const path = join(this.folder, `saved-${Math.random()}`);
    await this.app.evaluate(({ session }, to) => {
      globalThis.saved = new Promise((resolve) =>
        session.defaultSession.once(
          'will-download',
          (_, item) => (item.setSavePath(to), item.once('done', () => resolve(item.getFilename()))),
        ),
      );
    }, path);
    await act();
    return {
      name: await this.app.evaluate(() => globalThis.saved),
      bytes: readFileSync(path),
      path,
    };
  }

  export(choices) {
    return this.saving(async () => {
      await this.keys('Control+e');
      for (const [label, value] of Object.entries<string>(choices))
        await this.page
          .getByRole('dialog')
          .getByLabel(label, { exact: true })
          .selectOption({ label: value });
      await this.page.getByRole('button', { name: 'Export', exact: true }).click();
    });
  }

  /** Fails on anything serious that axe-core finds, and outside CI keeps a picture. */
  async look(name) {
    await this.page.evaluate(() => document.fonts.ready);
    if (!process.env.CI)
      await this.page.screenshot({ path: join(ROOT, 'test-results', 'screens', `${name}.png`) });
    if (!(await this.page.evaluate(() => 'axe' in globalThis)))
      await this.page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    const { violations } = await this.page.evaluate(() =>
      globalThis.axe.run({ preload: false, resultTypes: ['violations'] }),
    );
    expect(
      violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ).toEqual([]);
  }

  /** The ids of the app's processes of a name or a type. */
  processes(kind) {
    return this.app.evaluate(
      ({ app }, wanted) =>
        app
          .getAppMetrics()
          .filter(({ name, type }) => [name, type].includes(wanted))
          .map(({ pid }) => pid),
      kind,
    );
  }

  async quit() {
    await this.app?.close().catch(() => undefined);
    const timed = join(this.home, 'devices.json');
    if (existsSync(timed) && !existsSync(DEVICES)) cpSync(timed, DEVICES);
  }
}

export const test = base.extend<{ judou: Judou }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  judou: async ({}, use, info) => {
    const judou = new Judou();
    await use(judou);
    if (info.status !== info.expectedStatus)
      await judou.page
        ?.screenshot({ path: info.outputPath('failed.png'), timeout: 3000 })
        .catch(() => undefined);
    await judou.quit();
    rmSync(judou.folder, { recursive: true, force: true, maxRetries: 5 });
    expect(judou.errors).toEqual([]);
  },
});
