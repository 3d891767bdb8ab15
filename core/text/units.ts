// A unit is one written character. No mark goes inside one, and none is ever normalised.

const ENTITY = /&(?:[A-Za-z][\w.+-]{0,30}|#\d{1,7}|#x[\da-fA-F]{1,6});/y;
const MODIFIERS = /[\p{M}\u200d]+/uy;
const ALPHABETIC =
  /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Mongolian}\p{sc=Tibetan}\p{sc=Devanagari}\p{Nd}]/u;

export const hasHan = (text: string): boolean => /\p{sc=Han}/u.test(text);

const SINOGRAPH = /^([\p{sc=Han}\p{Co}\u2ff0-\u2fff□■○●◎〓\ufffd]|[&[].)/u;

/** True of a Han character, and of whatever stands for one. */
export const isSinograph = (unit: string): boolean =>
  isCommonHan(unit.charCodeAt(0)) || SINOGRAPH.test(unit);

/** True of a letter or digit in a script whose words must not be broken by a mark. */
export const isAlphabetic = (unit: string): boolean => ALPHABETIC.test(unit);

/** How many components follow an ideographic description character; 0 for anything else. */
function componentsOf(code: number): number {
  if (code === 0x2ff2 || code === 0x2ff3) return 3;
  if (code === 0x2ffe || code === 0x2fff) return 1;
  return (code >= 0x2ff0 && code <= 0x2ffd) || code === 0x31ef ? 2 : 0;
}

function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const isCommonHan = (code: number): boolean => code >= 0x3400 && code <= 0x9fff;
const COMPONENT = /[\p{L}\p{So}\p{Co}\p{Nl}\p{Cn}&？]/uy;

/**
 * Where the unit that starts at `at` ends: after a code point with its variation selectors, an
 * entity, or an ideographic description. A description that is cut short ends where it stops.
 */
export function unitEnd(text: string, at: number): number {
  if (isCommonHan(text.charCodeAt(at)) && isCommonHan(text.charCodeAt(at + 1))) return at + 1;
  let end = at;
  let wanted = 1;
  do {
    const code = text.codePointAt(end)!;
    end = matchEnd(ENTITY, text, end) ?? end + (code > 0xffff ? 2 : 1);
    end = matchEnd(MODIFIERS, text, end) ?? end;
    wanted += componentsOf(code) - 1;
  } while (wanted > 0 && matchEnd(COMPONENT, text, end));
  return end;
}

export function unitsOf(text: string): string[] {
  const units: string[] = [];
  for (let at = 0; at < text.length; at += units.at(-1)!.length)
    units.push(text.slice(at, unitEnd(text, at)));
  return units;
}

/** True of a word that ends its clause, so that a stop beside it goes after it. */
export const endsClause = (unit: string): boolean => '也矣焉哉乎耳兮耶邪歟欤者之'.includes(unit);
