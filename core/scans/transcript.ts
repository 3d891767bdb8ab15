// Writes scanned pages as Kanripo's mandoku, so that a scan is read like any other woodblock text.
import { isDoubtful } from './doubt';
import type { Column, ScannedCharacter, ScannedPage } from './page';

export interface PlacedCharacter extends ScannedCharacter {
  readonly page: number;
  /** Where it stands in the transcript's text, in UTF-16 code units. */
  readonly offset: number;
}

export interface Transcript {
  readonly text: string;
  readonly characters: readonly PlacedCharacter[];
}

export const MANDOKU_HEADER = '# -*- mode: mandoku-view; -*-\n';

/** An image with several half-leaves gives 3a, 3b and so on. */
export const labelOf = ({ number, halves }: ScannedPage, half: number): string =>
  `${number}${halves.length > 1 ? String.fromCharCode(97 + half) : ''}`;

/** One page's lines, without the header. `start` is the offset at which they will stand. */
export function transcribePage(page: ScannedPage, start = 0): Transcript {
  let text = '';
  const characters: PlacedCharacter[] = [];
  const write = (line: readonly ScannedCharacter[]): void => {
    for (const character of line) {
      characters.push({ ...character, page: page.number, offset: start + text.length });
      text += character.text;
    }
  };
  const writeColumn = ({ parts, spaces }: Column): void => {
    parts.forEach((part, nth) => {
      text += '\u3000'.repeat(spaces[nth] ?? 0);
      if ('main' in part) return write(part.main);
      text += '(';
      write(part.right);
      text += '/';
      write(part.left);
      text += ')';
    });
    text += '¶\n';
  };
  const halves = page.halves.length > 0 ? page.halves : [{ columns: [] }];
  halves.forEach(({ columns }, half) => {
    text += `<pb:${labelOf(page, half)}>¶\n`;
    for (const column of columns) if (!column.aside) writeColumn(column);
  });
  return { text, characters };
}

export function transcribe(pages: readonly ScannedPage[]): Transcript {
  let text = MANDOKU_HEADER;
  const characters = pages.flatMap((page) => {
    const transcript = transcribePage(page, text.length);
    text += transcript.text;
    return transcript.characters;
  });
  return { text, characters };
}

const DOUBTS = /^#\+PROPERTY: DOUBTFUL((?: \d+)*)$/m;

/** The text, with a last line that lists the offsets of its doubtful characters. No reader takes that for text. */
export function withDoubts({ text, characters }: Transcript): string {
  const offsets = characters.filter(isDoubtful).map(({ offset }) => ` ${offset}`);
  return `${text}#+PROPERTY: DOUBTFUL${offsets.join('')}\n`;
}

/** Undefined unless `withDoubts` wrote the text. */
export function doubtsIn(text: string): Set<number> | undefined {
  const listed = DOUBTS.exec(text)?.[1];
  return listed === undefined ? undefined : new Set(listed.split(' ').slice(1).map(Number));
}
