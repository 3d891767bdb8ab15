import { expect, test } from 'vitest';
import { annotationOf } from '../../core/editions/annotated';
import { draftAdopted, draftKept } from '../../core/editions/draft';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

const BASE = '客乘丹夜渡，雨風大至，（風疾也。）日暮乃止。\n明旦登山寺，見江之水隂隂然，遂歸于家。';
const SONG = '客乘舟夜渡風雨大至（風疾也）日晚乃止明旦登山中寺見江水陰陰然遂歸於家';

/** The engine with a book and a witness, and the keys that a window would give it. */
async function collating(base = BASE, witness = SONG) {
  const engine = await startEngine();
  const id = await engine.open(base, '書.txt', { lines: 'paragraphs' });
  await engine.api.addWitness(id, '宋', [upload('宋本.txt', witness)], {});
  const next = (book = id) => engine.api.variant(book, { from: 0, to: 0 }, 1);
  async function settle(how, variant?) {
    const found = variant ?? (await next());
    const { from, to, readings } = found;
    const verdict =
      how === 'adopt'
        ? {
            kind: 'emendation',
            reading: readings[0].text,
            ...annotationOf(found, draftAdopted(found, readings[0].text, readings)),
          }
        : {
            kind: 'variant',
            ...annotationOf(found, how === 'keep' ? draftKept(found, readings) : ''),
          };
    return engine.run({ type: 'settle', from, to, verdict, dismissed: how === 'dismiss' });
  }
  return { ...engine, id, next, settle };
}

const EDITED = `客乘（丹）〔舟〕夜渡，（雨風）〔風雨〕大至，（風疾也。）日暮乃止。
明旦登山〔中〕寺，見江（之）水陰陰然，遂歸于家。

校勘記
丹　「舟」原作「丹」，據宋本改。
雨風　「風雨」原作「雨風」，據宋本乙正。
暮　「暮」，宋本作「晚」。
中　「中」字原脫，據宋本補。
之　「江」下原衍「之」字，據宋本刪。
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
  expect(revised.homeless).toEqual([]);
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

test('a new witness reopens a place, and the earlier note is replaced only with leave', async () => {
  const engine = await collating();
  await engine.settle('keep');
  await engine.api.addWitness(engine.id, '元', [upload('元.txt', SONG.replace('舟', '船'))], {});
  expect(await engine.next()).toMatchObject({ base: '丹', verdict: null, sigla: ['宋', '元'] });
  expect(await engine.settle('adopt')).toMatchObject({
    obstacles: [{ what: { collation: '「丹」，宋本作「舟」。' } }],
  });
});

test('adopting a gap deletes the notes within it too', async () => {
  const engine = await collating(
    '學而時習之，不亦說乎？（說悅也。）有朋自遠方來，不亦樂乎？人不知而不慍。',
    '學而時習之不亦樂乎人不知而不慍',
  );
  await engine.settle('adopt');
  expect(await engine.own()).toMatch(/不亦（說乎？（（說悅也）。）有朋自遠方來，不亦）樂乎/);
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
