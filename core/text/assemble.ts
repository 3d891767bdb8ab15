import { ID_STEP } from './address';
import { numberUnits } from './blocks';
import {
  EMPTY_GAP,
  type Passage,
  type PassageKind,
  type Place,
  type SourceGap,
  type SourceMark,
} from './book';
import { withNotesLayered, type Layer } from './layers';
import { CLOSE_BRACKETS, NOTE_BRACKETS, OPEN_BRACKETS, type Piece } from './pieces';
import { isAlphabetic, unitEnd } from './units';

export interface Paragraph {
  readonly kind: 'paragraph' | 'heading';
  readonly pieces: readonly Piece[];
  /** Of a heading: 1 unless given, and null for a byline. */
  readonly level?: number | null;
  readonly verse?: boolean;
  readonly tune?: string;
  readonly layer?: Layer;
  readonly certainty?: number;
}

type Bracket = Piece & { readonly text: string };

/** What a reader makes of one file. */
export interface ReadFile {
  readonly title: string | null;
  readonly paragraphs: readonly Paragraph[];
}

interface Bracketed {
  readonly kind: 'bracketed';
  readonly open: Bracket;
  readonly close: Bracket;
  readonly inside: readonly Item[];
  /** Of the notes within it too. */
  readonly units: number;
}
type Item = Piece | Bracketed;

/** Brackets around this many units or fewer take no mark inside. */
export const SHORT = 2;
/** Brackets nested deeper than this are read as plain text. */
const DEEPEST = 16;
/** What follows a humble 臣 with its owner's name: (臣召南)按. */
const SPEAKS = /^[¶\s]*[按案謹谨等曰]/;
const NO_GAPS: Passage['gaps'] = new Map();

const unitsIn = (items: readonly Item[]): number =>
  items.reduce((sum, item) => sum + ('units' in item ? item.units : 0), 0);

/** Pairs up brackets, of either width. One without a partner stays a piece. */
function nest(pieces: readonly Piece[]): Item[] {
  const family = (brackets: string, { text }: Bracket): number =>
    [0, 0, 1, 2, 3, 3][brackets.indexOf(text)]!;
  const items: Item[] = [];
  const opened: { open: Bracket; at: number }[] = [];
  for (const piece of pieces) {
    const partner =
      piece.kind === 'close'
        ? opened.findLastIndex(
            ({ open }) => family(OPEN_BRACKETS, open) === family(CLOSE_BRACKETS, piece),
          )
        : -1;
    if (piece.kind === 'close' && partner >= 0) {
      const { open, at } = opened.splice(partner)[0]!;
      const inside = items.splice(at).slice(1);
      items.push({ kind: 'bracketed', open, close: piece, inside, units: unitsIn(inside) });
    } else {
      if (piece.kind === 'open' && opened.length < DEEPEST)
        opened.push({ open: piece, at: items.length });
      items.push(piece);
    }
  }
  return items;
}

