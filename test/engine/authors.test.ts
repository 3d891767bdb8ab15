import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { AuthorStore, authorNamed } from '../../engine/library/authors';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { judou } from '../support/command';
import { startEngine } from '../support/engine';
import { scratch } from '../support/files';

type Engine = Awaited<ReturnType<typeof startEngine>>;

async function library(name: string) {
  const engine = await startEngine();
  const authors = new AuthorStore(engine.services.db);
  authors.rename(name);
  return { ...engine, authors, id: authors.own().id };
}

async function send(from: Engine, book: number, to: Engine): Promise<number> {
  const [copy] = await to.api.addBooks([await from.api.exportData(book, 'book', {})], {});
  return to.show(copy);
}

const comment = (engine: Engine, words: string, text: string, query = false) =>
  engine.run({ type: 'remark', ...engine.over(words), remark: { kind: 'comment', text, query } });

const authorsOfSpans = (engine: Engine) => engine.state().spans.all.map(({ author }) => author);

test('a book file carries whose each remark is, and the names of those authors alone', async () => {
  const [wang, li] = [await library('王'), await library('李')];
  wang.authors.learn([authorNamed('他書的審稿人')]);
  const book = await wang.open('天地玄黃宇宙洪荒');
  await comment(wang, '天地', '待考');
  await wang.emend('玄', '元', '避諱');
  const copy = await send(wang, book, li);
  expect(li.authors.all().map(({ name }) => name)).toEqual(['李', '王']);

  await comment(li, '洪荒', '是');
  const [note, emendation] = li.state().spans.all;
  await li.run({ type: 'revise', span: note, remark: { ...note, query: true } });
  await li.run({ type: 'revise', span: emendation, remark: { ...emendation, collation: '宋諱' } });
  expect(authorsOfSpans(li)).toEqual([wang.id, li.id, li.id]);

  wang.authors.rename('王力');
  await send(li, copy, wang);
  expect(authorsOfSpans(wang)).toEqual([wang.id, li.id, li.id]);
  expect(wang.authors.own().name).toBe('王力');
  await send(wang, book, li);
  li.authors.learn([{ id: wang.id, name: '王', namedAt: '2020' }]);
  expect(li.authors.all().map(({ name }) => name)).toEqual(['李', '王力']);
});

test('two authors’ comments that come to lie on one place stay each their own', async () => {
  const [wang, li] = [await library('王'), await library('李')];
  const book = await wang.open('天地玄黃');
  await wang.emend('地', '甲乙丙');
  await comment(wang, '乙', '何據');
  await send(wang, book, li);
  await comment(li, '丙', '據宋本');
  const span = li.state().spans.all.find(({ kind }) => kind === 'emendation');
  await li.run({ type: 'revise', span, remark: null });
  expect(li.state().spans.all).toMatchObject([
    { text: '何據', author: wang.id, replies: [{ text: '據宋本', author: li.id }] },
  ]);
});

test('a comment keeps every reply, can be resolved and reopened, and is exported with its authors', async () => {
  const [wang, li] = [await library('王<'), await library('李')];
  const book = await wang.open('天地玄黃宇宙洪荒');
  await comment(wang, '玄黃', '何據', true);
  const written = async (engine: Engine, id: number, to) => {
    const layout = { ...PLAIN_LAYOUT, comments: true };
    return Buffer.from(
      (await engine.api.exportText(id, to, FULL_STYLE, layout, false)).bytes,
    ).toString();
  };
  expect(await written(wang, book, 'html')).toContain('［※疑：何據］');

  const copy = await send(wang, book, li);
  // Each is sent as by a window that has not seen the one before.
  const [span] = li.state().spans.all;
  const revise = (change) => li.run({ type: 'revise', span, remark: { ...span, ...change } });
  await revise({ replies: [{ id: 'a', madeAt: '2026-01', text: '據宋本' }] });
  await revise({ replies: [{ id: 'b', madeAt: '2026-02', text: '元本同' }], resolved: true });
  expect((await li.api.openQueries(copy, 1)).total).toBe(0);
  expect(await written(li, copy, 'html')).toContain(
    '王&lt;：疑：何據／李：據宋本／李：元本同（已解決）',
  );
  expect(await written(li, copy, 'tei')).toMatch(
    /"editor1"><resp>Editor<\/resp><name>王&lt;<.*subtype="resolved" resp="#editor1">何據<note type="reply" resp="#editor2">據宋本/s,
  );
  expect(JSON.parse(await written(li, copy, 'jsonl')).remarks).toMatchObject([
    {
      author: '王<',
      resolved: true,
      replies: [{ author: '李', text: '據宋本' }, { author: '李' }],
    },
  ]);
  await revise({ resolved: false });
  expect((await li.api.openQueries(copy, 1)).total).toBe(1);
  expect(li.state().spans.all[0].replies).toHaveLength(2);
});

test('Learn takes one author’s corrections alone', async () => {
  const [wang, li] = [await library('王'), await library('李')];
  const book = await wang.open('天地玄黃宇宙洪荒日月盈昃');
  for (const words of ['玄黃', '洪荒', '盈昃']) await wang.mark(words, '，');
  await send(wang, book, li);
  await li.mark('盈昃', '。');
  // A quote that ends at a stop does not make the stop another's.
  await li.run({ type: 'enclose', ...li.over('宇宙洪荒'), kind: 'quote' });
  const stopsBy = async (authors?: string[]) => (await li.api.learnable(authors))[0].stops;
  expect([await stopsBy(), await stopsBy([wang.id]), await stopsBy([li.id])]).toEqual([3, 2, 1]);
  await expect(li.api.learn([1], 'x', ['nobody'])).rejects.toThrow(': 0 characters are confirmed');

  li.stop();
  const learn = (name: string) =>
    judou(['learn', '--from-library', '--author', name, '-o', join(scratch(), 'm')], {
      env: { ...process.env, JUDOU_HOME: li.home },
    }).stderr;
  expect(learn('王')).toContain(': 2 characters are confirmed');
  expect(learn('趙')).toContain('趙: the library has no such author; it has me, 李, 王');
});
