import { expect, test } from 'vitest';
import { messages, type Message } from '../../renderer/locales';
import { findCommands, hasWords } from '../../renderer/shell/finding';

const TITLES: Message[] = [
  ...['Open…', 'Quote the selection', 'Clear the selection', 'Select a line on', 'Select on'],
  ...['Accept the sentence', 'Accept', 'Back up now', 'Rename the book…', 'Search', 'Settings'],
  'Find a name',
] as Message[];

/** The English titles of what is found in an interface: 0 is English, 1 traditional and 2 simplified. */
const found = (typed, language = 0) =>
  findCommands(
    TITLES.map((english) => {
      const names = [english, ...messages[english]];
      return { title: names[language], names, minor: english.startsWith('Select') };
    }),
    typed,
  ).map(({ names }) => names[0]);

test('a title’s own words come before parts of words, and before other words for it', () => {
  expect(found('Select on').slice(0, 3)).toEqual([
    'Select on',
    'Select a line on',
    'Quote the selection',
  ]);
  expect(found('accept')).toEqual(['Accept', 'Accept the sentence']);
  expect(found('find')).toEqual(['Find a name', 'Search']);
  expect(found('zebra')).toEqual([]);
});

test.each([
  ['Back up now', 'backup 備份 备份 存档'],
  ['Search', 'search 搜索 搜寻 檢索 检索'],
  ['Rename the book…', 'rename 改名 重命名 书名'],
  ['Settings', 'preferences font 設置 选项 字体'],
])('%s is found in every interface by %s', (title, words) => {
  for (const language of [0, 1, 2])
    for (const word of words.split(' '))
      expect([word, found(word, language)[0]]).toEqual([word, title]);
});

test('a title is found in either script, and by its variant forms', () => {
  const titles = ['後漢書', '论语集解', '羣書治要'];
  const matching = (typed) => titles.filter((title) => hasWords(title, typed));
  expect(['后汉', '論語 解', '群书', '', '孟'].map(matching)).toEqual([
    ...titles.map((title) => [title]),
    titles,
    [],
  ]);
});
