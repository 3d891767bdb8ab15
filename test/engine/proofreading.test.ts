import { copyFileSync, readdirSync, readFileSync, renameSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { afterId, beforeId, idAt } from '../../core/text/address';
import { transcribe, withDoubts } from '../../core/scans/transcript';
import { unitWith } from '../../engine/document/scanned-text';
import { BookStore } from '../../engine/library/books';
import { packPage } from '../../engine/library/scanned-pages';
import { addScannedBook, transcriptOf } from '../../engine/pipelines/scanned-book';
import { zip } from '../../formats/zip';
import { unzipped } from '../support/documents';
import { startEngine } from '../support/engine';
import { MANDOKU, ROOT, scratch, SOAK, upload } from '../support/files';
import { seeded } from '../support/notation';
import { drawText, pdfOf } from '../support/pdfs';
import { cell, PEACH_PAGES, scannedPage } from '../support/scanned';

const ICON = join(ROOT, 'resources', 'icon.png');

async function startProofreading() {
  const engine = await startEngine();
  const { api, services, state, over } = engine;
  const folder = scratch({ '1.png': readFileSync(ICON), '2.png': readFileSync(ICON) });
  const scan = services.scans.get((await services.scans.choose([folder], '陶集')).key);
  const id = await engine.show(addScannedBook(services, scan, PEACH_PAGES));
  /** The address after the last character of some text. */
  const last = (text) => afterId(idAt(over(text).to));
  const doubts = async (book = id) =>
    Array.from(await api.doubtfulCharacters(book), (at) =>
      unitWith(state(), idAt(at as never)),
    ).join('');
  const read = (text, reading) =>
    engine.run({
      type: 'proofread',
      starts: [beforeId(idAt(last(text)))],
      seen: text.at(-1),
      reading,
    });
  return { ...engine, id, folder, last, doubts, read };
}

test('doubts are confirmed, corrected, filled and removed by edits that undo and leave no 校勘記', async () => {
  const { api, id, last, doubts, read, run, own, state } = await startProofreading();
  expect(await doubts()).toBe('魚□入魚從魚');
  expect(await api.placeOnScan(id, last('纔通入'))).toMatchObject({
    ...{ page: 2, box: cell(1, 9), unit: '入', alternatives: ['人', '八'] },
  });

  await read('問所從', '從');
  await read('纔通入', '人');
  await read('若有□', '光');
  await read('繽紛魚', '漁');
  expect(await doubts()).toBe('魚魚');
  // The 魚 of 捕魚 was read with confidence, and is not offered.
  const { places } = await api.doubtsAbout(id, '魚', []);
  expect(places.map(({ before, box }) => [before, box])).toEqual([
    ['朗見', cell(3, 0)],
    ['酒殺', cell(4, 7)],
  ]);
  await run({ type: 'proofread', starts: [places[0].start], seen: '魚', reading: '漁' });
  await read('酒殺魚', '');
  expect(await doubts()).toBe('');
  expect(await own()).toMatch(/捕魚.*紛漁人.*有光便.*通人復.*見漁人.*酒殺作食/s);
  expect(await own()).not.toContain('校');
  expect((await api.placeOnScan(id, last('纔通人'))).alternatives).toEqual(['入', '八']);

  // What another window has since changed is not changed again.
  const stale = { starts: [places[0].start], seen: '魚', reading: '角' };
  expect(await run({ type: 'proofread', ...stale })).toEqual({ objection: 'spanIsGone' });
  await read('纔通人', '入');
  expect(await doubts()).toBe('');
  while ((await api.travel(id, 'undo')) !== null);
  expect([await doubts(), state().spans.all]).toEqual(['魚□入魚從魚', []]);
});

test('a column is put back with its note, its boxes and its doubts, and moves no work', async () => {
  const { api, id, last, doubts, read, own, mark } = await startProofreading();
  const asides = async () => (await api.scannedPage(id, 1)).asides.map(({ text }) => text);
  await mark('復前行', '，');
  expect(await asides()).toEqual(['窮其林林盡水原便得一山山', '陶集卷六']);
  expect(await api.pagesToCheck(id)).toMatchObject([{ number: 1 }]);

  await api.putColumnBack(id, 1, 6);
  await api.putColumnBack(id, 1, 5);
  await api.putColumnBack(id, 1, 5);
  expect(await own()).toMatch(/復前行，欲窮其林林盡[(（]水原便得[)）]一山山陶集卷六\s*有小口/);
  expect([await asides(), await api.pagesToCheck(id)]).toEqual([[], []]);
  expect(await doubts()).toBe('魚原□入魚從魚');
  await read('水原', '源');
  expect(await doubts()).toBe('魚□入魚從魚');
  expect(await api.placeOnScan(id, last('一山山'))).toMatchObject({ page: 1, box: cell(5, 9) });
  expect((await api.placeOnScan(id, last('水源'))).alternatives).toEqual(['原']);

  for (let step = 0; step < 2; step++) await api.travel(id, 'undo');
  expect(await asides()).toEqual(['窮其林林盡水原便得一山山']);
});

test('columns that are put back in any order come to stand as on the scan', async () => {
  const { api, services } = await startEngine();
  for (let seed = 1; seed <= (SOAK ? 500 : 10); seed++) {
    const random = seeded(7919 * seed);
    const below = (count) => Math.floor(random() * count);
    // No character occurs twice.
    const written = [];
    const words = (count) =>
      Array.from({ length: count }, () => {
        written.push(String.fromCodePoint(0x5200 + written.length));
        return written.at(-1);
      }).join('');
    const SHAPES = ['9', '9', '4', '5(4/4)', '(4/4)5', '(9/9)'];
    const column = (isText) =>
      (!isText && random() < 0.4 ? '^' : '') +
      SHAPES[below(SHAPES.length)].replace(/\d/g, (count) => words(Number(count)));
    const pages = [1, 2, 3].map((number) =>
      scannedPage(number, ...[0, 1, 2, 3].map((nth) => column(number === 2 && nth === 1))),
    );
    const id = addScannedBook(services, { name: '書', files: [{ path: ICON, pages: 3 }] }, pages);
    await api.openBook(id);
    const read = () => Promise.all([1, 2, 3].map((number) => api.scannedPage(id, number)));
    const asides = (await read()).flatMap((page) =>
      page.asides.map(({ nth }) => [page.number, nth]),
    );
    while (asides.length > 0) {
      const [[page, nth]] = asides.splice(below(asides.length), 1);
      await api.putColumnBack(id, page, nth);
    }
    const { state } = services.books.get(id).document;
    const ids = (await read()).flatMap((page) => page.characters.map(({ at }) => idAt(at)));
    expect(
      ids.map((unit) => unitWith(state, unit)),
      `seed ${seed}`,
    ).toEqual(written);
    expect(ids, `seed ${seed}`).toEqual(ids.toSorted((a, b) => a - b));
  }
});

test('boxes and confirmations survive a restart, a backup, the book file and a revised source', async () => {
  const first = await startProofreading();
  await first.read('問所從', '從');
  await first.read('纔通入', '人');
  await first.api.backUpNow();
  const file = await first.api.exportData(first.id, 'book', {});
  first.stop();

  const { api, show, over, state } = await startEngine(first.home);
  async function holds(id, doubts = 4) {
    await show(id);
    expect(await api.doubtfulCharacters(id)).toHaveLength(doubts);
    const place = await api.placeOnScan(id, over('纔通人').to);
    expect(place).toMatchObject({ page: 2, box: cell(1, 9), alternatives: ['入', '八'] });
  }
  await holds(first.id);
  await api.restoreBackup((await api.backups()).backups[0].path);
  await holds(first.id);
  const [copy] = await api.addBooks([file], {});
  await holds(copy);
  expect(await api.scanImage(copy, 1)).toBeNull();

  const { name, source } = transcriptOf('陶集', PEACH_PAGES);
  const revised = source.replace('晉太元', '桃花源記¶\n晉太元').replace('□', '光');
  const { id, displaced } = await api.updateSource(first.id, [upload(name, revised)]);
  await holds(id, 3);
  expect(displaced).toEqual([]);
  expect((await api.placeOnScan(id, over('若有光').to)).box).toEqual(cell(0, 7));
  expect(state().spans.all.filter(({ kind }) => kind === 'proofread')).toHaveLength(2);

  const page = packPage({ ...PEACH_PAGES[0], ids: [], of: 2 } as never);
  const damaged = zip({ ...unzipped(file.bytes), 'scan/0.json.gz': page });
  await expect(api.addBooks([{ name: '壞.judou', bytes: damaged }], {})).rejects.toThrow(
    '壞.judou: the book file is damaged: its scan/0.json.gz',
  );
});

test('a scan that has moved is asked for again, and so is the link of an earlier release', async () => {
  const { api, services, id, folder, doubts, open } = await startProofreading();
  expect(await api.scanImage(id, 2)).toMatchObject({ count: 2, image: { type: 'image/jpeg' } });
  const moved = join(scratch(), 'moved');
  renameSync(folder, moved);
  expect(await api.scanImage(id, 2)).toEqual({ moved: basename(folder) });
  expect(await doubts()).toHaveLength(6);
  const link = async (path) => api.linkScan(id, (await services.scans.choose([path])).key);
  await expect(link(ICON)).rejects.toThrow('icon: it has 1 pages, and the scan that');
  expect(await services.scans.choose([join(moved, '1.png')])).toMatchObject({ name: 'moved' });
  await link(moved);
  expect(await api.scanImage(id, 2)).toMatchObject({ count: 2 });

  const typed = await open(MANDOKU);
  const store = new BookStore(services.db);
  copyFileSync(ICON, join(moved, '10.gif'));
  store.linkScans(typed, moved);
  expect(await api.scanImage(typed, 3)).toMatchObject({ count: 3, image: { type: 'image/gif' } });
  expect(await api.scanImage(typed, 0)).toEqual({ count: 3, image: null });
  store.linkScans(typed, join(scratch({ '書.pdf': pdfOf([{}, {}]) }), '書.pdf'));
  expect(await api.scanImage(typed, 2)).toMatchObject({ count: 2, image: { type: 'image/jpeg' } });
  store.linkScans(typed, folder);
  expect(await api.scanImage(typed, 1)).toHaveProperty('moved');
  expect(await api.doubtfulCharacters(typed)).toBeNull();
});

const COLUMNS = [
  ['晉太元中武陵人捕魚為業緣溪行', '忘路之遠近忽逢桃花林夾岸數百'],
  ['步中無雜樹芳草鮮美落英繽紛漁', '人甚異之復前行欲窮其林林盡水'],
  ['源便得一山山有小口髣髴若有光', '便捨船從口入初極狹纔通人復行'],
];
const typeset = (pages) =>
  pdfOf(
    pages.map((columns) => ({
      content: columns.map((text, nth) => drawText(text, 250 - 20 * nth, 380)).join(''),
    })),
  );

async function sent(api, files) {
  const given = [];
  for (const [name, bytes] of Object.entries<Buffer>(files)) {
    const begun = await api.sendScan(null, bytes.subarray(0, 5));
    given.push({ name, sent: await api.sendScan(begun, bytes.subarray(5)) });
  }
  return api.chooseScan(given, '');
}

test('a reading that was cut off goes on from its kept pages, and a bad page stops no other', async () => {
  const first = await startEngine();
  const files = { '../陶集.pdf': typeset(COLUMNS), '4.png': Buffer.from('not an image') };
  const card = await sent(first.api, files);
  expect(card).toMatchObject({ name: '陶集', pages: 4 });
  await expect(first.api.recogniseBook(card.key, { from: 2, to: 5 }, '陶集')).rejects.toThrow(
    '陶集: its pages are 1 to 4',
  );
  const kept = first.services.scans.unfinished(card.key);
  first.services.scans.unfinished = () =>
    Object.assign(Object.create(kept), {
      // The kept page is not what the PDF says, so a second reading of it would show.
      keep: () => kept.keep({ ...PEACH_PAGES[1], number: 2 } as never).then(first.api.cancel),
    });
  const range = { from: 2, to: 4 };
  await expect(first.api.recogniseBook(card.key, range, '陶集')).rejects.toThrow('cancelled');
  expect(await first.api.books()).toEqual([]);
  first.stop();

  const { api, home, own, show } = await startEngine(first.home);
  expect(await api.unfinishedScans()).toMatchObject([{ name: '陶集', read: 1, pages: 3 }]);
  expect(await sent(api, files)).toMatchObject({ key: card.key, range });
  const { id, failed } = await api.recogniseBook(card.key, range, '陶集');
  await show(id);
  expect((await own()).replace(/\s/g, '')).toMatch(/^有小口.*殺魚作食源便得一山.*通人復行$/);
  expect(failed).toEqual([4]);
  expect(await api.pagesToCheck(id)).toMatchObject([{ number: 4, failure: { values: ['4.png'] } }]);
  expect(await api.unfinishedScans()).toMatchObject([{ read: 2, isBook: true }]);
  expect((await api.resumeScan(card.key)).book).toEqual({ id, title: '陶集' });
  await api.forgetScan(card.key);
  expect(await api.unfinishedScans()).toEqual([]);

  // A copy that no book links is cleared after a day.
  const copies = join(home, 'scans', 'copies');
  await api.sendScan(null, Buffer.from('abandoned'));
  for (const name of readdirSync(copies)) utimesSync(join(copies, name), 0, 0);
  expect(readdirSync(copies)).toHaveLength(3);
  await api.chooseScan([{ name: 'a.pdf', sent: await api.sendScan(null, typeset(COLUMNS)) }], '');
  await expect.poll(() => readdirSync(copies)).toHaveLength(2);
  await expect(api.sendScan('../library', Buffer.alloc(1))).rejects.toThrow('chosen again');
});

test('a scan is read as a witness', async () => {
  const { api, open } = await startEngine();
  const id = await open(COLUMNS.flat().join('').replace('桃花林', '桃李林'));
  const { key, range } = await sent(api, { '宋本.pdf': typeset(COLUMNS) });
  const { file } = await api.recogniseWitness(id, key, range);
  await api.addWitness(id, '宋', [file], {});
  expect((await api.undecidedVariants(id, 9)).places.map(({ note }) => note)).toEqual(['宋：花']);
  expect(await api.unfinishedScans()).toMatchObject([{ name: '宋本', witnessOf: '書' }]);
});

test('a variant of a scanned witness says whether the recogniser was in doubt', async () => {
  const { api, open } = await startEngine();
  const id = await open(
    '晉太元中武陵人捕魚為業緣溪行忘路之遠近忽逢桃李林夾岸數百步中無雜樹芳草鮮美落英繽紛漁人甚異之復前行欲',
  );
  const text = withDoubts(transcribe(PEACH_PAGES.slice(0, 1)));
  await api.addWitness(id, '宋', [upload('宋本.txt', text)], {});
  const found = [];
  for (const { from, address: to } of (await api.undecidedVariants(id, 9)).places)
    found.push(await api.variant(id, { from, to }, 0));
  expect(found.map(({ base, flags }) => [base, flags.at(-1)])).toEqual([
    ['李', 'recognised'],
    ['漁', 'doubtful'],
  ]);
});

test('a page is left out with its notes and corrections, in one step', async () => {
  const { api, services, show, run, own } = await startEngine();
  const pages = [
    scannedPage(1, '晉太元中武陵人捕魚為', '^十二'),
    {
      ...scannedPage(2, '六百[九]十年(月/二)九宮九', '初度', '七百(土/七)[度]', '(八/百)'),
      trouble: 'table',
    },
    scannedPage(3, '業緣溪行忘路之遠近忽'),
  ];
  const id = await show(addScannedBook(services, { name: '表', files: [] }, pages));
  const { characters } = await api.scannedPage(id, 2);
  const [from, to] = [characters[0].at, characters.at(-1).at];
  await run({ type: 'proofread', starts: [beforeId(idAt(from))], seen: '六', reading: '大小' });
  const before = await own();
  expect(await api.pagesToCheck(id)).toMatchObject([{ number: 2 }]);

  await run({ type: 'leaveOut', from, to });
  expect((await own()).replace(/\s/g, '')).toBe('晉太元中武陵人捕魚為業緣溪行忘路之遠近忽');
  expect([await api.pagesToCheck(id), (await api.doubtfulCharacters(id)).length]).toEqual([[], 0]);
  expect(await own(id, 'html')).not.toMatch(/[六度土]|<p[^>]*>\s*<\/p>/);
  await api.travel(id, 'undo');
  expect(await own()).toBe(before);
});
