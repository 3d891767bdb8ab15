// Tells verse from prose, keeps the ends of its lines, and gives each 詞 its tune.
import type { Paragraph } from '../text/assemble';
import type { Pause } from '../text/book';
import { mainText, textOf, type Piece } from '../text/pieces';
import { oddsOfBlocks, wordingOf } from './blocks';
import { withoutLetterSpacing } from './spacing';
import { fitsTune, tuneAfter } from './tunes';

const LINE_SIZES = [4, 5, 6, 7];
const SHORTEST_POEM = 14;
const LONGEST_TUNE_LINE = 12;
const MOST_STANZAS = 4;
/** A tune's name counts for so much, in log odds, where the length fits. */
const NAMED = 5;

/** The model reads only an opening, so a length that suits a metre counts too. */
function leastOdds(size: number): number {
  if ([20, 28, 40, 56].includes(size)) return -1.5;
  return size < 150 ? 0 : size % 5 === 0 || size % 7 === 0 ? 1.5 : 3;
}

/** A poem that has no title, and that the prose around it does not announce, must be so likely. */
const AMID_PROSE = 1.5;
const ANNOUNCES = /[曰云詩诗詞词辭辞歌偈頌颂銘铭贊赞：]$/;

/** Four or more lines of five or of seven, as the source itself has stopped them. */
const STOPPED_LINES =
  /^(?:(?:\p{sc=Han}{5}[，。？！；] ?){4,}|(?:\p{sc=Han}{7}[，。？！；] ?){4,})$/u;

/** Turns the spaces between the words of the main text into pauses, and keeps them. */
function pausedAtSpaces(source: string, pieces: readonly Piece[], pause: Pause): Piece[] {
  const meant = new Set(withoutLetterSpacing(source, pieces));
  let depth = 0;
  return pieces.flatMap((piece): Piece | Piece[] => {
    if (piece.kind === 'open') depth++;
    if (piece.kind === 'close') depth = Math.max(depth - 1, 0);
    if (piece.kind !== 'space' || depth > 0 || !meant.has(piece)) return piece;
    const { start } = piece;
    return [
      { kind: 'pause', pause, start, end: start },
      { ...piece, text: piece.text || '\u3000' },
    ];
  });
}

/** `parts` has the length of each stretch between spaces. */
function pauseOfSpaces(parts: readonly number[], verse: boolean, tuned: boolean): Pause | null {
  if (parts.length < 2) return null;
  const even = parts.every((size) => size === parts[0]);
  const lines = parts.filter((size) => size === parts[0]).length;
  if (tuned && parts.length <= MOST_STANZAS && parts.every((size) => size > 7)) return 'stanza';
  if (LINE_SIZES.includes(parts[0]!) && (even || (lines >= 4 && lines >= 0.8 * parts.length)))
    return 'line';
  const short = parts.every((size) => size <= LONGEST_TUNE_LINE);
  const couplets = even && [8, 10, 14].includes(parts[0]!);
  return verse && (couplets || (short && parts.length > 3)) ? 'line' : null;
}

/** For each paragraph that is one line in a run of like lines, its place in the run from 1. */
function placesInRuns(sizes: readonly number[], odds: readonly number[]): number[] {
  const places = sizes.map(() => 0);
  for (let first = 0, end = 1; first < sizes.length; first = end++) {
    while (sizes[end] === sizes[first]) end++;
    const mean = odds.slice(first, end).reduce((sum, each) => sum + each) / (end - first);
    if (
      LINE_SIZES.includes(sizes[first]!) &&
      end - first > 1 &&
      mean > (end - first < 4 ? 0 : -2) + (sizes[first]! % 2 ? 0 : 2)
    )
      for (let at = first; at < end; at++)
        places[at] = at === end - 1 ? 2 * (end - first) : at - first + 1;
  }
  return places;
}

export function withVerse(source: string, paragraphs: readonly Paragraph[]): Paragraph[] {
  const printed = paragraphs.flatMap((paragraph) => {
    const text = mainText(source, withoutLetterSpacing(source, paragraph.pieces)).trim();
    const wording = wordingOf(text.replace(/\[[^[\]]*[-+*/@][^[\]]*\]|&\w+;|\p{Co}/gu, '□'));
    return wording.length > 0 ? { paragraph, text, wording } : [];
  });
  const odds = oddsOfBlocks(printed.map(({ wording }) => wording)).map(({ verse }) => verse);
  const places = placesInRuns(
    // A row of a list has spaces in it, which one line of verse has not.
    printed.map(({ paragraph, text, wording }) =>
      paragraph.kind === 'heading' || text.includes(' ') ? 0 : wording.length,
    ),
    odds,
  );

  const isProse = (at: number): boolean =>
    printed[at]?.paragraph.kind === 'paragraph' && odds[at]! < -3;
  const amidProse = (at: number): boolean =>
    isProse(at - 1) && !ANNOUNCES.test(printed[at - 1]!.text) && !(odds[at + 1]! > -1.5);

  const shaped = new Map<Paragraph, Paragraph>();
  /** The last tune named, the one in force, and whether any text has followed its heading. */
  let [last, tune, begun] = [undefined, undefined, true] as [string?, string?, boolean?];
  printed.forEach(({ paragraph, text, wording: { length: size } }, at) => {
    if (paragraph.kind === 'heading' || size < 8) {
      const whole = (): string => paragraph.pieces.map((piece) => textOf(source, piece)).join('');
      const named = tuneAfter(last, text) ?? tuneAfter(undefined, whole().replace(/[（(]/, ' '));
      // A title or a byline may stand between the tune and its poem.
      if (named) [last, tune, begun] = [named, named, false];
      else if (paragraph.kind === 'heading' && paragraph.level !== null && begun) tune = undefined;
      if (paragraph.kind === 'heading') return;
    }
    const tuned = tune !== undefined && fitsTune(tune, size) && odds[at]! > -NAMED;
    begun ||= size >= 8;
    const likely =
      paragraph.verse ||
      tuned ||
      STOPPED_LINES.test(text) ||
      (odds[at]! > Math.max(leastOdds(size), amidProse(at) ? AMID_PROSE : -Infinity) &&
        size >= SHORTEST_POEM);
    const parts = text.split(' ').map((part) => wordingOf(part).length);
    const pause = pauseOfSpaces(parts, likely || odds[at]! > 0, tuned);
    const couplet = odds[at]! > 0 && size === 10;
    if (!(likely || couplet || places[at] || (pause && (odds[at]! > -2 || parts.length > 3))))
      return;
    const pieces = pause ? pausedAtSpaces(source, paragraph.pieces, pause) : [...paragraph.pieces];
    const { end } = pieces.at(-1)!;
    if (places[at])
      pieces.push({ kind: 'pause', pause: places[at] % 2 ? 'caesura' : 'line', start: end, end });
    shaped.set(paragraph, { ...paragraph, pieces, verse: true, ...(tuned && { tune }) });
  });
  return paragraphs.map((paragraph) => shaped.get(paragraph) ?? paragraph);
}
