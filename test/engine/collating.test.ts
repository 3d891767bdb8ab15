import { expect, test } from 'vitest';
import { annotationOf } from '../../core/editions/apparatus';
import { draftAdopted, draftKept } from '../../core/editions/draft';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

const BASE = '客乘丹夜渡，雨風大至，（風疾也。）日暮乃止。\n明旦登山寺，見江之水隂隂然，遂歸于家。';
const SONG = '客乘舟夜渡風雨大至（風疾也）日晚乃止明旦登山中寺見江水陰陰然遂歸於家';

/** The engine with a book and a witness, and the keys that a window would give it. */
async function collating(base = BASE, witness = SONG) {
  const engine = await startEngine();
  const id = await engine.open(base, '書.txt', { lines: 'paragraphs' });
  await engine.api.addWitness(id, '宋', [upload('宋本.txt', witness)], { lines: 'paragraphs' });
  const next = (book = id) => engine.api.variant(book, { from: 0, to: 0 }, 1);
  async function settle(how, variant?, more = {}) {
    const found = variant ?? (await next());
    const { from, to, readings } = found;
    const { stands } = readings[0];
    const verdict =
      how === 'adopt'
        ? {
            kind: 'emendation',
            reading: readings[0].text,
            late: stands && stands !== 'early',
            ...annotationOf(found, draftAdopted(found, readings[0].text, readings)),
          }
        : {
            kind: 'variant',
            ...annotationOf(found, how === 'keep' ? draftKept(found, readings) : ''),
          };
    const as = ['paragraph', 'note'].includes(stands) ? stands : undefined;
    return engine.run({
      type: 'settle',
      from,
      to,
      verdict,
      dismissed: how === 'dismiss',
      as,
      ...more,
    });
  }
  return { ...engine, id, next, settle };
}

const EDITED = `客乘（丹）〔舟〕夜渡〔一〕，（雨風）〔風雨〕大至〔二〕，（風疾也。）日暮乃止〔三〕。
明旦登山〔中〕寺〔四〕，見江（之）水陰陰然〔五〕，遂歸于家。

校勘記
〔一〕客乘舟夜渡　「舟」原作「丹」，據宋本改。
〔二〕風雨大至　「風雨」原作「雨風」，據宋本乙正。
〔三〕日暮乃止　「暮」，宋本作「晚」。
〔四〕明旦登山中寺　「中」字原脫，據宋本補。
〔五〕見江水陰陰然　「江」下原衍「之」字，據宋本刪。
`;

test('witnesses, verdicts and regularising outlast a restart, a book file and a new source, and undo', async () => {
  const first = await collating();
  for (const how of ['adopt', 'adopt', 'keep', 'adopt', 'adopt', 'dismiss'])
    await first.settle(how);
  await first.api.pairForms(first.id, ['曉', '暁'], true);
  await first.api.regularise(first.id, [['隂', '陰']]);
  const summary = await first.api.collation(first.id);
  expect(summary).toMatchObject({
    witnesses: [{ siglum: '宋', variants: 6, forms: 2 }],
    places: 6,
    undecided: 0,
  });
  expect(await first.own()).toBe(EDITED);
  expect(await first.own(first.id, 'same')).toBe(BASE);
  const file = await first.api.exportData(first.id, 'book', {});
  first.stop();

  const { api, own } = await startEngine(first.home);
  const [imported] = await api.addBooks([file], {});
  const revised = await api.updateSource(imported, [upload('書.txt', `\n\n${BASE}`)]);
  expect(revised.displaced).toEqual([]);
  for (const id of [first.id, revised.id]) {
    expect([await own(id), await api.collation(id)]).toEqual([EDITED, summary]);
    while ((await api.travel(id, 'undo')) !== null);
    expect([await own(id), await api.collation(id)]).toMatchObject([
      `${BASE}\n`,
      { witnesses: [], pairs: [], places: 0 },
    ]);
    while ((await api.travel(id, 'redo')) !== null);
    expect([await own(id), await api.collation(id)]).toEqual([EDITED, summary]);
  }
});

test('a window is shown the undecided variants, and no export is', async () => {
  const engine = await collating();
  const marked = () => {
    const { contents } = engine.events.findLast(({ kind }) => kind === 'viewed');
    return contents[0][1].flatMap(({ passage, remarks }) =>
      remarks.map(({ from, to }) => passage.units.slice(from, to).join('')),
    );
  };
  await engine.settle('dismiss');
  expect(marked()).toEqual(['雨風', '暮', '', '之', '于']);
  await engine.api.pairForms(engine.id, ['於', '于'], true);
  await engine.api.collation(engine.id);
  expect(marked()).toEqual(['雨風', '暮', '', '之']);
  await engine.api.showForms(engine.id, true);
  expect(marked()).toEqual(['雨風', '暮', '', '之', '隂', '隂', '于']);
  expect(await engine.own(engine.id, 'jsonl')).not.toContain('remarks');
});

