// Gives a line of its own to each title that shares one with other text.
import { isByline, oddsOfHeading, wordingOf } from '../../core/structure/blocks';
import { isSignature } from '../../core/structure/headings';
import { DIVISION, titlesVolume } from '../../core/structure/outline';
import { cellsOfSpaces } from '../../core/structure/spacing';
import { countUnits, mainText, textOf, unitByUnit, type Piece } from '../../core/text/pieces';
import { isBlank, opensNote, trimmed, type Line } from './lines';

/** A line among its neighbours. */
interface Setting {
  readonly source: string;
  readonly lines: readonly Line[];
  readonly at: number;
  readonly isFull: (line: Line) => boolean;
}

const LONGEST_TITLE = 20;
/** A line that has so many characters is text, whatever stands before it. */
const PROSE = 30;
/** How the titles of essays and poems end. */
const GENRE =
  /[賦赋序敘叙記记書书啓啟启表狀状銘铭傳传論论贊赞頌颂碑誌志跋箴誄诔疏議议說説说詩诗歌行引首文]$/;

const titleLine = (pieces: readonly Piece[], indent: number): Line => ({
  pieces,
  indent,
  width: indent + countUnits(pieces),
  titled: true,
  prominent: true,
});

/** The line on either side of its first run of spaces that is `least` cells wide, outside any note. */
function partedAtSpaces(line: Line, least: number): [Line, Line] | undefined {
  const { pieces, indent } = line;
  for (let at = 0, depth = 0; at < pieces.length; at++) {
    const { kind } = pieces[at]!;
    depth = Math.max(depth + Number(kind === 'open') - Number(kind === 'close'), 0);
    if (kind !== 'space' || depth > 0) continue;
    let end = at;
    while (pieces[end]?.kind === 'space') end++;
    const cells = Math.floor(cellsOfSpaces(pieces.slice(at, end)));
    if (cells < least) continue;
    const [before, after] = [pieces.slice(0, at), trimmed(pieces.slice(end))];
    const width = Math.min(indent + countUnits(before), line.width - cells - 1);
    return [{ ...line, pieces: before, width }, titleLine(after, cells)];
  }
  return undefined;
}

/** The title of a 卷 at the head of a column, and its author at the foot. */
function volumeAndByline({ source, lines, at }: Setting): Line[] | undefined {
  const [volume, byline] = partedAtSpaces(lines[at]!, 2) ?? [];
  if (!volume || !byline || !titlesVolume(mainText(source, volume.pieces))) return undefined;
  return isSignature(mainText(source, byline.pieces)) ? [volume, byline] : undefined;
}

/** The end of one piece, some spaces, and the title of the next. */
function endAndTitle({ source, lines, at, isFull }: Setting): Line[] | undefined {
  const [previous, line, next] = [lines[at - 1], lines[at]!, lines[at + 1]];
  const [end, title] = partedAtSpaces(line, 2) ?? partedAtSpaces(line, 1) ?? [];
  if (!end || !title || !next || next.titled) return undefined;
  const text = mainText(source, title.pieces);
  const wording = wordingOf(text);
  const carriesOn = previous && isFull(previous) && previous.indent >= line.indent - 2;
  if (!carriesOn && countUnits(end.pieces) < PROSE) return undefined;
  if (wording.length < 2 || wording.length > LONGEST_TITLE || /[ ，。？！；]/.test(text))
    return undefined;
  // A row of a list, a signature and the second half of a couplet all follow spaces too.
  const inRow = [previous, next].some((one) => one && partedAtSpaces(one, 2));
  if ((inRow && title.indent > 1) || isSignature(text) || isByline(wording)) return undefined;
  if (wordingOf(mainText(source, end.pieces)).length === wording.length && !GENRE.test(text))
    return undefined;
  // One empty cell may be a lost character, and words that fill the column may go on.
  const doubts = (title.indent < 2 ? 1 : 0) + (isFull(line) ? 3 : 0);
  const hasNote = countUnits(title.pieces) > text.length;
  const least = doubts + (GENRE.test(text) ? -1 : hasNote ? 1 : 3);
  return oddsOfHeading(wording) > least ? [end, title] : undefined;
}

const IS_SUBCOMMENTARY =
  /[疏䟽][(（【】].{0,16}((正\/?[義义]|[釋释])\/?曰|解\/?云)|音[義义][(（【]/;
const LABELLED =
  /^([^ \u3000(（【]{2,14}?)(?=(音[義义]|[疏䟽])[(（【]|[【[［][疏䟽注註]|(?<=第.{1,4})[注註])/;
/** The parts of the 春秋 and of 孟子, which have no 第. */
const CHAPTER = /^[隱隐桓莊庄閔闵僖文宣成襄昭定哀]公[上中下]?$|章句[上下]$/;

/** In a 注疏, a chapter's title runs straight into the commentary on it. */
function chapterAndCommentary({ source, lines, at, isFull }: Setting): Line[] | undefined {
  const [previous, line] = [lines[at - 1], lines[at]!];
  if (previous && isFull(previous) && previous.indent === line.indent) return undefined;
  const opening = line.pieces.slice(0, 8).map((piece) => textOf(source, piece));
  const text = LABELLED.exec(opening.join(''))?.[1];
  if (!text || titlesVolume(text) || /^[經经傳传𫝊注註]|[曰云，。]/u.test(text)) return undefined;
  const below = lines.slice(at + 1, at + 200).find((one) => !isBlank(one) && !opensNote(one));
  const setIn = below && below.indent < line.indent && !(isFull(line) && below === lines[at + 1]);
  const numbered = DIVISION.test(text) && text.includes('第');
  if (!numbered && !CHAPTER.test(text) && !(setIn && oddsOfHeading(wordingOf(text)) > 1))
    return undefined;

  const units = unitByUnit(source, line.pieces);
  let length = 0;
  const cut = units.findIndex((piece) => (length += textOf(source, piece).length) > text.length);
  const { start } = units[cut]!;
  const label: Piece = { kind: 'pause', pause: 'part', start, end: start };
  return [
    titleLine(units.slice(0, cut), line.indent),
    { ...line, pieces: [label, ...units.slice(cut)] },
  ];
}

/** `isFull` says whether a line reaches the foot of its column. */
export function withTitlesApart(
  source: string,
  lines: readonly Line[],
  isFull: (line: Line) => boolean,
): Line[] {
  const subcommentary = IS_SUBCOMMENTARY.test(source);
  return lines.flatMap((line, at) => {
    if (line.titled || line.verse) return line;
    const setting = { source, lines, at, isFull };
    const parted = volumeAndByline(setting) ?? endAndTitle(setting);
    return parted ?? (subcommentary ? chapterAndCommentary(setting) : undefined) ?? line;
  });
}
