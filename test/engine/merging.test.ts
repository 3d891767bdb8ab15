// What a merge does with each kind of work. test/engine/laws/merging.test.ts has its laws.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { beforeId, idAt } from '../../core/text/address';
import { libraryIn } from '../../engine/library/database';
import { addScannedBook } from '../../engine/pipelines/scanned-book';
import { bundled } from '../support/bundle';
import { startColleagues, startEditor } from '../support/colleagues';
import { ROOT, scratch, upload } from '../support/files';
import { cell, PEACH_PAGES } from '../support/scanned';
import { retyped, startEdition } from '../support/word';

const FIRST =
  '古之學者必有師師者所以傳道受業解惑也人非生而知之者孰能無惑惑而不從師其為惑也終不解矣';
const SECOND = '生乎吾前其聞道也固先乎吾吾從而師之孔子師郯子萇弘師襄老聃郯子之徒其賢不及孔子';
const BOOK = `${FIRST}\n\n${SECOND}\n`;

const comment = (text) => ({ kind: 'comment', text, query: false });
const readings = (items) => items.map(({ versions }) => versions.map(({ marks }) => marks));
const commentsIn = ({ state }) => state().spans.all.filter(({ kind }) => kind === 'comment');

test('every kind of work is offered, taken, and taken back by one undo', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await wang.mark('終不解矣', '！');
  await duan.mark('解惑也', '？');
  await duan.run({ type: 'enclose', ...duan.over('傳道'), kind: 'quote' });
  await duan.remark('萇弘', { kind: 'underline', line: 'name' });
  await duan.divide('split', '吾從而師之');
  await duan.emend('受', '授', '據宋本改。');
  await duan.remark('其賢', { kind: 'variant', collation: '宋本作「其能」。' });
  await duan.remark('老聃', comment('即老子'));
  await duan.api.addWitness(duan.id, '宋', [upload('宋.txt', BOOK.replace('固先', '故先'))], {});
  await duan.api.setStage(duan.id, duan.after('古之'), 'checking');

  const before = await wang.own();
  const offer = await wang.take(await duan.file());
  expect(offer).toMatchObject({ book: wang.id, authors: ['段玉裁'], taken: 9, conflicts: 0 });
  expect(offer.kinds.map(([kind]) => kind).join(' ')).toBe(
    'witness stage emendation variant division name pair mark comment',
  );
  await duan.take(await wang.file());
  expect(await wang.own()).toMatch(/「傳道」（受）〔授〕業解惑也〔一〕？.*矣！.*師之\n.*＿萇弘＿/s);
  expect(await wang.own()).toBe(await duan.own());
  expect(commentsIn(wang)).toEqual(commentsIn(duan));
  expect((await wang.api.undecidedVariants(wang.id, 9)).total).toBe(1);
  expect(await wang.api.volumes(wang.id)).toMatchObject([{ stage: 'checking' }]);

  await wang.api.travel(wang.id, 'undo');
  expect([await wang.own(), wang.state().spans.all]).toEqual([before, []]);
});

test('replies from both sides are kept, and a comment is resolved for both', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  const answer = (editor, change) => {
    const [span] = commentsIn(editor);
    return editor.run({ type: 'revise', span, remark: { ...span, ...change } });
  };
  const reply = (text, day) => ({ id: text, madeAt: `2020-01-0${day}T00:00:00.000Z`, text });
  await wang.remark('老聃', comment('何人'));
  await duan.take(await wang.file());
  await answer(duan, { replies: [reply('即老子', 1)], resolved: true });
  await answer(wang, { replies: [reply('待查', 2)] });
  expect(await wang.take(await duan.file())).toMatchObject({ conflicts: 0 });
  const [own, other] = await wang.api.authors();
  expect(commentsIn(wang)).toMatchObject([
    {
      ...{ text: '何人', author: own.id, resolved: true },
      replies: [
        { text: '即老子', author: other.id },
        { text: '待查', author: own.id },
      ],
    },
  ]);
});

test('a merged stop stays its author’s for Learn', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await wang.mark('終不解矣', '。');
  for (const words of ['解惑也', '固先乎吾']) await duan.mark(words, '，');
  await wang.take(await duan.file());
  const stopsBy = async ({ id }) => (await wang.api.learnable([id]))[0].stops;
  expect(await Promise.all((await wang.api.authors()).map(stopsBy))).toEqual([1, 2]);
});

test('copies that began apart merge, and a confirmed decision beats an unread one', async () => {
  const [wang, duan] = [await startEditor('王念孫'), await startEditor('段玉裁')];
  await wang.begin(BOOK);
  await duan.begin(BOOK, '韓文.txt');
  await wang.api.acceptAbove(wang.id, 0);
  await duan.mark('解惑也', '！');
  const [ours, theirs] = [await wang.file(), await duan.file()];
  expect(await wang.take(theirs)).toMatchObject({ conflicts: 0 });
  expect(await duan.take(ours)).toMatchObject({ conflicts: 0 });
  expect(await wang.own()).toMatch(/解惑也！.*[，。]/);
  expect(await duan.own()).toBe(await wang.own());
});

