// Whether a text names the work that it quotes.
import { TABLES_ALONE } from '../text/folding';
import { lazy } from '../text/forms';
import { unitsOf } from '../text/units';

/** The works that others quote most, each with all the names that it goes by. The later quote the earlier. */
const CLASSICS = {
  early: [
    '周易 易經 易 繫辭 文言',
    '尚書 書經 書',
    '詩經 毛詩 詩 大雅 小雅 周頌 魯頌 商頌',
    '周禮 周官 考工記',
    '論語 語',
    '老子 道德經 老氏',
    ...'春秋 儀禮 孝經 孟子 爾雅 楚辭'.split(' '),
  ],
  middle: [
    '禮記 禮 記',
    '春秋左氏傳 春秋左傳 左氏傳 左傳 左氏 春秋傳 傳',
    '春秋公羊傳 公羊傳 公羊',
    '春秋穀梁傳 穀梁傳 穀梁',
    '莊子 南華經 南華真經 莊周',
    '荀子 荀卿 孫卿子',
    '韓非子 韓子 韓非',
    '呂氏春秋 呂覽',
    ...'大學 中庸 國語 戰國策 墨子 管子 列子 山海經'.split(' '),
  ],
  late: [
    '淮南子 淮南鴻烈 淮南',
    '史記 太史公',
    '漢書 前漢書',
    '後漢書',
    '三國志 魏志 蜀志 吳志',
    '說文解字 說文',
    '世說新語 世說',
  ],
};

export type Age = keyof typeof CLASSICS;

/** A name of one character counts only straight before the quotation, with its 曰 or 云. */
export const SAYS = /[曰云雲]$/;

/** One spelling for all the ways of writing a title. */
export const foldedTitle = (title: string): string =>
  Array.from(TABLES_ALONE.keysOf(unitsOf(title)), (key) =>
    key <= 0x10ffff ? String.fromCodePoint(key) : `{${key}}`,
  ).join('');

/** By each of its names that could be a title. */
const classics = lazy(() => {
  const all = new Map<string, { age: Age; names: readonly string[] }>();
  for (const age of Object.keys(CLASSICS) as Age[])
    for (const names of CLASSICS[age].map((line) => line.split(' ').map(foldedTitle)))
      for (const name of names) if (name.length > 1) all.set(name, { age, names });
  return all;
});

/** Undefined for a work that is no classic. */
export const ageOf = (title: string): Age | undefined => classics().get(foldedTitle(title))?.age;

/** A section's own names, without its number: 周南 and 關雎 in 周南·關雎第一. */
const namesOfSection = (section: string): string[] =>
  section
    .split(/\P{sc=Han}+/u)
    .map((part) =>
      foldedTitle(part.replace(/(卷|第)[之第]?[一二三四五六七八九十百]*.*|[上中下篇]$/, '')),
    )
    .filter(({ length }) => length > 1);

/** All that a text may call a work and its section by, folded, the longest first. */
export const namesOf = (titles: readonly string[], section: string | null): string[] =>
  [
    ...titles.map(foldedTitle).flatMap((title) => classics().get(title)?.names ?? title),
    ...namesOfSection(section ?? ''),
  ]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);

/** Whether the words that lead up to a quotation hold one of these names. */
export function isNamedIn(lead: string, names: readonly string[]): boolean {
  const words = foldedTitle(lead);
  const subject = SAYS.test(lead) ? words.slice(0, -1) : '';
  return names.some((name) => (name.length > 1 ? words.includes(name) : subject.endsWith(name)));
}
