// Puts the files of a work in the order of their numbers, Chinese ones included.

const DIGITS = '〇一二三四五六七八九';
const SPELT: Record<string, string> = { 零: '〇', '○': '〇', 廿: '二十', 卅: '三十', 卌: '四十' };
const POWERS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };
const PARTS: Record<string, number> = { 首: 0, 上: 1, 中: 2, 下: 3, 末: 99_999 };

/** Of 一百二十三, and of 一二三. */
function valueOf(numeral: string): number {
  let [sum, digits] = [0, 0];
  for (const character of numeral.replace(/[零○廿卅卌]/g, (other) => SPELT[other]!))
    if (POWERS[character]) [sum, digits] = [sum + (digits || 1) * POWERS[character], 0];
    else digits = 10 * digits + DIGITS.indexOf(character);
  return sum + digits;
}

const sortKey = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\.[^.]*$/, '')
    .replace(/[〇零○一二三四五六七八九十廿卅卌百千]+/g, (numeral) => String(valueOf(numeral)))
    .replace(
      /(?<=[卷巻]之?)[首末]|[上中下](?=[卷巻冊册篇]?($|[^\p{sc=Han}]))/gu,
      (part, _, at: number, all: string) =>
        (/\d/.test(all[at - 1] ?? '') ? ' ' : '') + PARTS[part]!,
    );

const collator = new Intl.Collator('en', { numeric: true });

export const inFileOrder = <T extends { readonly name: string }>(files: readonly T[]): T[] =>
  [...files].sort((a, b) => collator.compare(sortKey(a.name), sortKey(b.name)));