test('work crosses a revised source both ways, and what finds no place is listed', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await wang.mark('孰能無惑', '！');
  await duan.mark('孰能無惑', '？');
  await duan.mark('固先乎吾', '；');
  await duan.remark('襄老', comment('疑誤'));
  await wang.take(await duan.file());
  await duan.mark('人非生而', '、');
  await duan.mark('其賢不', '：');
  const revised = `韓子曰${BOOK.replace('其賢不及孔子', '')}`;
  const { id } = await wang.api.updateSource(wang.id, [upload('師說.txt', revised)]);
  wang.id = await wang.show(id);
  expect(readings(await wang.conflicts())).toEqual([['！', '？']]);

  const offer = await wang.take(await duan.file());
  expect(offer).toMatchObject({ book: id, isCarried: true, taken: 1, conflicts: 0 });
  expect(offer.unplaced).toHaveLength(1);
  expect(await wang.own()).toMatch(/^韓子曰.*人非生而、.*無惑！.*固先乎吾；/s);

  await wang.api.resolveConflict(id, (await wang.conflicts())[0].id, 'ours');
  await wang.mark('韓子曰', '：');
  expect(await duan.take(await wang.file())).toMatchObject({ taken: 1, conflicts: 0 });
  expect(await duan.own()).toMatch(/^古之.*無惑！.*其賢不：/s);
});

test('a conflict outlasts a restart, a backup and the book file, with both authors', async () => {
  const [first, duan] = await startColleagues(BOOK);
  await first.mark('解惑也', '。');
  await duan.mark('解惑也', '？');
  await first.take(await duan.file());
  await first.api.backUpNow();
  const file = await first.file();
  first.stop();

  const wang = await startEditor('王念孫', first.home);
  async function holds(editor) {
    const [conflicts, authors] = [await editor.conflicts(), await editor.api.authors()];
    expect(readings(conflicts)).toEqual([['。', '？']]);
    expect(conflicts[0].authors.map((id) => authors.find((one) => one.id === id).name)).toEqual([
      '王念孫',
      '段玉裁',
    ]);
    return conflicts[0].id;
  }
  wang.id = await wang.show(first.id);
  await wang.api.resolveConflict(wang.id, await holds(wang), 'theirs');
  expect([await wang.conflicts(), await wang.own()]).toEqual([[], expect.stringContaining('也？')]);
  await wang.api.restoreBackup((await wang.api.backups()).backups[0].path);
  await holds(wang);
  const third = await startEditor('錢大昕');
  await third.receive(file);
  await holds(third);
});

test('a file with no news changes nothing, even once the book reads as a conflict does', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await wang.mark('解惑也', '。');
  await duan.mark('解惑也', '？');
  await wang.take(await duan.file());
  await wang.mark('解惑也', '？');
  const before = await wang.api.history(wang.id);
  expect(await wang.take(await wang.file())).toMatchObject({ taken: 0, closed: 0 });
  expect([await wang.api.history(wang.id), await wang.conflicts()]).toEqual([before, []]);
});

test.each(['天地玄黃（宇宙洪荒）日月盈昃', '天地玄黃宇宙洪荒日月盈昃'])(
  'an emendation across a note does not swallow the words that the other side made text: %s',
  async (text) => {
    const [wang, duan] = await startColleagues(text);
    if (!text.includes('（')) await wang.divide('note', '宇宙洪荒');
    await duan.take(await wang.file());
    await wang.emend('黃日', '黄曰');
    await duan.run({ type: 'divide', how: 'note', from: duan.after('宇'), to: duan.after('宇') });
    expect(await duan.take(await wang.file())).toMatchObject({ taken: 0, conflicts: 1 });
    expect(await duan.own()).toMatch(/玄黃.?宇宙洪荒.?日月/);
    await duan.api.resolveConflict(duan.id, (await duan.conflicts())[0].id, 'theirs');
    expect(await duan.own()).toBe(await wang.own());
  },
);

test('a merge asks before it changes a 卷 at 定稿', async () => {
  const [wang, duan] = await startColleagues(`# 卷一\n\n${FIRST}\n\n# 卷二\n\n${SECOND}`, '文.md');
  await wang.api.setStage(wang.id, wang.after('古之'), 'final');
  await duan.mark('固先乎吾', '！');
  await wang.take(await duan.file());
  expect(wang.window.asked).toEqual([]);

  await duan.emend('受', '授');
  const before = await wang.own();
  await expect(wang.take(await duan.file())).rejects.toThrow('cancelled');
  expect([wang.window.asked, await wang.own()]).toEqual([[['卷一']], before]);
  wang.window.agrees = true;
  await wang.take(await duan.file());
  expect(await wang.own()).toContain('〔授〕');
});

