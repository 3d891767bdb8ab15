// Where each 卷 of a book begins, and what it is called.
import type { Passage } from '../text/book';
import { resolved } from '../text/entities';
import { valueOf } from '../text/numerals';
import { titlesVolume } from './outline';

/** The number in the title of a 卷, and the word that may close it. */
const NUMBERED = /[卷巻]之?第?([^卷巻]*?)([終终]?)$/;
const NUMERAL = /[卷巻]之?第?(?:(\d+)|([〇零一二三四五六七八九十廿卅百千]+))/;
/** A 卷 that has no heading is called by so many of its first units. */
const INCIPIT = 8;

/** Follows a book's paragraphs, in order, to tell where each 卷 begins. A new file begins one too. */
export class VolumeFinder {
  private file = 0;
  private number = '';
  private hasText = false;

  /** `title` is set for the heading that names a 卷 at its start, or again at its end. */
  place(passage: Passage): { begins: boolean; title?: 'opening' | 'closing' } {
    const heading = passage.kind === 'heading' ? passage.units.join('') : '';
    const opens = titlesVolume(heading);
    const named = opens ? NUMBERED.exec(heading) : null;
    const isSameFile = passage.file === this.file;
    const closes =
      named && this.hasText && isSameFile && (named[1] === this.number || named[2] !== '');
    const begins = !isSameFile || (opens && this.hasText && !closes);
    if (begins) [this.number, this.hasText] = ['', false];
    if (named && !closes) this.number = named[1]!;
    this.file = passage.file;
    this.hasText ||= passage.kind !== 'heading';
    return { begins, title: closes ? 'closing' : named ? 'opening' : undefined };
  }
}

export interface FoundVolume {
  /** The index of its first paragraph. */
  readonly start: number;
  /** The index of the heading that it is called by, if it has any. */
  readonly heading: number | undefined;
  readonly title: string;
  /** By which the command takes it. 卷三上 and 卷三下 share one. */
  readonly number: number;
}

/**
 * Each 卷 has the number in its title, and one without has that of the 卷 before, or 0. Where most
 * titles have none, or the numbers start again, they are counted from 1.
 */
function numbersOf(titles: readonly string[]): number[] {
  const own = titles.map((title) => {
    const [found, digits, numeral] = NUMERAL.exec(title) ?? [];
    return found === undefined ? undefined : digits ? Number(digits) : valueOf(numeral!);
  });
  const given = own.filter((number) => number !== undefined);
  const rise = given.every((number, at) => number >= (given[at - 1] ?? 0));
  if (!rise || 2 * given.length < titles.length) return titles.map((_, at) => at + 1);
  let last = 0;
  return own.map((number) => (last = number ?? last));
}

/** `paragraphs` are all of a book's, without their notes. A book that is not divided is one 卷. */
export function volumesIn(paragraphs: readonly Passage[]): FoundVolume[] {
  const finder = new VolumeFinder();
  const found: { start: number; heading: number | undefined }[] = [];
  paragraphs.forEach((passage, at) => {
    const { begins, title } = finder.place(passage);
    if (begins || at === 0) found.push({ start: at, heading: undefined });
    const volume = found.at(-1)!;
    if (title === 'opening') volume.heading = at;
    else if (passage.level && passage.units.length > 0) volume.heading ??= at;
  });
  const titles = found.map(({ start, heading }) => {
    const units = paragraphs[heading ?? start]!.units;
    const isCut = heading === undefined && units.length > INCIPIT;
    return (isCut ? [...units.slice(0, INCIPIT), '…'] : units).map(resolved).join('');
  });
  const numbers = numbersOf(titles);
  return found.map((volume, at) => ({ ...volume, title: titles[at]!, number: numbers[at]! }));
}
