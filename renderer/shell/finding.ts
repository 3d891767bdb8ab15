// Finding by typed words, in either case and either script.
import { TABLES_ALONE } from '../../core/text/folding';
import { OTHER_WORDS } from '../locales/other-words';

/** Equal for two spellings of the same words. A dialog's closing … is no part of its name. */
const folded = (text: string): string =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/(?<!…)…$/, '')
    .replace(/\p{sc=Han}/gu, (unit) => {
      const key = TABLES_ALONE.keyOf(unit);
      return key <= 0x10ffff ? String.fromCodePoint(key) : unit;
    })
    .replace(/\s+/g, ' ')
    .trim();

/** Whether the text has each of the typed words. */
export function hasWords(text: string, typed: string): boolean {
  const within = folded(text);
  return folded(typed)
    .split(' ')
    .every((word) => within.includes(word));
}

/** Chinese has no spaces, so a word may begin and end anywhere in it. */
const spaced = (text: string): string => ` ${text.replace(/[^a-z\d ]/gu, ' $& ')} `;
const hasWhole = (text: string, word: string): boolean =>
  /^[a-z]/.test(word) ? spaced(text).includes(` ${word} `) : text.includes(word);
const hasStart = (text: string, word: string): boolean =>
  /^[a-z]/.test(word) ? spaced(text).includes(` ${word}`) : text.includes(word);

interface Findable {
  readonly title: string;
  /** Its title in every language, English first. */
  readonly names: readonly string[];
  readonly minor?: boolean;
}

const otherWordsFor = ({ names: [english] }: Findable): string[] =>
  Object.entries(OTHER_WORDS).flatMap(([words, others]) =>
    hasWhole(folded(english!), words) ? others : [],
  );

/** How well a command answers to what was typed: 0 is best, and -1 is not at all. */
function rankOf(command: Findable, typed: string): number {
  const words = typed.split(' ');
  const [title, names] = [folded(command.title), command.names.map(folded)];
  const startsAll = (text: string): boolean => words.every((word) => hasStart(text, word));
  return [
    () => title === typed,
    () => title.startsWith(typed) && hasWhole(title, words.at(-1)!),
    () => words.every((word) => hasWhole(title, word)),
    () => title.startsWith(typed),
    () => startsAll(title),
    () => names.includes(typed),
    () => names.some(startsAll),
    () => startsAll(folded([...names, ...otherWordsFor(command)].join(' '))),
    () => words.every((word) => title.includes(word)),
  ].findIndex((holds) => holds());
}

/** The commands that answer to the typed words: by their title's own words first, then by others. */
export function findCommands<C extends Findable>(all: readonly C[], typed: string): C[] {
  const wanted = folded(typed);
  return all
    .map((command) => ({ command, rank: wanted ? rankOf(command, wanted) : 0 }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || Number(!!a.command.minor) - Number(!!b.command.minor))
    .map(({ command }) => command);
}
