// A reader marks an export up in LibreOffice, and it is merged into its book.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inLibreOffice } from '../support/libreoffice';
import { exportOptions, startEdition } from '../support/word';

const NO_OFFICE = !process.env.CI && spawnSync('which', ['soffice']).status !== 0;

const MARKUP = [
  ['SignIn', '王'],
  ['Track', 'on'],
  ['Change', '。(?=舟人)', '；'],
  ['Change', '登', '上'],
  ['TypeAfter', '明旦', '、'],
  ['Change', '(?<=陰)陰', ''],
  ['Remark', '吳郡', '今蘇州'],
  ['SignIn', '李'],
  ['Change', '千', '萬'],
  ['AddToFootnote', '元本同。'],
  ['Track', 'off'],
  ['Change', '(?<=里目)，', '！'],
];

test.skipIf(NO_OFFICE)(
  'a document brings what was done to it, and nothing if only saved',
  async () => {
    const { api, id, word, mark, own, state } = await startEdition();
    const options = fc.sample(exportOptions, { seed: 27, numRuns: 6 });
    const documents = [{ bytes: await word({ layout: { titleLines: true } }), steps: MARKUP }];
    for (const one of options) documents.push({ bytes: await word(one), steps: [] });
    const [marked, ...saved] = await inLibreOffice(documents);
    await mark('日暮乃止', '！');
    await mark('遂歸', '、');
    const offerOf = (bytes) => api.mergeOffer({ name: '江行集.docx', bytes });
    const nothing = { book: id, taken: 0, conflicts: 0, unplaced: [] };
    for (const [nth, bytes] of saved.entries())
      expect(await offerOf(bytes), JSON.stringify(options[nth])).toMatchObject(nothing);

    const before = await own();
    const offer = await offerOf(marked);
    expect(offer).toMatchObject({ authors: ['王', '李'], taken: 7, conflicts: 1 });
    await api.merge(offer.token);
    expect(await own()).toBe(
      before
        .replace('明旦登山', '明旦、（登）〔上〕山')
        .replace('千里目，', '（千）〔萬〕里目！')
        .replace('陰陰然', '陰（陰）然'),
    );
    expect(state().spans.all.filter(({ author }) => author?.startsWith('named'))).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ text: '今蘇州', author: 'named 王' }),
        expect.objectContaining({ text: expect.stringContaining('元本同'), author: 'named 李' }),
        expect.objectContaining({ reading: '萬', author: 'named 李' }),
      ]),
    );
    const [conflict] = await api.conflicts(id);
    expect(await api.describeConflicts(id, [conflict.id])).toMatchObject([
      { authors: [expect.any(String), 'named 王'], versions: [{ marks: '！' }, { marks: '；' }] },
    ]);
    expect(await offerOf(marked)).toMatchObject(nothing);
    await api.travel(id, 'undo');
    expect(await own()).toBe(before);
  },
);
