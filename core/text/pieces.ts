import type { Extent, Pause } from './book';
import { MARK_SPELT, type Mark } from './marks';
import { isAlphabetic, unitEnd } from './units';

/** What a reader finds in a paragraph once its own markup is set aside. */
export type Piece = Extent &
  (
    | { readonly kind: 'text'; readonly units: number }
    | { readonly kind: 'mark'; readonly mark: Mark }
    /** One unit that the source spells with markup, as XML does `&#x2000B;`. */
    | { readonly kind: 'spelt'; readonly units: 1; readonly text: string }
    | { readonly kind: 'open' | 'close' | 'space'; readonly text: string }
    /** Printed, but no word: the number of a note, such as [1] or ①. */
    | { readonly kind: 'sign'; readonly text: string }
    /** Markup that no mark may part from the unit after it, or from the one before. */
    | { readonly kind: 'prefix' }
    | { readonly kind: 'suffix' }
    /** Where a page begins, or a line that has a head to cite it by. */
    | { readonly kind: 'page'; readonly label: string }
    | { readonly kind: 'line'; readonly label: string }
    /** No mark may go between the units from here, until a seal that is not `sealed`. */
    | { readonly kind: 'seal'; readonly sealed: boolean }
    /** A dhāraṇī begins or ends here. */
    | { readonly kind: 'dharani'; readonly begins: boolean }
    | { readonly kind: 'pause'; readonly pause: Pause }
  );

export const OPEN_BRACKETS = '（(【〔[［';
export const CLOSE_BRACKETS = '）)】〕]］';
/** The first of OPEN_BRACKETS, which may begin a note. */
export const NOTE_BRACKETS = '（(【';

/** ASCII's white space may be a file's own layout, so it makes a piece apart from the rest. */
const SPACES = /[ \t]+|[\n-\r]|(?:[^\S\t-\r ]|[\u200b-\u200f\u2060]){1,4096}/y;
const NOTE_NUMBER =
  /[[［〔【(（][注註]? ?[\d０-９]{1,3}[\]］〕】)）]|[①-⒛⓪-⓾❶-➓㉑-㉟㊱-㊿㈠-㈩㊀-㊉]|[¹²³⁰⁴-⁹]+/y;
const STRAIGHT_QUOTES = new Map<string, readonly [Mark, Mark]>([
  ['"', ['“', '”']],
  ['＂', ['“', '”']],
  ["'", ['‘', '’']],
]);
// What joins two letters or digits is part of the foreign phrase: 3.14, Lao-tzu’s way.
const INSIDE_PHRASE = /[ .,:;'’]{1,2}/y;

function phraseGoesOn(source: string, at: number, end: number): number | undefined {
  INSIDE_PHRASE.lastIndex = at;
  if (!INSIDE_PHRASE.test(source)) return undefined;
  const next = INSIDE_PHRASE.lastIndex;
  return next < end && isAlphabetic(source[next]!) ? next : undefined;
}

/** Cuts a span of plain text, with no line end or markup in it, into pieces. */
export function scan(source: string, span: Extent): Piece[] {
  const pieces: Piece[] = [];
  const quotesSeen = new Map<string, number>();
  let runStart = span.start;
  let units = 0;
  const endRun = (end: number): void => {
    if (units) pieces.push({ kind: 'text', start: runStart, end, units });
    units = 0;
  };

  const pieceAt = (start: number): Piece | undefined => {
    const character = source[start]!;
    const end = start + 1;
    NOTE_NUMBER.lastIndex = start;
    const text = NOTE_NUMBER.exec(source)?.[0];
    if (text && start + text.length <= span.end)
      return { kind: 'sign', text, start, end: start + text.length };
    const mark = MARK_SPELT.get(character);
    if (mark) {
      const doubled = mark.length > 1 && end < span.end && source[end] === character;
      return { kind: 'mark', mark, start, end: doubled ? end + 1 : end };
    }
    const pair = STRAIGHT_QUOTES.get(character);
    if (pair) {
      const seen = quotesSeen.get(character) ?? 0;
      quotesSeen.set(character, seen + 1);
      return { kind: 'mark', mark: pair[seen % 2]!, start, end };
    }
    if (OPEN_BRACKETS.includes(character)) return { kind: 'open', text: character, start, end };
    if (CLOSE_BRACKETS.includes(character)) return { kind: 'close', text: character, start, end };
    SPACES.lastIndex = start;
    if (!SPACES.test(source)) return undefined;
    const past = Math.min(SPACES.lastIndex, span.end);
    return { kind: 'space', text: source.slice(start, past), start, end: past };
  };

  for (let at = span.start; at < span.end;) {
    const code = source.charCodeAt(at);
    const han = code >= 0x3400 && code <= 0x9fff;
    const piece = han ? undefined : pieceAt(at);
    if (piece) {
      endRun(at);
      pieces.push(piece);
      at = piece.end;
      continue;
    }
    if (!units) runStart = at;
    const inPhrase = !han && isAlphabetic(source[at]!);
    const end = Math.min(unitEnd(source, at), span.end);
    at = (inPhrase && phraseGoesOn(source, end, span.end)) || end;
    units += 1 + at - end;
  }
  endRun(span.end);
  return pieces;
}

export const countUnits = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, piece) => sum + ('units' in piece ? piece.units : 0), 0);

/** The characters of some pieces that lie outside any bracket, with a space for each run of spaces. */
export function mainText(source: string, pieces: readonly Piece[]): string {
  let depth = 0;
  let text = '';
  for (const piece of pieces)
    if (piece.kind === 'open') depth++;
    else if (piece.kind === 'close') depth = Math.max(depth - 1, 0);
    else if (depth > 0) continue;
    else if (piece.kind === 'space') text += ' ';
    else if (piece.kind === 'mark') text += piece.mark;
    else if (piece.kind === 'text') text += source.slice(piece.start, piece.end);
    else if (piece.kind === 'spelt') text += piece.text;
  return text.replace(/ {2,}/g, ' ');
}

/** One unit for a character that the source has lost, or holds only as a picture. */
export const lostCharacter = ({ start, end }: Extent): Piece => ({
  kind: 'spelt',
  units: 1,
  text: '□',
  start,
  end,
});

/** The same pieces, with one for each unit. */
export const unitByUnit = (source: string, pieces: readonly Piece[]): Piece[] =>
  pieces.flatMap((piece) => {
    if (piece.kind !== 'text') return piece;
    const units: Piece[] = [];
    for (let start = piece.start, end; start < piece.end; start = end) {
      end = Math.min(unitEnd(source, start), piece.end);
      units.push({ kind: 'text', units: 1, start, end });
    }
    return units;
  });

/** A piece as it reads, which for markup is nothing. */
export function textOf(source: string, piece: Piece): string {
  if (piece.kind === 'text') return source.slice(piece.start, piece.end);
  return piece.kind === 'mark' ? piece.mark : 'text' in piece ? piece.text : '';
}