test('a new witness leaves every verdict and its wording, and asks only about a new reading', async () => {
  const engine = await collating();
  for (const how of ['keep', 'adopt', 'keep', 'dismiss', 'keep', 'keep']) await engine.settle(how);
  await engine.api.addWitness(engine.id, '元', [upload('元.txt', SONG.replace('舟', '船'))], {});
  expect(await engine.api.collation(engine.id)).toMatchObject({ places: 6, undecided: 1 });
  expect(await engine.next()).toMatchObject({
    base: '丹',
    verdict: { collation: '「丹」，宋本作「舟」。' },
    unheard: [{ text: '船', sigla: ['元'] }],
  });
  expect(await engine.settle('adopt')).toMatchObject({
    obstacles: [{ what: { collation: '「丹」，宋本作「舟」。' } }],
  });
});

test('dismissing an adopted variant takes its emendation away, with leave', async () => {
  const engine = await collating();
  const variant = await engine.next();
  await engine.settle('adopt', variant);
  expect(await engine.settle('dismiss', variant)).toHaveProperty('obstacles');
  await engine.settle('dismiss', variant, { replacing: true });
  expect(await engine.own()).toBe(`${BASE}\n`);
});

test('search finds an adopted reading, and not the one that it replaced', async () => {
  const { api, id, settle } = await collating();
  await settle('adopt');
  expect((await api.concordance(id, '舟夜')).hits).toMatchObject([{ phrase: '舟夜' }]);
  expect((await api.concordance(id, '丹')).total).toBe(0);
});

const [FIRST, SECOND] = ['時有天竺沙門來遊洛陽', '出曇無德羯磨又有安息國沙門'];

test.each([
  [`${FIRST}，${SECOND}。`, `${FIRST}譯${SECOND}`, `${FIRST}，〔譯〕${SECOND}。`],
  [`${FIRST}，${SECOND}。`, `${FIRST}城，${SECOND}。`, `${FIRST}〔城〕，${SECOND}。`],
  [
    `${FIRST}（地名也）${SECOND}`,
    `${FIRST}（地名也）譯${SECOND}`,
    `${FIRST}（地名也）〔譯〕${SECOND}`,
  ],
  [
    `${FIRST}（地名也）${SECOND}`,
    `${FIRST}城（地名也）${SECOND}`,
    `${FIRST}〔城〕（地名也）${SECOND}`,
  ],
  [`${FIRST}${SECOND}`, `${FIRST}（地名也）${SECOND}`, `${FIRST}（〔地名也〕）${SECOND}`],
  [
    `曰：「${FIRST}。」\n${SECOND}`,
    `曰${FIRST}\n此一段為別本所獨存\n${SECOND}`,
    `曰：「${FIRST}。」\n〔此一段為別本所獨存〕\n${SECOND}`,
  ],
  [`${FIRST}。\n${SECOND}`, `${FIRST}\n後乃${SECOND}`, `${FIRST}。\n〔後乃〕${SECOND}`],
])('in %s, the added words of %s go where they belong', async (base, witness, wanted) => {
  const { settle, own, api, id } = await collating(base, witness);
  await settle('adopt');
  expect((await own()).split('\n\n校勘記')[0].replace('〔一〕', '')).toBe(wanted);
  expect(await own(id, 'same')).toBe(base);
  expect(await api.collation(id)).toMatchObject({ places: 1, undecided: 0 });
});

test('a regularised book has its forms in its notes, and in the readings that it adopts later', async () => {
  const { api, id, settle, own } = await collating(
    '諸侯㑹于此地而盟乃歸其國',
    '諸侯㑹同于隂地而盟乃歸其國',
  );
  await api.regularise(id, [['㑹', '會']], 'taiwan');
  await settle('keep');
  await settle('adopt');
  expect(await own()).toMatch(
    /^諸侯會〔一〕于（此）〔陰〕地[^]*宋本「會」下有「同」字[^]*「陰」原作「此」/,
  );
});

test('going from one standard to the other swaps no pair of forms', async () => {
  const { api, open, own } = await startEngine();
  const id = await open('爲人謀而不忠乎為政以德');
  for (const [standard, wanted] of [
    ['taiwan', /^為.*為/],
    ['mainland', /^爲.*爲/],
    ['taiwan', /^為.*為/],
  ] as const) {
    const { proposals } = await api.regularForms(id, standard);
    const pairs = proposals.filter(({ chosen }) => chosen).map((one) => [one.form, one.standard]);
    await api.regularise(id, pairs, standard);
    expect(await own()).toMatch(wanted);
  }
});

test('adopting a gap deletes the notes within it too', async () => {
  const engine = await collating(
    '學而時習之，不亦說乎？（說悅也。）有朋自遠方來，不亦樂乎？人不知而不慍。',
    '學而時習之不亦樂乎人不知而不慍',
  );
  await engine.settle('adopt');
  expect(await engine.own()).toMatch(/不亦（說悅也）（說乎有朋自遠方來不亦）樂乎/);
});

test('an unrelated text, or a siglum in use, is refused and leaves nothing', async () => {
  const { api, id } = await collating();
  await expect(
    api.addWitness(id, '元', [upload('論語.txt', '子曰學而時習之不亦說乎')], {}),
  ).rejects.toThrow('書 and 論語.txt look unrelated');
  await expect(api.addWitness(id, '宋', [upload('又.txt', SONG)], {})).rejects.toThrow(
    'already has a witness called 宋',
  );
  expect(await api.history(id)).toMatchObject([{ action: 'witness' }]);
});
