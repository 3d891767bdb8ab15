// How characters resemble one another, in shape and in sound.
import { lazy } from './forms';
import { CONFUSED, INTERCHANGED } from './tables/pairs';
import unihan from './tables/unihan.json';

const unpacked = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

/** For each character, the numbers of the groups that hold it. Spaces part the groups. */
function groupsIn(table: string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [nth, group] of table.split(/\s/).entries())
    for (const character of group) groups.set(character, [...(groups.get(character) ?? []), nth]);
  return groups;
}

const big5 = lazy(() => new Set(unpacked(unihan.big5)));
const syllables = lazy(() => groupsIn(unpacked(unihan.homophones)));
const confused = lazy(() => groupsIn(CONFUSED));
const interchanged = lazy(() => groupsIn(INTERCHANGED));
/** A Cangjie code spells a character's parts in writing order, in at most five letters. */
const codes = lazy(
  () =>
    new Map(
      Array.from(unpacked(unihan.cangjie).matchAll(/([^A-Z])([A-Z]+)/gu), ([, key, code]) => [
        key!,
        code!,
      ]),
    ),
);

const together = (groups: Map<string, number[]>, a: string, b: string): boolean =>
  groups.get(a)?.some((group) => groups.get(b)?.includes(group)) ?? false;

/** A Han character outside Big5 is seldom a word of its own. */
export const isRare = (unit: string): boolean => /^\p{sc=Han}$/u.test(unit) && !big5().has(unit);

export const hasSound = (character: string): boolean => syllables().has(character);

export const areInterchanged = (a: string, b: string): boolean => together(interchanged(), a, b);

export const soundAlike = (a: string, b: string): boolean => together(syllables(), a, b);

/** From 0 to 1, the share of their codes that two characters have in common. Null without both codes. */
export function likeness(a: string, b: string): number | null {
  const [first, second] = [codes().get(a), codes().get(b)];
  if (!first || !second) return null;
  const common = (i: number, j: number): number => {
    if (i === first.length || j === second.length) return 0;
    return first[i] === second[j]
      ? 1 + common(i + 1, j + 1)
      : Math.max(common(i + 1, j), common(i, j + 1));
  };
  return (2 * common(0, 0)) / (first.length + second.length);
}

/** 形近: a copyist might take one for the other. */
export const lookAlike = (a: string, b: string): boolean =>
  together(confused(), a, b) || (likeness(a, b) ?? 0) >= 0.7;
