// Sound glosses: 音某, 某某反, 某某切, a tone, and 如字.

const SOUND = '(?:[又叶協一或]|古)?(?:音.|..[反切]|[平上去入][聲声]|如字)';
const ALSO = '(?:[下注後后餘余]{1,2}[皆並并]?同)';
/** With the character that it glosses, where the note names that. */
const GLOSS = new RegExp(`^(?:.?${SOUND}|${ALSO})$`);
const LONGEST_NOTE = 24;

function glossesFrom(text: string, from: number): { from: number; to: number }[] | null {
  if (from === text.length) return [];
  for (let to = from + 2; to <= Math.min(from + 5, text.length); to++) {
    const rest = GLOSS.test(text.slice(from, to)) ? glossesFrom(text, to) : null;
    if (rest) return [{ from, to }, ...rest];
  }
  return null;
}

/** Each gloss of a note that holds nothing else, as gaps. */
export function glossesIn(units: readonly string[]): { from: number; to: number }[] {
  if (units.length > LONGEST_NOTE) return [];
  const text = units.map((unit) => (unit.length === 1 ? unit : '□')).join('');
  return glossesFrom(text, 0) ?? [];
}
