// Drafts a 校勘記 in the conventional wording.
import { inWords } from '../text/numerals';
import { unitsOf } from '../text/units';
import type { Reading } from '../spans/annotated';

/** The stretch of the base that a note is about. */
export interface Subject {
  readonly base: string;
  /** The characters on either side, by which an addition is placed. Empty at a passage's edge. */
  readonly before: string;
  readonly after: string;
  readonly simplified?: boolean;
}

/** A longer stretch is cited by its ends. */
const LONGEST_QUOTED = 16;
const SIMPLIFIED: Record<string, string> = {
  據: '据',
  無: '无',
  脫: '脱',
  補: '补',
  刪: '删',
  當: '当',
  萬: '万',
};

/** 宋 is cited as 宋本. A siglum that already names a book stays as it is. */
export const cited = (sigla: readonly string[]): string =>
  sigla.map((siglum) => (/[本藏]$|》/.test(siglum) ? siglum : `${siglum}本`)).join('、');

const isReordering = (base: string, reading: string): boolean =>
  unitsOf(base).sort().join() === unitsOf(reading).sort().join();

function wording({ base, before, after, simplified }: Subject) {
  const say = (words: string): string =>
    simplified ? words.replace(/./g, (word) => SIMPLIFIED[word] ?? word) : words;
  const quoted = (text: string): string => (simplified ? `“${text}”` : `「${text}」`);
  const size = ({ length }: readonly string[]): string =>
    `${length > 1 ? say(inWords(length)) : ''}字`;
  /** 「而」字 or 「天下」二字, for words that the reader will find nowhere else. */
  const whole = (text: string): string => quoted(text) + size(unitsOf(text));
  /** The same, or 「甲乙」至「丙丁」三十字, for words that stand in the text. */
  const counted = (text: string): string => {
    const units = unitsOf(text);
    if (units.length <= LONGEST_QUOTED) return whole(text);
    return `${quoted(units.slice(0, 4).join(''))}至${quoted(units.slice(-4).join(''))}${size(units)}`;
  };
  const named = (text: string): string =>
    unitsOf(text).length > LONGEST_QUOTED ? counted(text) : quoted(text);
  const beside = before ? `${quoted(before)}下` : after ? `${quoted(after)}上` : '此';
  /** `known`: the base's words have just been named. */
  const has = ({ text, sigla }: Pick<Reading, 'text' | 'sigla'>, known: boolean): string => {
    if (!base) return `${cited(sigla)}${known ? '' : beside}有${whole(text)}`;
    if (!text) return cited(sigla) + say('無') + (known ? '' : counted(base));
    return `${cited(sigla)}作${quoted(text)}`;
  };
  return { say, quoted, whole, counted, named, beside, has };
}

/** The text stays: 「暮」，明本作「晚」。 */
export function draftKept(subject: Subject, readings: readonly Reading[]): string {
  const { named, has } = wording(subject);
  const isNamed = subject.base !== '' && readings.some(({ text }) => text);
  const clauses = readings.map((reading, nth) => has(reading, isNamed || nth > 0));
  return `${isNamed ? `${named(subject.base)}，` : ''}${clauses.join('，')}。`;
}

/** What further witnesses have, to follow a note: 元本作「船」。 */
export function draftFurther(subject: Subject, readings: readonly Reading[]): string {
  const { has } = wording(subject);
  return readings.length > 0 ? `${readings.map((reading) => has(reading, true)).join('，')}。` : '';
}

/** The first of many places that are corrected alike: 「已」原作「巳」，今改。下同，不另出校。 */
export function draftThroughout(subject: Subject, reading: string): string {
  const { say, quoted, counted, named } = wording(subject);
  const change = !subject.base
    ? `${counted(reading)}原${say('脫')}，今${say('補')}`
    : reading
      ? `${named(reading)}原作${quoted(subject.base)}，今改`
      : `原衍${counted(subject.base)}，今${say('刪')}`;
  return `${change}。下同，不另出校。`;
}

/** The text stays, and no witness supports the doubt: 「日」，疑當作「曰」。 */
export function draftSuspected(subject: Subject, reading: string): string {
  const { say, quoted, whole, counted, named, beside } = wording(subject);
  if (!subject.base) return `${beside}疑${say('脫')}${whole(reading)}。`;
  if (!reading) return `${counted(subject.base)}疑衍。`;
  return `${named(subject.base)}，疑${say('當')}作${quoted(reading)}。`;
}

/** The text is changed: 「舟」原作「丹」，據宋本改。 The witnesses that have something else follow. */
export function draftAdopted(
  subject: Subject,
  adopted: string,
  readings: readonly Reading[] = [],
): string {
  const { say, quoted, whole, counted, named, beside } = wording(subject);
  const { base } = subject;
  const source = readings.find(({ text }) => text === adopted);
  const by = say('據') + (source ? cited(source.sigla) : '文意');
  const others = readings.filter((reading) => reading !== source);
  const rest = draftFurther(subject, others);
  if (!base) return `${counted(adopted)}原${say('脫')}，${by}${say('補')}。${rest}`;
  if (!adopted) return `${beside}原衍${whole(base)}，${by}${say('刪')}。${rest}`;
  const isTransposed = source ? source.kind === 'transposition' : isReordering(base, adopted);
  return `${named(adopted)}原作${quoted(base)}，${by}${isTransposed ? '乙正' : '改'}。${rest}`;
}
