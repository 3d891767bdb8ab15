// What one place of a book tells its others.
import { expect, test } from 'vitest';
import { namesOf } from '../../core/marks/names';
import { startEngine } from '../support/engine';

const FILLER = '子曰學而時習之不亦說乎有朋自遠方來不亦樂乎';

async function opened(...lines) {
  const engine = await startEngine();
  const id = await engine.open(lines.join('\n\n'));
  await engine.api.configureBook(id, { names: true });
  const proofs = async (current = false) => {
    await engine.connection.settled(id, current, () => undefined);
    return engine.state().whole();
  };
  const names = async (nth) => {
    const proof = (await proofs())[nth];
    return namesOf(proof).map(({ from, to }) => proof.passage.units.slice(from, to).join(''));
  };
  return { ...engine, id, proofs, names };
}

test('a name confirmed once is suggested through the book, until that is undone', async () => {
  const far = Array(120).fill(FILLER);
  const book = await opened('其僕曰掃花善養馬終日不倦', ...far, '主人常命掃花同行於山中歸而飲酒');
  expect(await book.names(121)).not.toContain('掃花');
  await book.run({ type: 'underline', line: 'name', ...book.over('掃花') });
  expect(await book.names(121)).toContain('掃花');
  await book.services.books.get(book.id).travel('undo');
  expect(await book.names(121)).not.toContain('掃花');
});

test('a name rejected once is suggested nowhere, after a restart too', async () => {
  const book = await opened('帝召司馬光問之對曰不可', FILLER, '是時司馬光在洛陽聞而嘆曰天下事去矣');
  expect(await book.names(2)).toContain('司馬光');
  await book.run({ type: 'name', how: 'reject', ...book.over('司馬光') });
  expect(await book.names(2)).not.toContain('司馬光');
  await book.stop();
  const again = await startEngine(book.home);
  await again.show(book.id);
  const { passage, suggestion } = again.state().whole()[2];
  expect(
    suggestion.names.map(({ from, to }) => passage.units.slice(from, to).join('')),
  ).not.toContain('司馬光');
});

test('no stop is suggested inside a line that the scholar drew', async () => {
  const book = await opened(FILLER);
  expect(await book.text(book.id)).not.toContain('乎有朋');
  await book.run({ type: 'underline', line: 'name', ...book.over('乎有朋') });
  expect(await book.text(book.id)).toContain('乎有朋');
});

test('a title that the scholar marks is suggested where it is cited again', async () => {
  const book = await opened('臣瓚山公啟曰此事不可行也', FILLER, '是歲大旱山公啟曰天下饑民相食');
  expect(await book.text(book.id)).not.toContain('《山公啟》');
  await book.run({ type: 'enclose', kind: 'title', ...book.over('山公啟') });
  expect((await book.text(book.id)).match(/《山公啟》/g)).toHaveLength(2);
  await book.api.configureBook(book.id, { follows: false });
  expect((await book.text(book.id)).match(/《山公啟》/g)).toHaveLength(1);
});

test('an editor’s style moves the chances of ； and ！', async () => {
  const book = await opened('嗚呼哀哉君子喻於義小人喻於利君子坦蕩蕩小人長戚戚豈不悲哉');
  const sums = [];
  for (const editor of ['plain', 'usual', 'full']) {
    await book.api.configureBook(book.id, { editor });
    const [{ suggestion }] = await book.proofs(true);
    sums.push(
      suggestion.chances.reduce(
        (sum, chance, at) => sum + ([4, 7].includes(at % 8) ? chance : 0),
        0,
      ),
    );
  }
  expect(sums[0]).toBeLessThan(sums[1]);
  expect(sums[1]).toBeLessThan(sums[2]);
});

test('a commentary’s cited books take 《》, and its speakers do not', async () => {
  const notes =
    '（續漢書曰騰父節字元偉素以仁厚稱）（張璠漢紀曰玄歷位中外以剛斷稱）（孫盛曰此非也）';
  const book = await opened(`太祖武皇帝沛國譙人也${notes}`);
  for (const follows of [true, false]) {
    await book.api.configureBook(book.id, { follows });
    expect((await book.text(book.id)).match(/《.*?》/g)).toEqual(['《續漢書》', '《漢紀》']);
  }
});
