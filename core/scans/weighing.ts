// Chooses among the recogniser's guesses by what is known of the text. Each guess is scored with its
// neighbours as they stand, and the page is gone through twice, so that a correction helps those
// beside it. A character that the recogniser is sure of stays, however odd: the edition may have it.
import { isSimplified, standardOf } from '../text/forms';
import { Phrases } from './familiar';
import { HAN, SURE } from './frames';
import { REACH, type Language } from './language';
import { withTwins } from './twins';
import {
  DROPPED,
  textColumns,
  type ColumnPart,
  type Guess,
  type ScannedCharacter,
  type ScannedPage,
} from './page';

/** In nats. Those of phrases are for each neighbour that a guess has in one. */
const WEIGHTS = { fit: 0.5, commonness: 0.15, book: 0.5, parallel: 1, otherScript: -2.5 };
/** The least chance that the right character is not among the guesses. */
const UNGUESSED = 0.0005;
/** What the language is taken to say for that unknown character, in nats. */
const UNGUESSED_FIT = 0.5;
/** What the language chose against the recogniser is always put to the scholar. */
const MOST_IF_OVERRULED = 0.85;
const ALTERNATIVES = 4;

/** The page's large characters, which read on across its notes, and then each note. */
export function strandsOf(page: ScannedPage): ScannedCharacter[][] {
  const main: ScannedCharacter[] = [];
  const notes: ScannedCharacter[][] = [[]];
  for (const part of textColumns(page).flatMap(({ parts }) => parts))
    if ('main' in part) {
      main.push(...part.main);
      notes.push([]);
    } else notes.at(-1)!.push(...part.right, ...part.left);
  const isWord = ({ text }: Guess): boolean => HAN.test(text) || text === DROPPED;
  return [main, ...notes].map((strand) => strand.filter(isWord)).filter(({ length }) => length > 0);
}

export const unitsOf = (strand: readonly Guess[]): string[] => strand.map(({ text }) => text);

const rounded = (chance: number): number => Math.round(1000 * chance) / 1000;

function withCharacters(
  page: ScannedPage,
  change: (character: ScannedCharacter) => ScannedCharacter,
): ScannedPage {
  const partOf = (part: ColumnPart): ColumnPart =>
    'main' in part
      ? { main: part.main.map(change) }
      : { right: part.right.map(change), left: part.left.map(change) };
  const halves = page.halves.map(({ columns }) => ({
    columns: columns.map((column) => ({ ...column, parts: column.parts.map(partOf) })),
  }));
  return { ...page, halves };
}

const trimmed = (character: ScannedCharacter): ScannedCharacter => ({
  ...character,
  confidence: rounded(character.confidence),
  alternatives: character.alternatives
    .slice(0, ALTERNATIVES)
    .map(({ text, confidence }) => ({ text, confidence: rounded(confidence) })),
});

/** It learns each page's wording, so it is given a book's pages in order. */
export class Weigher {
  private readonly book = new Phrases();
  private readonly script = { all: 0, simplified: 0 };

  constructor(private readonly language: Language) {}

  /** A phrase is learned only where each of its characters is sure. */
  learn(page: ScannedPage): void {
    const strands = strandsOf(page);
    const units = strands.flatMap(unitsOf);
    this.script.all += units.length;
    this.script.simplified += units.filter(isSimplified).length;
    for (const strand of strands) {
      const sure = strand.map(({ text, confidence }) => (confidence >= SURE ? text : '\n'));
      for (const run of sure.join('').split('\n')) this.book.add([...run]);
    }
  }

  private weighed(
    character: ScannedCharacter,
    window: string[],
    at: number,
    parallels: Phrases,
    isTraditional: boolean,
  ): ScannedCharacter {
    const guesses = withTwins(
      [character, ...character.alternatives].filter(({ text }) => text !== DROPPED),
    );
    const scored = guesses
      .map(({ text, confidence }) => {
        window[at] = text;
        const known =
          WEIGHTS.fit * this.language.fitOf(window, at) +
          WEIGHTS.commonness * this.language.commonnessOf(text) +
          WEIGHTS.book * this.book.neighboursOf(window, at) +
          WEIGHTS.parallel * parallels.neighboursOf(window, at) +
          (isTraditional && isSimplified(text) ? WEIGHTS.otherScript : 0);
        return { text, confidence: confidence * Math.exp(known) };
      })
      .sort((a, b) => b.confidence - a.confidence);
    const sumOf = (some: readonly Guess[]): number =>
      some.reduce((sum, { confidence }) => sum + confidence, 0);
    const unguessed = Math.max(1 - sumOf(guesses), UNGUESSED) * Math.exp(UNGUESSED_FIT);
    const total = sumOf(scored) + unguessed;
    const chances = scored.map((guess) => ({ ...guess, confidence: guess.confidence / total }));
    const isUnread = character.text === DROPPED && (chances[0]?.confidence ?? 0) < 0.5;
    const text = character.confidence >= SURE || isUnread ? character.text : chances[0]!.text;
    const isAlike = (guess: Guess): boolean => standardOf(guess.text) === standardOf(text);
    return {
      text,
      confidence: Math.min(
        sumOf(chances.filter(isAlike)),
        isAlike(character) ? 1 : MOST_IF_OVERRULED,
      ),
      box: character.box,
      alternatives: chances.filter((guess) => guess.text !== text),
    };
  }

  /** `others` are stretches of other books, or of a witness, that have some of the page's words. */
  weigh(page: ScannedPage, others: readonly (readonly string[])[]): ScannedPage {
    const parallels = new Phrases();
    for (const units of others) parallels.add(units);
    const strands = strandsOf(page);
    const own = strands.flat().map(({ text }) => text);
    const simplified = this.script.simplified + own.filter(isSimplified).length;
    // A quarter of a text in simplified script is of that script alone.
    const isTraditional = simplified < 0.1 * (this.script.all + own.length);
    const weighed = new Map<ScannedCharacter, ScannedCharacter>();
    for (const strand of strands) {
      const units = unitsOf(strand);
      for (let round = 0; round < 2; round++)
        strand.forEach((character, at) => {
          const from = Math.max(at - REACH, 0);
          const window = units.slice(from, at + REACH + 1);
          const chosen = this.weighed(character, window, at - from, parallels, isTraditional);
          weighed.set(character, chosen);
          units[at] = chosen.text;
        });
    }
    return withCharacters(page, (character) => trimmed(weighed.get(character) ?? character));
  }
}
