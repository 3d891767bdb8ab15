// Puts the files of a work in the order of their numbers, Chinese ones included, folder by folder.
import { valueOf } from './numerals';

const PARTS: Record<string, number> = { 首: 0, 上: 1, 中: 2, 下: 3, 末: 99_999 };

const sortKey = (name: string): string =>
  name
    .replace(/[〇零○一二三四五六七八九十廿卅卌百千]+/g, (numeral) => String(valueOf(numeral)))
    .replace(
      /(?<=[卷巻]之?)[首末]|[上中下](?=[卷巻冊册篇]?($|[^\p{sc=Han}]))/gu,
      (part, _, at: number, all: string) =>
        (/\d/.test(all[at - 1] ?? '') ? ' ' : '') + PARTS[part]!,
    );

const collator = new Intl.Collator('en', { numeric: true });

const NUMBERED =
  /[卷巻第冊册][\d〇一二三四五六七八九十廿卅百上中下之]|\d.*\p{sc=Han}|^[一二三四五六七八九十]+[\s_.、-]/u;
const named = (words: string): RegExp =>
  new RegExp(`(${words})[\\s_(-]*[\\d一二三四五六七八九十上中下]*\\)?$`);
/** What stands after the numbered parts, and what before them. 後序 is not a 序, so these come first. */
const BACK = named('[後后][序敘叙記记]|跋[文語语尾]?|附[錄录]|補遺|补遗|校勘[記记]');
const FRONT = [
  named('提要'),
  named('[序敘叙][文言]?|前言|弁言|小引|引言|[題题][辭辞詞词]'),
  named('凡例|例言'),
  named('目[錄录次]|[總总]目'),
];

/** Below 0 for front matter and above for back matter. A name with a number goes by that. */
function rankOf(name: string): number {
  if (NUMBERED.test(name)) return 0;
  if (BACK.test(name)) return 1;
  const front = FRONT.findIndex((words) => words.test(name));
  return front < 0 ? 0 : front - FRONT.length;
}

const stepsOf = (path: string) =>
  path
    .replace(/\.[^./]*$/, '')
    .split('/')
    .map((step) => step.normalize('NFKC'))
    .map((step) => ({ step, rank: rankOf(step), key: sortKey(step) }));

type Steps = ReturnType<typeof stepsOf>;

function compare(a: Steps, b: Steps): number {
  for (const [at, ours] of a.entries()) {
    const theirs = b[at];
    if (!theirs) break;
    // Two folders of one number, such as 卷一 and 卷1, are still kept apart.
    const order =
      ours.rank - theirs.rank ||
      collator.compare(ours.key, theirs.key) ||
      ours.step.localeCompare(theirs.step, 'en');
    if (order) return order;
  }
  return a.length - b.length;
}

/** A name may be a path within the work's folder, with `/`. */
export const inFileOrder = <T extends { readonly name: string }>(files: readonly T[]): T[] =>
  files
    .map((file) => ({ file, steps: stepsOf(file.name) }))
    .sort((a, b) => compare(a.steps, b.steps))
    .map(({ file }) => file);
