// What a Chinese window makes of bad input: Chinese in the sentence, and a library's own words apart.
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { setApart, spell } from '../../core/messages/phrase';
import { phraseOf } from '../../core/messages/refusal';
import { engineMessages } from '../../renderer/locales';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

async function shown(call) {
  const { plain, details } = setApart(phraseOf(await call.then(expect.unreachable, (e) => e)));
  return { text: spell(plain, (code) => engineMessages[code]?.[0] ?? code), details };
}

test('a parser’s or a checker’s own words are never in the sentence', async () => {
  const { api, open } = await startEngine();
  const id = await open('學而時習之不亦說乎');
  const add = (name, content) => api.addBooks([upload(name, content)], {}, undefined);
  const model = (manifest) => api.importModel([upload('模型/manifest.json', manifest)]);
  const cases = [
    [() => add('書.json', '["學而",'), '第 1 行不是 JSON（見詳情）', 1],
    [() => add('書.jsonl', '{"text":"學而"}\n{"text":'), '第 2 行不是 JSON（見詳情）', 1],
    [() => add('書.csv', 'text\n"學而'), '引號沒有閉合', 0],
    [() => add('書.xml', '<TEI><text><p>學而</text></TEI>'), '結束標籤與起始標籤不符', 0],
    [() => add('書.xml', '<TEI><text><p n=1>學而</p></text></TEI>'), '（見詳情）', 1],
    [() => add('書.docx', 'PK\x03\x04學而'), '已損壞（見詳情）', 1],
    [() => model('{'), '已損壞（見詳情）', 1],
    [() => model('{"kind":"classifier"}'), '已損壞（見詳情）', 1],
    [() => api.renameBook(id, '　'), '不能留空', 0],
    [() => api.addWitness(id, ' ', [upload('宋.txt', '學而')], {}), '不能留空', 0],
    [() => api.addWitness(id, '宋'.repeat(41), [upload('宋.txt', '學而')], {}), '40 字', 0],
    [() => api.setPreferences({ size: 'large' }), '見詳情', 1],
  ] as const;
  for (const [call, wanted, count] of cases) {
    const { text, details } = await shown(call());
    expect.soft([text, details.length]).toEqual([expect.stringContaining(wanted), count]);
    expect.soft(text.replace(/^\S+\.\w+：|Word/g, '')).not.toMatch(/[a-z{[]/);
    expect.soft(details.join()).not.toContain('"code"');
  }
});

test('a damaged backup is called a backup', async () => {
  const { api } = await startEngine();
  await api.backUpNow();
  const [{ path }] = (await api.backups()).backups;
  writeFileSync(path, '學而時習之'.repeat(400));
  for (const call of [api.inspectBackup, api.restoreBackup])
    expect((await shown(call(path))).text).toContain(`${path}：備份已損壞`);
});
