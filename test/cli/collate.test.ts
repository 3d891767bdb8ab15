import { expect, test } from 'vitest';
import { output, refusal } from '../support/command';
import { read, scratch } from '../support/files';

const cwd = scratch({
  '底本.txt': '𠀀客乘丹夜渡，風雨大至，\n天明乃止。',
  '宋.txt': '𠀀客乗舟夜渡雨風大至天明止',
  '<i>.md': '𠀀客乘**舟**夜渡風雨大至天明乃止矣',
  'b/宋.txt': '𠀀客乘舟夜渡風雨大至天明乃止',
  '論語.txt': '子曰學而時習之不亦說乎有朋自遠方來',
});
const collate = (call) => output(`collate ${call}`, { cwd });

test('JSON counts code points of the bare base', () =>
  expect(JSON.parse(collate('底本.txt 宋.txt --json')).variants).toMatchObject([
    { witness: '宋', start: 2, end: 3, base: '乘', reading: '乗', kind: 'form' },
    { witness: '宋', start: 3, end: 4, base: '丹', reading: '舟', kind: 'change' },
    { witness: '宋', start: 6, end: 8, base: '風雨', reading: '雨風', kind: 'transposition' },
    { witness: '宋', start: 12, end: 13, base: '乃', reading: '', kind: 'omission' },
  ]));

test('the list drafts each note, and leaves forms out unless asked', () => {
  const listed = collate('底本.txt 宋.txt b/宋.txt');
  expect(listed).toMatch(
    /𠀀客乘\[丹\]夜渡風雨大\t「丹」，judou-\w+\/宋本、b\/宋本作「舟」。\t形近/,
  );
  expect(listed).not.toContain('乗');
  expect(collate('底本.txt 宋.txt --forms --same 丹舟')).toMatch(/作「乗」[^]*0 changes.*2 forms/);
});

test('the table keeps names and readings as text', () => {
  collate('底本.txt <i>.md --to html -o out.html');
  expect(read(cwd, 'out.html')).toMatch(/<th>&lt;i&gt;<\/th>[^]*<b>舟<\/b>[^]*「止」下有「矣」字/);
});

test('what cannot be collated is refused', () => {
  expect(refusal('collate 底本.txt 論語.txt', { cwd })).toContain(
    '底本.txt and 論語.txt look unrelated',
  );
  expect(refusal('collate 底本.txt 無.txt', { cwd })).toContain('無.txt');
  expect(refusal('collate 底本.txt 宋.txt -o 宋.txt', { cwd })).toContain('never overwrites');
  expect(refusal('collate 底本.txt 宋.txt 宋.txt', { cwd }, 2)).toContain('same name');
});

test('TEI is the base, with its marks and an apparatus', () =>
  expect(collate('底本.txt 宋.txt --to tei')).toMatch(
    /<witness xml:id="宋">[^]*乘<app><lem wit="#base">丹<\/lem><rdg wit="#宋" type="change">舟<\/rdg><\/app>夜渡<pc/,
  ));
