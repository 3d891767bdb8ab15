// A book that release 0.1 stored is read as that release read it, whatever is found in its file now.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { exportBookFile } from '../../engine/library/book-file';
import { zip } from '../../formats/zip';
import { docx, para, relations, run, tei, unzipped } from '../support/documents';
import { startEngine } from '../support/engine';
import { fixture, scratch } from '../support/files';
import { outline, passagesOf } from '../support/notation';

const part = unzipped(docx(para('天地')))['word/document.xml'];
const damaged = Buffer.from(zip({ 'word/document.xml': [part, { level: 0 }] }));
damaged.write('玄', damaged.indexOf('天'));

test.each([
  ['plain', '<p>天地</p>', ['<p>天地</p>']],
  ['plain', '天[木*目]地', ['天木*目地']],
  ['plain', `文${'。'.repeat(1001)}`, ['文']],
  [
    'mandoku',
    '天地玄黃宇宙洪荒日月¶\n<pb:a_2>¶\n¶\n盈昃辰宿列張寒來暑往¶\n',
    ['天地玄黃宇宙洪荒日月', '盈昃辰宿列張寒來暑往'],
  ],
  ['markdown', '天地  \n玄黃', ['天地玄黃']],
  ['jsonl', '{"text":["天"]}\n{"text":"地"}', ['地']],
  ['tei', tei('<p>天<gap/>地<rt>ち</rt></p>'), ['天地ち']],
  [
    'docx',
    docx(
      `<w:p>${run('天')}<w:r><w:br/><w:sym/></w:r>${run('地', '<w:rPr><w:vanish/></w:rPr>')}</w:p>`,
    ),
    ['天地'],
  ],
  [
    'docx',
    docx(para('舊'), { '_rels/.rels': Buffer.from(relations(['officeDocument', 'new.xml'])) }),
    ['舊'],
  ],
  ['docx', damaged, ['玄地']],
])('%s: %$', (format, content, expected) =>
  expect(outline(passagesOf(content, 'a', { format, encoding: 'UTF-8', rules: 1 }))).toEqual(
    expected,
  ),
);

test('its decisions stay in place, in the library and in a book file', async () => {
  const home = scratch();
  copyFileSync(fixture('format-1/library.sqlite'), join(home, 'library.sqlite'));
  const db = new Database(join(home, 'library.sqlite'));
  const id = db.prepare('SELECT min(id) FROM books').pluck().get();
  db.exec(
    'DELETE FROM gap_changes; DELETE FROM annotation_changes; DELETE FROM edits; DELETE FROM files',
  );
  db.prepare("INSERT INTO files VALUES (?, 0, 'a.txt', 'plain', 'UTF-8', 'auto', 'text', ?)").run(
    id,
    Buffer.from('天[木*目]地'),
  );
  db.prepare("INSERT INTO edits VALUES (1, ?, 'mark', '2025-01-01T00:00:00Z', 'done', 6, 1)").run(
    id,
  );
  const decision = {
    marks: [{ mark: '、', origin: 'scholar', confidence: 1 }],
    review: 'confirmed',
    answered: null,
  };
  db.prepare('INSERT INTO gap_changes VALUES (1, 6, NULL, ?, NULL)').run(JSON.stringify(decision));
  db.close();

  const { api, own, services } = await startEngine(home);
  const [copy] = await api.addBooks(
    [{ name: 'a.judou', bytes: exportBookFile(services.db, id) }],
    {},
  );
  for (const book of [id, copy]) expect(await own(book, 'same')).toBe('天[木、*目]地');
});
