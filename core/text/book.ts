import type { Layer } from './layers';
import type { SetAside } from './set-aside';
import type { Mark } from './marks';

/** Offsets, in UTF-16 code units, into a file's decoded source. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface SourceMark extends Extent {
  readonly mark: Mark;
  /** As the source has it, which may be a half-width form. */
  readonly spelling: string;
}

/** What the source itself puts in a gap. The text fields are in reading order around the marks. */
export interface SourceGap {
  /** A short bracket that closes before any mark: the 〕 of 〔也〕。 */
  readonly trailing: string;
  readonly marks: readonly SourceMark[];
  /** The notes that interrupt here, as indexes into the book's passages. */
  readonly notes: readonly PassageIndex[];
  /** Spaces and long brackets, which stand between the closing marks and the opening ones. */
  readonly between: string;
  /** A short bracket that opens after every mark. */
  readonly leading: string;
  /** The page that begins here. */
  readonly page: string | null;
  /** That page begins with the notes here, and not after them. */
  readonly pageFirst?: boolean;
  /** No mark may be added: the gap is inside a foreign word or a short bracket. */
  readonly sealed: boolean;
  /** It is inside a dhāraṇī, where the scholar may put marks and the model suggests none. */
  readonly dharani?: boolean;
  /** What the layout ends here, so that a stop is due. */
  readonly pause: Pause | null;
  /** The head of the line that begins here, by which the canon is cited. */
  readonly line?: string;
  /** In the edited text, the ids of the units that an emendation took out here. */
  readonly removed?: readonly number[];
}

/** After half a couplet, a line of verse, a stanza, or one part of a commentary. */
export type Pause = 'caesura' | 'line' | 'stanza' | 'part';

export type PassageKind = 'paragraph' | 'heading' | 'note';

/** A run of text read as one. Gap `g` lies before unit `g`, so there is one more gap than units. */
export interface Passage {
  readonly kind: PassageKind;
  /** A heading's depth in the outline, from 1. Null for a byline, and for the other kinds. */
  readonly level: number | null;
  readonly verse: boolean;
  /** Of a 詞, as `core/structure/tunes.ts` names it. */
  readonly tune?: string;
  /** The probability that it is rightly taken for a heading, or for none, where that was a guess. */
  readonly certainty?: number;
  /** In a 注疏 edition, or where the scholar gave it one. */
  readonly layer?: Layer;
  /** The head of the line on which it begins. */
  readonly line?: string;
  /** Which of the book's files it is in. */
  readonly file: number;
  /** Empty only where emendations have removed, or supplied, the whole passage. */
  readonly units: readonly string[];
  /**
   * Each unit's lasting name, rising in reading order through the book. A passage with no units keeps
   * one entry here, and in `starts` and `ends`, so that it still has a place.
   */
  readonly ids: Float64Array;
  /** Where in the source an opener before each unit is written, and a stop after it. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** Only the gaps that hold something. */
  readonly gaps: ReadonlyMap<number, SourceGap>;
  /** For a note, the passage and gap that it interrupts. */
  readonly parent: Place | null;
  /** The page on which it begins. */
  readonly page: string | null;
  /** For a note, the brackets that hold it. */
  readonly brackets: readonly [open: string, close: string];
}

/** A passage's place in a list of them. An address or an index of the view is not taken for one. */
export type PassageIndex = number & { readonly brand?: 'passage' };

export interface Place {
  readonly passage: PassageIndex;
  readonly gap: number;
}

export interface Book {
  /** The title that the source gives itself. */
  readonly title: string | null;
  /** In the order in which they begin, so a paragraph is followed by its notes. */
  readonly passages: readonly Passage[];
  readonly setAside?: SetAside;
}

/** So many passages are enough to tell a book's script. */
export const OPENING = 200;

export const EMPTY_GAP: SourceGap = {
  trailing: '',
  marks: [],
  notes: [],
  between: '',
  leading: '',
  page: null,
  sealed: false,
  pause: null,
};

export const sourceGap = (passage: Passage, gap: number): SourceGap =>
  passage.gaps.get(gap) ?? EMPTY_GAP;

/** The index of the last passage that is a note of this one, at any depth, or its own index. */
function lastNoteOf(passages: readonly Passage[], index: number): number {
  let last = index;
  while ((passages[last + 1]?.parent?.passage ?? -1) >= index) last++;
  return last;
}

/** The indexes of each paragraph or heading, followed by those of its notes. */
export function* paragraphsOf(passages: readonly Passage[]): Generator<number[]> {
  for (let first = 0; first < passages.length;) {
    const count = lastNoteOf(passages, first) + 1 - first;
    yield Array.from({ length: count }, (_, nth) => first + nth);
    first += count;
  }
}

/** Groups `items`, one for each passage, as a paragraph or heading followed by its notes. */
export const byParagraph = <T>(passages: readonly Passage[], items: readonly T[]): T[][] =>
  Array.from(paragraphsOf(passages), (indexes) => indexes.map((index) => items[index]!));

export const withTheirNotes = (passages: readonly Passage[]): Passage[][] =>
  byParagraph(passages, passages);
