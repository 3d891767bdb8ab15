// What a reader of the Word document sees, on the pages that LibreOffice sets.
import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { inDigits } from '../../core/text/numerals';
import { scratch } from '../support/files';
import { rewrite } from '../support/writing';

const run = promisify(execFile);
const CANNOT_RENDER = !process.env.CI && spawnSync('which', ['soffice', 'pdftotext']).status !== 0;

const NOTE = '此言行旅之苦，而風雨不時，舟人相戒，不敢夜行也。';
const SENTENCE = '日暮乃止，明旦登山，見江水陰陰然，遂歸於家。';
const PARAGRAPHS = 12;
/** Their lengths differ, so that pages end in paragraphs of each kind, at many places. */
const paragraph = (nth) =>
  `客乘舟夜渡，（${NOTE.repeat(3 + ((nth * 7) % 13))}）風雨大至，（風疾也。）${SENTENCE.repeat(2 + ((nth * 5) % 9))}`;
const BOOK = [...'一二三'].flatMap((number, volume) => [
  `# 江行集卷${number}`,
  ...Array.from({ length: PARAGRAPHS }, (_, nth) => paragraph(volume * PARAGRAPHS + nth)),
]);

/** Each paragraph has a 校勘記 in its first clause, and one in its second. */
const annotated = (proof) => ({
  ...proof,
  remarks: (proof.passage.kind === 'paragraph' ? [2, 5] : [])
    .map((from) => ({ kind: 'variant', from, to: from + 1, collation: '宋本不同。' }))
    .map((remark) => ({ ...remark, stored: remark })),
});

const LAYOUTS = {
  usual: { vertical: false, collation: 'footnotes' },
  columns: { vertical: true, collation: 'footnotes', commentary: 'after' },
  endnotes: { vertical: true, collation: 'endnotes', commentary: 'after' },
};

describe.skipIf(CANNOT_RENDER)('a Word document in LibreOffice', () => {
  let folder;
  beforeAll(async () => {
    const files = {};
    for (const [name, layout] of Object.entries(LAYOUTS))
      files[`${name}.docx`] = await rewrite('江行集.md', BOOK.join('\n\n'), annotated, {
        to: 'docx',
        layout,
      });
    folder = scratch(files);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    await run('soffice', [profile, '--headless', '--convert-to', 'pdf', ...Object.keys(files)], {
      cwd: folder,
    });
  });
  const printed = async (name, option) =>
    (await run('pdftotext', [option, `${name}.pdf`, '-'], { cwd: folder, maxBuffer: 2 ** 26 }))
      .stdout;

  test.each(Object.keys(LAYOUTS))('%s: the 校勘記 are numbered anew in each 卷', async (name) => {
    const text = (await printed(name, '-raw')).replace(/[\s\u200c]/g, '');
    const numbers = (pattern) => Array.from(text.matchAll(pattern), ([, number]) => number).join();
    const own = Array.from({ length: 2 * PARAGRAPHS }, (_, nth) => inDigits(nth + 1));
    const wanted = [own, own, own].join();
    expect(numbers(/(?:夜渡|大至)〔(.{0,2}?)〕/g)).toBe(wanted);
    expect(numbers(/〔(.{0,2}?)〕(?:客乘舟夜渡|風雨大至)宋本不同/g)).toBe(wanted);
    expect(text.match(/〔/g)).toHaveLength(2 * 3 * own.length);
  });

  test.each(Object.keys(LAYOUTS))('%s: no stop is lost at the end of a line', async (name) => {
    const text = await printed(name, '-raw');
    expect(text.match(/，/g)).toHaveLength(BOOK.join('').match(/，/g).length);
  });

  test.each(['columns', 'endnotes'])('%s: no character is printed over another', async (name) => {
    const pages = (await printed(name, '-bbox')).split('<page ').slice(1);
    const overprinted = pages.map((page) => {
      const centres = Array.from(
        page.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">\p{sc=Han}</gu),
        ([, left, top, right, bottom]) => [(+left + +right) / 2, (+top + +bottom) / 2],
      );
      expect(centres.length > 0 || page === pages[0]).toBe(true);
      return centres.filter(([x, y], nth) =>
        centres.slice(0, nth).some(([a, b]) => Math.abs(x - a) < 7 && Math.abs(y - b) < 5),
      ).length;
    });
    expect(overprinted).toEqual(pages.map(() => 0));
  });
});
