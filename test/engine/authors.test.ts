import { expect, test } from 'vitest';
import { AuthorStore, authorNamed } from '../../engine/library/authors';
import { startEngine } from '../support/engine';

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
