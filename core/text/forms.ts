// The forms that one character takes: 異體字, and simplified script.
import { entityOf } from './entities';
import { characterFor } from './radicals';
import { EQUIVALENT, MAINLAND, WOODBLOCK } from './tables/pairs';
import variants from './tables/variants.json';

/** Makes its value when first asked, so that a command pays only for the tables that it uses. */
export function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

const pairsIn = (table: string): [string, string][] =>
  Array.from(table.matchAll(/(\S)(\S)/gu), ([, first, second]) => [first!, second!]);

const graphic = lazy(() => new Map(pairsIn(WOODBLOCK + variants.graphic)));
const simplified = lazy(() => new Map(pairsIn(variants.simplified)));
const equivalent = lazy(() => new Map(pairsIn(EQUIVALENT)));
const mainland = lazy(() => new Map(pairsIn(MAINLAND)));
const hinted = lazy(
  () => new Set(pairsIn(variants.merged + variants.overlap).map((pair) => pair.join(''))),
);
const merged = lazy(() => pairsIn(variants.merged));

/** All that the forms depend on, for whatever is stored by them. */
export const FORM_TABLES = [
  WOODBLOCK,
  EQUIVALENT,
  variants.graphic,
  variants.simplified,
  variants.merged,
];

/** A few rows lead to another. */
const LONGEST_CHAIN = 4;

function through(unit: string, ...tables: ReadonlyMap<string, string>[]): string {
  const entity = entityOf(unit);
  // NFC turns a compatibility ideograph into the unified one.
  let form = (entity?.normal ?? entity?.exact ?? characterFor(unit))
    .normalize('NFC')
    .replace(/\p{VS}/gu, '');
  for (let step = 0; step < LONGEST_CHAIN; step++)
    for (const table of tables) form = table.get(form) ?? form;
  return form;
}

export const STANDARDS = ['taiwan', 'mainland'] as const;
export type Standard = (typeof STANDARDS)[number];

/** Taiwan's standard shape of a unit, in the same script. */
export const taiwanForm = (unit: string): string => through(unit, graphic());

/** The shape that mainland editions in traditional script print. */
export function mainlandForm(unit: string): string {
  const form = taiwanForm(unit);
  return mainland().get(form) ?? form;
}

/** 返り点, 送り仮名 and 懸吐, which ride with their character. */
const READING_AIDS = /(?<=^\p{sc=Han})[\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\u3190-\u319f［[].*/u;

/** One spelling for all the units that are certainly one character, in either script. */
export const standardOf = (unit: string): string =>
  through(unit.replace(READING_AIDS, ''), graphic(), simplified(), equivalent());

/** True of a character that only simplified script has, and that stands for just one other. */
export const isSimplified = (unit: string): boolean => simplified().has(unit);

const simplifiedByStandard = lazy(
  () => new Map([...simplified().keys()].reverse().map((unit) => [standardOf(unit), unit])),
);

/** The character that only simplified script has for a unit, if there is one. */
export const simplifiedForm = (unit: string): string | undefined =>
  isSimplified(unit) ? unit : simplifiedByStandard().get(standardOf(unit));

/** Each simplified character that is also a word, or stands for several, with one that it replaces. */
export const mergers = (): readonly (readonly [simple: string, full: string])[] => merged();

/** True of two characters that are one in some senses, as 后 and 後 or 閒 and 閑 are. */
export const sometimesOne = (a: string, b: string): boolean =>
  hinted().has(a + b) || hinted().has(b + a);