class Assembler {
  private passages: Passage[] = [];
  private page: string | null = null;
  /** A page that began in a paragraph with no text, to be shown with the next. */
  private unshownPage: string | null = null;
  private line: string | undefined;
  // One string for each distinct unit, or a long book would hold millions.
  private readonly interned = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly file: number,
    /** The index in the book of the next passage. */
    public next: number,
  ) {}

  /** The paragraph and then its notes, or nothing if it has no text. */
  add({ kind, pieces, level = 1, verse = false, ...guesses }: Paragraph): Passage[] {
    this.passages = [];
    const items = nest(pieces);
    const alone = items.filter((item) => unitsIn([item]) > 0);
    if (alone.length === 0) {
      for (const piece of pieces)
        if (piece.kind === 'page') this.page = this.unshownPage = piece.label;
        else if (piece.kind === 'line') this.line = piece.label;
    } else {
      // Notes with no main text to hang on are read inline.
      this.passage(
        kind,
        items,
        null,
        alone.every((item) => this.isNote(item)),
      );
      Object.assign(this.passages[0]!, guesses, {
        level: kind === 'heading' ? level : null,
        verse,
      });
    }
    return withNotesLayered(this.passages);
  }

  private isNote(item: Item): boolean {
    if (item.kind !== 'bracketed' || item.units === 0) return false;
    const humble =
      this.source[item.inside.find((inner) => inner.kind === 'text')?.start ?? -1] === '臣' &&
      (item.units === 1 ||
        (item.units <= 4 && SPEAKS.test(this.source.slice(item.close.end, item.close.end + 4))));
    return !humble && NOTE_BRACKETS.includes(item.open.text);
  }

  private passage(
    kind: PassageKind,
    items: readonly Item[],
    note: { parent: Place; held: Bracketed } | null,
    notesInline: boolean,
  ): void {
    const { source } = this;
    const [index, place] = [this.next++, this.passages.length++];
    const units: string[] = [];
    const starts: number[] = [];
    const ends: number[] = [];
    const gaps = new Map<number, SourceGap>();
    const here = (): SourceGap => gaps.get(units.length) ?? EMPTY_GAP;
    const change = (fields: Partial<SourceGap>, gap = units.length): void => {
      gaps.set(gap, { ...(gaps.get(gap) ?? EMPTY_GAP), ...fields });
    };
    /** The gap's own list, to add to in place. */
    const listed = <Field extends 'marks' | 'notes'>(field: Field): SourceGap[Field] => {
      if (here()[field] === EMPTY_GAP[field]) change({ [field]: [] });
      return here()[field];
    };
    let { page, line } = this;
    if (this.unshownPage !== null) change({ page: this.unshownPage });
    this.unshownPage = null;

    let prefix: number | null = null;
    let inPhrase = false;
    let [sealedFrom, dharaniFrom] = [Infinity, Infinity];
    const addUnit = (unit: string, start: number, end: number): void => {
      if (units.length === 0) ({ page, line } = this);
      const foreign =
        (unit < '\u2e80' || unit > '\uff00') &&
        (isAlphabetic(unit) || (inPhrase && /^[ -~’]$/.test(unit)));
      if (foreign && inPhrase && here() === EMPTY_GAP) change({ sealed: true });
      inPhrase = foreign;
      if (units.length > sealedFrom) change({ sealed: true });
      if (units.length > dharaniFrom) change({ dharani: true });
      if (!this.interned.has(unit)) this.interned.set(unit, unit);
      units.push(this.interned.get(unit)!);
      starts.push(prefix ?? start);
      ends.push(end);
      prefix = null;
    };

    const readText = (piece: Piece): void => {
      for (let at = piece.start; at < piece.end;) {
        const end = Math.min(unitEnd(source, at), piece.end);
        addUnit(source.slice(at, end), at, end);
        at = end;
      }
    };

    const readInline = (held: Bracketed, previous: Item | undefined): void => {
      const plain = held.inside.every(
        ({ kind }) => kind === 'text' || kind === 'spelt' || kind === 'page' || kind === 'line',
      );
      if (!plain || held.units === 0 || held.units > SHORT) {
        return read([held.open, ...held.inside, held.close]);
      }
      const first = units.length;
      change({ leading: held.open.text });
      read(held.inside);
      change({ trailing: held.close.text });
      if (held.units > 1) change({ sealed: true }, first + 1);
      // （之）〔也〕 is one emendation, so an opener goes before both halves.
      const replaces =
        previous?.kind === 'bracketed' &&
        previous.close.end === held.open.start &&
        held.open.text === '〔' &&
        !notesInline &&
        this.isNote(previous);
      starts[first] = (replaces ? previous : held).open.start;
      ends[units.length - 1] = held.close.end;
    };

    const read = (list: readonly Item[]): void => {
      list.forEach((item, at) => {
        if (item.kind === 'text') readText(item);
        else if (item.kind === 'spelt') addUnit(item.text, item.start, item.end);
        else if (item.kind === 'prefix') prefix ??= item.start;
        else if (item.kind === 'suffix') {
          if (ends.at(-1) === item.start) ends[ends.length - 1] = item.end;
        } else if (item.kind === 'mark') {
          prefix = null;
          const { mark, start, end } = item;
          // A 書名線 stands for marks that take no room in the source.
          const spelling = source.slice(start, end) || mark;
          (listed('marks') as SourceMark[]).push({ mark, spelling, start, end });
        } else if (item.kind === 'page')
          change({ page: (this.page = item.label), ...(here().pageFirst && { pageFirst: false }) });
        else if (item.kind === 'line') change({ line: (this.line = item.label) });
        else if (item.kind === 'seal') sealedFrom = item.sealed ? units.length : Infinity;
        else if (item.kind === 'dharani') dharaniFrom = item.begins ? units.length : Infinity;
        else if (item.kind === 'sign' && here() === EMPTY_GAP && units.length > 0)
          change({ trailing: item.text });
        else if (item.kind === 'pause') change({ pause: item.pause });
        else if (item.kind !== 'bracketed') change({ between: here().between + item.text });
        else if (notesInline || !this.isNote(item)) readInline(item, list[at - 1]);
        else {
          if (here().page !== null && here().notes.length === 0) change({ pageFirst: true });
          (listed('notes') as number[]).push(this.next);
          const parent = { passage: index, gap: units.length };
          const bare = item.inside.every((inner) => !unitsIn([inner]) || this.isNote(inner));
          this.passage('note', item.inside, { parent, held: item }, bare);
        }
      });
    };

    read(items);
    if (note && units.length <= SHORT)
      for (let gap = 0; gap <= units.length; gap++) change({ sealed: true }, gap);
    this.passages[place] = {
      kind,
      level: null,
      verse: false,
      file: this.file,
      // A copy has no room left over for growth.
      units: units.slice(),
      ids: new Float64Array(units.length),
      starts: Uint32Array.from(starts),
      ends: Uint32Array.from(ends),
      gaps: gaps.size > 0 ? gaps : NO_GAPS,
      parent: note?.parent ?? null,
      page,
      ...(line !== undefined && { line }),
      brackets: note ? [note.held.open.text, note.held.close.text] : ['', ''],
    };
  }
}

type Files = Iterable<{ source: string; paragraphs: Iterable<Paragraph> }>;

/** Each paragraph of a book's files, followed by the notes lifted out of it. */
export function* assemble(files: Files): Generator<Passage[], void> {
  let [file, next, id] = [0, 0, ID_STEP];
  for (const { source, paragraphs } of files) {
    const assembler = new Assembler(source, file++, next);
    for (const paragraph of paragraphs) {
      const passages = assembler.add(paragraph);
      if (passages.length === 0) continue;
      id = numberUnits(passages, id, assembler.next - passages.length);
      yield passages;
    }
    ({ next } = assembler);
  }
}

export const assembleWhole = (files: Files): Passage[] => [...assemble(files)].flat();
