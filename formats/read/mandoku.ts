// Kanripo's format: a line for each column of the woodblock, ending in ¶, with (雙行/小注) notes.
import { withHeadings } from '../../core/structure/headings';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { withCompounds } from '../../core/text/compounds';
import { scan, type Piece } from '../../core/text/pieces';
import { joinColumns } from './columns';
import type { Account } from './conservation';
import { blockOf } from './layout';
import { isBlank, lineOf, spansOfLines, type Line, type LineMode } from './lines';
import { followsRespect } from './respect';
import { withTitlesApart } from './titles';

const MARKUP = /<(pb|md|img):([^<>]*)>|[¶/]/g;
const HEADING = /^\ufeff?\*+ +(?:[\d.]+ +)?/;
const NOT_TEXT = /^\ufeff?(#|\s*:[A-Za-z_]+:)/;

export const isMandoku = (source: string): boolean =>
  /^\ufeff?#.*mode: *mandoku|^#\+PROPERTY: |<pb:\w[^<>]*>|¶\r?$/m.test(source.slice(0, 4000));

/** `KR3j0092_SBCK_005-1a` is page 5-1a. */
const pageLabel = (anchor: string): string =>
  anchor.replace(/^.*_/, '').replace(/(^|-)0+(?=\d)/g, '$1');

/** A note is set two characters to a cell, and marks take no cell. */
function cellsOf(pieces: readonly Piece[]): number {
  let cells = 0;
  let inNote = false;
  for (const piece of pieces)
    if ('units' in piece) cells += inNote ? piece.units / 2 : piece.units;
    else if (piece.kind === 'open' && piece.text === '(') inNote = true;
    else if (piece.kind === 'close' && piece.text === ')')
      [inNote, cells] = [false, Math.ceil(cells)];
  return Math.ceil(cells);
}

/** In an edition keyed to another, ¶ falls inside the lines: it marks the other's columns. */
function isKeyed(source: string): boolean {
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  return count(/¶[^\r\n]/g) > count(/¶\r?$/gm) && count(/[^¶>\r\n]\r?\n[^#]/g) > count(/¶/g) / 2;
}

export function mandokuLines(
  source: string,
  keyed: boolean,
  refined: (pieces: Piece[]) => readonly Piece[],
): Line[] {
  const lines: Line[] = [];
  let pieces: Piece[] = [];
  /** So many of the pieces are anchors from the lines before. */
  let carried = 0;
  const endLine = (level?: number): void => {
    lines.push({ ...lineOf(refined(pieces), cellsOf, level !== undefined), level });
    [pieces, carried] = [[], 0];
  };
  const readLine = ({ start, end }: Extent): void => {
    const text = source.slice(start, end);
    if (NOT_TEXT.test(text)) return;
    if (!text.trim()) return endLine();
    const stars = HEADING.exec(text)?.[0].length ?? 0;
    const level = stars > 0 ? /\*+/.exec(text)![0].length : undefined;
    let at = start + stars;
    let anchored = false;
    const hasText = (): boolean =>
      pieces.slice(carried).some(({ kind }) => kind !== 'page' && kind !== 'space');
    const readTo = (stop: number): void =>
      scan(source, { start: at, end: stop }).forEach((piece) => pieces.push(piece));
    for (const { 0: found, 1: tag, 2: anchor, index } of text.matchAll(MARKUP)) {
      readTo(start + index);
      at = start + index + found.length;
      if (tag === 'pb')
        pieces.push({ kind: 'page', label: pageLabel(anchor!), start: start + index, end: at });
      // The ¶ after an anchor is no blank column.
      if (found === '¶' && !keyed && (hasText() || !anchored)) endLine(level);
      anchored = tag !== undefined;
    }
    readTo(end);
    if (hasText()) endLine(level);
    // Spaces after the last ¶ are no indent of the next column.
    else
      for (const piece of pieces.splice(carried))
        if (piece.kind === 'page') carried = pieces.push(piece);
  };
  for (const span of spansOfLines(source)) readLine(span);
  endLine();
  return lines;
}

/** A note that fills its line is closed there and opened again on the next. */
export function joinNotes(source: string, lines: readonly Line[]): Piece[] {
  const joined: Piece[] = [];
  for (const { pieces } of lines) {
    const last = joined.findLastIndex(({ kind }) => kind !== 'page');
    const first = pieces.findIndex(({ kind }) => kind !== 'page');
    const [closing, opening] = [joined[last], pieces[first]];
    const humble = opening && /^\(臣\/?\)/.test(source.slice(opening.start, opening.start + 4));
    const runsOn =
      closing?.kind === 'close' &&
      closing.text === ')' &&
      opening?.kind === 'open' &&
      opening.text === '(' &&
      !humble;
    if (runsOn) joined.splice(last, 1);
    pieces.forEach((piece, at) => (runsOn && at === first) || joined.push(piece));
  }
  return joined;
}

export function mandokuTitle(source: string): string | null {
  const title = /^#\+TITLE: *(\S.*?)\s*$/m.exec(source)?.[1];
  const volume = /^#\+PROPERTY: +JUAN +(\S+)/m.exec(source)?.[1]?.replace(/^\d/, '卷$&');
  return title ? [title, volume].filter(Boolean).join(' ') : null;
}

/**
 * Some files have lost the woodblock's indents. Each paragraph begins two cells in, after a blank
 * line, and a note runs on from line to line in one pair of brackets.
 */
function isReflowed(lines: readonly Line[]): boolean {
  const setIn = lines.flatMap((line, at) => (line.indent > 0 && at > 0 ? at : []));
  const parted = setIn.filter((at) => lines[at]!.indent === 2 && isBlank(lines[at - 1]!));
  return parted.length >= Math.max(0.8 * setIn.length, 3);
}

function groupsOf(source: string, lines: readonly Line[]): Line[][] {
  if (!isReflowed(lines)) return joinColumns(source, lines, true);
  const groups: Line[][] = [];
  let blanks: Line[] = [];
  for (const line of withTitlesApart(source, lines, () => false))
    if (isBlank(line)) blanks.push(line);
    else {
      const previous = groups.at(-1)?.at(-1);
      const open = previous && !previous.titled && !line.titled;
      const parted = blanks.length > 0 && line.indent > 0;
      if (!open || (parted && !followsRespect(source, previous, line))) groups.push([]);
      const pieces = [...blanks.flatMap((blank) => blank.pieces), ...line.pieces];
      // What indent a later line has is no empty cell.
      groups.at(-1)!.push({ ...line, pieces, indent: groups.at(-1)!.length > 0 ? 0 : line.indent });
      blanks = [];
    }
  return groups;
}

export function readMandoku(source: string, mode: LineMode, account: Account): ReadFile {
  for (const { 0: found, index } of source.matchAll(MARKUP))
    account.setAside('markup', { start: index, end: index + found.length });
  for (const line of spansOfLines(source))
    if (NOT_TEXT.test(source.slice(line.start, line.end))) account.setAside('header', line);
  const lines = mandokuLines(source, isKeyed(source), (pieces) => withCompounds(source, pieces));
  const groups = mode === 'paragraphs' ? lines.map((line) => [line]) : groupsOf(source, lines);
  const blocks = groups.map((group) => ({
    ...blockOf(group, (some) => joinNotes(source, some)),
    printed: true,
  }));
  return {
    title: mandokuTitle(source),
    paragraphs: withHeadings(source, blocks, mode !== 'paragraphs'),
  };
}