test('a scanned book keeps its boxes, and takes the characters that a colleague has read', async () => {
  const [wang, duan] = [await startEditor('王念孫'), await startEditor('段玉裁')];
  const icon = readFileSync(join(ROOT, 'resources', 'icon.png'));
  const { scans } = wang.services;
  const { key } = await scans.choose([scratch({ '1.png': icon, '2.png': icon })], '陶集');
  wang.id = await wang.show(addScannedBook(wang.services, scans.get(key), PEACH_PAGES));
  await duan.receive(await wang.file());
  for (const [words, reading] of [
    ['纔通入', '人'],
    ['問所從', '從'],
  ]) {
    const starts = [beforeId(idAt(duan.over(words).to))];
    await duan.run({ type: 'proofread', starts, seen: words.at(-1), reading });
  }
  await wang.take(await duan.file());
  expect(await wang.api.doubtfulCharacters(wang.id)).toHaveLength(4);
  expect(await wang.api.placeOnScan(wang.id, wang.after('纔通人'))).toMatchObject({
    page: 2,
    box: cell(1, 9),
  });
});

test('an unrelated book is refused by name, or opened as its own if it only has the title', async () => {
  const [wang, duan] = [await startEditor('王念孫'), await startEditor('段玉裁')];
  await wang.begin(BOOK);
  await duan.begin('天地玄黃宇宙洪荒日月盈昃辰宿列張寒來暑往秋收冬藏');
  const file = await duan.file();
  expect(await wang.api.mergeOffer(file)).toBeNull();
  await expect(wang.api.mergeOffer(file, wang.id)).rejects.toThrow(
    '師說.judou and 師說 look unrelated',
  );
});

test('an edit that is made between the offer and the merge is not lost', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await duan.mark('解惑也', '？');
  const { token } = await wang.api.mergeOffer(await duan.file());
  await wang.mark('解惑也', '！');
  await wang.api.merge(token);
  expect(readings(await wang.conflicts())).toEqual([['！', '？']]);
});

test('a Word document comes back through the same review', async () => {
  const { api, id, word, mark, emend, own } = await startEdition();
  const take = async (bytes) => {
    const offer = await api.mergeOffer({ name: '甲.docx', bytes });
    await api.merge(offer.token);
    return offer;
  };
  const sent = await word({ layout: { titleLines: true } });
  await mark('日暮乃止', '！');
  await mark('陰陰然', '；');
  await emend('登', '陟');
  const before = await own();
  expect(await take(sent)).toMatchObject({ book: id, taken: 0, conflicts: 0 });
  expect(await own()).toBe(before);

  const changes = ['[。|；]舟人@王', '[登|上]山@王', '欲窮[千|萬]@李', '目[，|、]@李', '可[|再]望'];
  const back = retyped(sent, ...changes);
  expect(await take(back)).toMatchObject({ taken: 3, conflicts: 2 });
  expect(await own()).toMatch(/！舟人.*〔陟〕山，可〔再〕望.*〔萬〕里目、.*陰陰然；/s);
  const places = await api.conflicts(id);
  const conflicts = await api.describeConflicts(
    id,
    places.map((place) => place.id),
  );
  expect(conflicts.map(({ authors }) => authors[1])).toEqual(['named 王', 'named 王']);
  await api.resolveConflict(id, places[0].id, 'ours');
  await api.resolveConflict(id, places[1].id, 'theirs');
  const [{ uid }] = (await api.merges(id)).merges;
  await api.refuseChange(id, uid, (await api.mergedChanges(id, uid, false))[1].id, true);
  const reviewed = await own();
  expect(reviewed).toMatch(/！舟人.*〔上〕山，可〔再〕望.*欲窮千里目、/s);

  expect(await take(back)).toMatchObject({ taken: 0, conflicts: 0 });
  expect([await own(), await api.conflicts(id)]).toEqual([reviewed, []]);
});

test('a kill at any write of a merge changes nothing', async () => {
  const [first, duan] = await startColleagues(BOOK);
  await first.mark('解惑也', '。');
  await duan.mark('解惑也', '？');
  await duan.mark('固先乎吾', '！');
  await duan.remark('老聃', comment('即老子'));
  await duan.api.addWitness(duan.id, '宋', [upload('宋.txt', BOOK)], {});
  const theirs = join(scratch({ 'theirs.judou': (await duan.file()).bytes }), 'theirs.judou');
  first.stop();

  const program = bundled('killed-merge');
  /** What the library held when the program began. */
  async function killedAt(table) {
    const child = spawn(process.execPath, [program, libraryIn(first.home), theirs, table], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [printed, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
    expect(status === 0, table).toBe(table === '');
    return printed.join('');
  }
  const before = await killedAt('decisions');
  for (const table of ['witness_files', 'other_authors', 'exchanges', ''])
    expect(await killedAt(table)).toBe(before);
  expect(await killedAt('')).not.toBe(before);
});
