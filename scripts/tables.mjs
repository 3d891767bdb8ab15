// `node scripts/tables.mjs TABLES UNIHAN` derives the JSON files of core/text/tables. TABLES holds
// variants.tsv.xz and kanripo-entities.tsv.xz, and UNIHAN the Unihan_*.txt.bz2 of Debian's unicode-data.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [tables, unihan] = process.argv.slice(2);

const rowsOf = (unpacker, path) =>
  execFileSync(unpacker, [path], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split('\t'));

const write = (name, table) =>
  writeFileSync(`core/text/tables/${name}.json`, `${JSON.stringify(table, null, 2)}\n`);

const variants = rowsOf('xzcat', join(tables, 'variants.tsv.xz'));
write(
  'variants',
  Object.fromEntries(
    ['graphic', 'simplified', 'merged', 'overlap'].map((kind) => [
      kind,
      variants.flatMap((row) => (row[2] === kind ? row[0] + row[1] : [])).join(''),
    ]),
  ),
);

// Private-use characters mean nothing outside their maker's font.
const portable = (field = '') => (/\p{Co}/u.test(field) ? '' : field.trim());
write('entities', {
  rows: rowsOf('xzcat', join(tables, 'kanripo-entities.tsv.xz'))
    .slice(1)
    .map(([entity, exact, normal]) => [entity.slice(2), portable(exact), portable(normal)])
    .filter(([, exact, normal]) => /[^?]/.test(exact + normal))
    .map((row) => row.join('|'))
    .join(';'),
});

const fields = {};
for (const file of ['DictionaryLikeData', 'OtherMappings', 'Readings'])
  for (const [code, field, value] of rowsOf('bzcat', join(unihan, `Unihan_${file}.txt.bz2`)))
    (fields[field] ??= new Map()).set(String.fromCodePoint(parseInt(code.slice(2), 16)), value);

const syllables = {};
for (const field of ['kMandarin', 'kHanyuPinyin'])
  for (const [character, value] of fields[field])
    for (const syllable of value
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z]+/g))
      (syllables[syllable] ??= new Set()).add(character);

// A bundle would spell each character as an escape, which takes every command milliseconds to parse.
const packed = (parts, separator = '') => Buffer.from(parts.join(separator)).toString('base64');
write('unihan', {
  big5: packed([...fields.kBigFive.keys()]),
  cangjie: packed([...fields.kCangjie].flat()),
  homophones: packed(
    Object.values(syllables).map((characters) => [...characters].join('')),
    ' ',
  ),
});
