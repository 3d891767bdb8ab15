// What was read on one image of a scan. All of it is plain data, and every box is in that image's pixels.
import type { Box } from './picture';

/** Stands for a character that the page has and the recogniser dropped. */
export const DROPPED = '□';

export interface Guess {
  readonly text: string;
  /** From 0 to 1. */
  readonly confidence: number;
}

export interface ScannedCharacter extends Guess {
  readonly box: Box;
  /** The other guesses, likeliest first. */
  readonly alternatives: readonly Guess[];
}

/** A stretch of a column: large characters, or a 夾注 in two lines. */
export type ColumnPart =
  | { readonly main: readonly ScannedCharacter[] }
  | { readonly right: readonly ScannedCharacter[]; readonly left: readonly ScannedCharacter[] };

export interface Column {
  readonly box: Box;
  /** From the top. A blank column has none. */
  readonly parts: readonly ColumnPart[];
  /** How many empty cells stand before each part. The first is the column's indent. */
  readonly spaces: readonly number[];
  /** Why it is not taken for the text: it is the 版心, or lies outside the frame. */
  readonly aside?: 'fold' | 'margin';
}

/** One side of a leaf, which is what a citation calls a page. */
export interface HalfLeaf {
  /** From right to left, each that is set aside in the place that it would take in the text. */
  readonly columns: readonly Column[];
}

/** Why the text of an image is missing, or not to be trusted. */
export type PageTrouble = 'small' | 'table' | 'picture';

export interface ScannedPage {
  /** Its place in the whole scan, from 1. */
  readonly number: number;
  readonly width: number;
  readonly height: number;
  /** In reading order: one, two for a spread, four for a reprint's sheet, and none if it is blank. */
  readonly halves: readonly HalfLeaf[];
  readonly trouble?: PageTrouble;
}

export const charactersOfPart = (part: ColumnPart): readonly ScannedCharacter[] =>
  'main' in part ? part.main : [...part.right, ...part.left];

export const charactersOf = (column: Column): ScannedCharacter[] =>
  column.parts.flatMap(charactersOfPart);

/** The columns that are the text, in reading order. */
export const textColumns = (page: ScannedPage): Column[] =>
  page.halves.flatMap(({ columns }) => columns.filter(({ aside }) => !aside));
