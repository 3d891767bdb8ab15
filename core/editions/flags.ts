// Likely causes of a variant, which are for the scholar to judge.
import { lazy, sometimesOne, standardOf } from '../text/forms';
import { areInterchanged, lookAlike } from '../text/resemblance';
import type { Flag } from './variant';

/** A character of a ruler's name, then what was written in its place: Han, Jin and Sui, Tang, Song, Ming, Qing. */
const AVOIDED = `
邦國 盈滿 恆常 啟開 徹通 詢謀 秀茂 莊嚴 昭曜 忠誠 堅固 廣博
虎武獸彪 丙景 昞景 淵泉深 世代系 民人甿 治理化 顯明 隆盛 基根 豫預
玄元真 朗明 敬恭嚴 弘洪宏 殷商 匡正康 胤裔嗣允 貞正真 禎祥 徵證 曙曉 桓威 完全 構搆 慎謹 敦崇 惇崇
常嘗 洛雒 校較 由繇 檢簡
燁煜 曄煜 禛正禎 曆歷 琰琬 寧甯 丘邱`;

/** Written with a stroke left out or altered, out of respect. */
const MAIMED = new Set('𤣥𦙍𢎞湻寕');

const substitutions = lazy(
  () =>
    new Set(
      AVOIDED.split(/\s/).flatMap(([name, ...others]) =>
        others.flatMap((other) => [name + other, other + name]),
      ),
    ),
);

const NONE: readonly Flag[] = [];

export const flagsOfForm = (base: string, reading: string, certain: boolean): readonly Flag[] => {
  if (MAIMED.has(base) || MAIMED.has(reading)) return ['taboo'];
  return certain ? NONE : ['guessed'];
};

/** Both are units. Only a change of as many characters for as many has any. */
export function flagsOfChange(base: readonly string[], reading: readonly string[]): Flag[] {
  if (base.length !== reading.length || base.length > 4) return [];
  const pairs = base
    .map((unit, at) => [standardOf(unit), standardOf(reading[at]!)] as const)
    .filter(([a, b]) => a !== b);
  const flags: Flag[] = [];
  if (pairs.some(([a, b]) => substitutions().has(a + b))) flags.push('taboo');
  if (pairs.every(([a, b]) => sometimesOne(a, b) || areInterchanged(a, b))) flags.push('related');
  else if (pairs.every(([a, b]) => lookAlike(a, b))) flags.push('look-alike');
  return flags;
}

const RUN = 6;

/** Which of some stretches have most of their text in one of the others. */
export function foundIn(
  stretches: readonly Int32Array[],
  others: readonly Int32Array[],
): boolean[] {
  const runsOf = (keys: Int32Array): string[] =>
    Array.from({ length: keys.length - RUN + 1 }, (_, at) => keys.subarray(at, at + RUN).join());
  if (!stretches.some(({ length }) => length >= RUN) || !others.some(({ length }) => length >= RUN))
    return [];
  const known = new Set(others.flatMap(runsOf));
  return stretches
    .map(runsOf)
    .map((runs) => 2 * runs.filter((run) => known.has(run)).length > runs.length);
}
