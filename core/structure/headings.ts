// Finds headings and bylines by their wording, and by what each indent is used for in their file.
import type { Paragraph } from '../text/assemble';
import { countUnits, mainText, textOf, type Piece } from '../text/pieces';
import { isByline, oddsOfBlocks, wordingOf, type Wording } from './blocks';
import { listedAmong, NAME } from './lists';
import { DIVISION, levelsOf, titlesVolume } from './outline';
import { withoutLetterSpacing } from './spacing';
import { fitsTune, tuneAfter } from './tunes';
import { chanceOf } from './weights';

/** Lines that are read as one, with what the layout says of them. */
export interface LineGroup {
  readonly pieces: readonly Piece[];
  readonly indent: number;
  /** Where the markup calls it a heading: its level, or null for a byline. */
  readonly level?: number | null;
  /** It is centred, bold or large. */
  readonly prominent?: boolean;
  readonly verse?: boolean;
  /** It is copied from printed columns, where brackets stand for small type and indents are kept. */
  readonly printed?: boolean;
}

interface Candidate extends LineGroup {
  /** Without its notes. */
  readonly text: string;
  readonly wording: Wording;
  /** The log odds that it is a heading or a byline. */
  odds: number;
  poetic?: boolean;
  /** Its form alone makes it one. */
  sure: boolean;
}

const STOPPED = /[，。？！；]|：$/;
const CHAPTER = /^第[一二三四五六七八九十百千零〇\d]+[回章][ ：、][^。？！]*$/;
const SIGNED = /^[^ ]{0,24}( [^ ]{1,8}){1,4} ?[撰著編编輯辑纂校注註譯译述疏]$/;
const REVISED = /^[總总詳详覆] ?[纂校] ?官/;
const DYNASTY =
  /^(後|东|東|西|北|南)?(漢|汉|魏|晉|晋|宋|齊|梁|陳|隋|唐|五代|遼|金|元|明|清|國朝).{2,22}[撰著編编輯辑纂譯译]$/;
/** An entry in annals, or a line of 楚辭. */
const SENTENCE =
  /^.{0,4}[元一二三四五六七八九十]年|^[春夏秋冬]|^.{0,4}[正一二三四五六七八九十閏闰]月|[卒薨崩兮矣也]$|^[^，]{3,}字..[^ ]{1,8}人/;
/** 殆知阁's signs for a heading, and the parts of a 四庫 title page. */
const FLAGGED = /^[●◎△■].{1,24}$|^(提要|凡例|目[錄録录次]|.{1,4}之[屬属])$/;
const BRACKETED = /^[（(【〔[［]([^（(【〔[［]{1,16})[）)】〕\]］]$/;
/** The labels of a 注疏, with nothing but their notes. */
const LABELS = /^(音[義义]|[疏䟽注註])+$/;
const LONG_NOTE = 16;
const PROSE = 24;
/** Bylines stand towards the foot of their column. */
const FOOT = 6;

// What each sign adds to the log odds. They were chosen on woodblock pages.
const SURE = 8;
const SIGN = 3;

function candidateOf(source: string, block: LineGroup): Candidate {
  const main = mainText(source, withoutLetterSpacing(source, block.pieces)).trim();
  const all = main ? '' : block.pieces.map((piece) => textOf(source, piece)).join('');
  const text = main || (block.printed ? '' : (BRACKETED.exec(all)?.[1] ?? ''));
  return { ...block, text, wording: wordingOf(text || all), odds: 0, sure: false };
}

export const isSignature = (text: string): boolean => SIGNED.test(text) || REVISED.test(text);

const isSigned = ({ text, indent }: Candidate): boolean =>
  !titlesVolume(text) && (isSignature(text) || (indent >= FOOT && DYNASTY.test(text)));

function weighSigns(candidates: readonly Candidate[]): void {
  const long = candidates.filter(({ wording }) => wording.length > PROSE);
  const punctuated = long.filter(({ text }) => STOPPED.test(text)).length > 0.8 * long.length;
  const marked = candidates.filter(({ level }) => level !== undefined).length;
  const prominent = candidates.filter((candidate) => candidate.prominent).length;
  let tune: string | undefined;
  candidates.forEach((candidate, at) => {
    const { text, wording, pieces, level, verse, indent } = candidate;
    const named = wording.length <= PROSE ? tuneAfter(tune, text) : undefined;
    tune = named ?? tune;
    const heads = named && fitsTune(named, candidates[at + 1]?.wording.length ?? 0);
    if (level !== undefined) Object.assign(candidate, { odds: Infinity, sure: true });
    else if (verse || !text || wording.length === 0 || (STOPPED.test(text) && !CHAPTER.test(text)))
      candidate.odds = -Infinity;
    else if (LABELS.test(text) && countUnits(pieces) > wording.length) candidate.odds = -Infinity;
    else if (
      titlesVolume(text) ||
      CHAPTER.test(text) ||
      FLAGGED.test(text) ||
      isSigned(candidate) ||
      heads
    )
      Object.assign(candidate, { odds: Math.max(candidate.odds, 0) + SURE, sure: true });
    else {
      const divides = DIVISION.test(text) && wording.length <= 8;
      if (divides) candidate.odds += SIGN;
      if (punctuated) candidate.odds += SIGN;
      if (candidate.prominent && prominent < 0.7 * candidates.length) candidate.odds += 2 * SIGN;
      else if (marked > 1) candidate.odds -= SIGN;
      if (!divides && countUnits(pieces) - wording.length > LONG_NOTE)
        candidate.odds -= wording.length > 8 ? 2 * SIGN : SIGN;
      if (text.endsWith('曰')) candidate.odds -= 2 * SIGN;
      // A poem's title may be long, or give a date.
      if (!candidates[at + 1]?.poetic) {
        if (SENTENCE.test(text)) candidate.odds -= SIGN;
        if (wording.length > PROSE) candidate.odds -= SIGN / 2;
      }
      if (indent >= FOOT && wording.length <= PROSE) candidate.odds += SIGN;
    }
  });
}

/** Moves each block towards the others of its indent, where the file uses more than one. */
function weighIndents(candidates: readonly Candidate[]): void {
  const roles = new Map<number, { count: number; headings: number }>();
  const looks = candidates.map(({ odds, indent, wording }, at) => {
    const next = candidates[at + 1];
    const standsOver = wording.length <= PROSE && next !== undefined && next.indent !== indent;
    return (2 * chanceOf(odds) + Number(standsOver)) / 3;
  });
  candidates.forEach(({ indent }, at) => {
    const role = roles.get(indent) ?? { count: 0, headings: 0 };
    roles.set(indent, { count: role.count + 1, headings: role.headings + looks[at]! });
  });
  const roleOdds = (indent: number, own?: number): number => {
    const { count, headings } = roles.get(indent) ?? { count: 0, headings: 0 };
    const share = (headings - (own ?? 0) + 0.5) / (count + Number(own === undefined));
    return Math.log(share / (1 - share));
  };
  const text = [...roles].reduce((most, [indent, { count, headings }]) => {
    const other = roles.get(most);
    return other && other.count - other.headings >= count - headings ? most : indent;
  }, -1);
  const others = candidates.length - roles.get(text)!.count;
  const headings = looks.reduce((sum, look) => sum + look);
  // Where headings share the text's indent, the indent tells nothing of a block that has it.
  const setApart = others > 0 && roles.get(text)!.headings < 0.5 * headings;
  // In a catalogue the titles stand above the text's margin, and all that follows one is its entry.
  const hangs = text > 0 && roleOdds(0) > 0.5;
  // The model learned from books in which two blocks in five are headings.
  const sure = candidates.filter(({ odds }) => odds > SIGN).length;
  const rarity = 1.5 * Math.log((sure + 4) / (0.4 * candidates.length + 4));
  let inEntry = false;
  candidates.forEach((candidate, at) => {
    const { indent } = candidate;
    // A file's first line, and a last that repeats it, are set flush whatever else is.
    const names =
      (at === 0 || at === candidates.length - 1) && candidate.text === candidates[0]!.text;
    if (names && others > 0) candidate.odds += candidate.wording.length <= 8 ? SIGN : 0;
    else if (indent !== text || setApart) candidate.odds += 2 * roleOdds(indent, looks[at]);
    else candidate.odds += Math.min(rarity, 0);
    if (indent >= text + 2 && !hangs) candidate.odds += SIGN / 2;
    if (titlesVolume(candidate.text)) inEntry = false;
    else if (indent === 0) inEntry = true;
    else if (hangs && inEntry && (indent === text || candidates[at + 1]?.indent !== 0))
      candidate.odds -= 3 * SIGN;
  });
}

/**
 * In print, a title at the text's own margin is the exception unless the book makes it the rule. It
 * is then one that the header of its 卷 leads up to.
 */
function weighMargin(candidates: readonly Candidate[]): void {
  if (!candidates[0]!.printed || candidates.every(({ indent }) => indent > 0)) return;
  const flush = candidates.filter(({ indent, sure }) => indent === 0 && !sure);
  if (flush.filter(({ odds }) => odds > 0).length > 0.15 * flush.length) return;
  candidates.forEach((candidate, at) => {
    const { indent, sure, text, prominent, wording } = candidate;
    if (indent > 0 || sure || prominent || at === 0 || DIVISION.test(text)) return;
    if (candidates[at - 1]!.sure) candidate.odds += wording.length <= 4 ? SIGN : 0;
    else if (at < candidates.length - 1) candidate.odds -= SIGN;
  });
}

/** A paragraph for each block. Unless `guess`, only the markup makes a heading. */
export function withHeadings(
  source: string,
  blocks: readonly LineGroup[],
  guess: boolean,
): Paragraph[] {
  const printed = blocks.filter(({ pieces }) => countUnits(pieces) > 0);
  const candidates = printed.map((block) => candidateOf(source, block));
  // A lone line is not a heading.
  if (guess && candidates.length > 1) {
    oddsOfBlocks(candidates.map(({ wording }) => wording)).forEach(({ heading, verse }, at) =>
      Object.assign(candidates[at]!, { odds: heading, poetic: verse > 0 }),
    );
    weighSigns(candidates);
    weighIndents(candidates);
    weighMargin(candidates);
    const listed = listedAmong(candidates);
    for (const one of candidates) if (listed.has(one)) one.odds = Math.min(one.odds, -SIGN);
  } else for (const one of candidates) one.odds = one.level === undefined ? -Infinity : Infinity;

  const levels = levelsOf(
    candidates.map((candidate, at) => {
      const { odds, level, text, indent, wording } = candidate;
      if (odds <= 0) return undefined;
      const [above, below] = [candidates[at - 1], candidates[at + 1]];
      const follows = above === undefined || above.odds > 0;
      const underTitle =
        above &&
        follows &&
        !isSigned(above) &&
        !titlesVolume(above.text) &&
        !DIVISION.test(above.text);
      const signs = underTitle && NAME.test(text) && text.length <= 5 && (below?.odds ?? 1) <= 0;
      const byline =
        !titlesVolume(text) &&
        (signs ||
          isSigned(candidate) ||
          (isByline(wording) && (follows || wording.length > 3)) ||
          (indent >= FOOT && !candidate.prominent));
      return { text, indent, level: level === undefined && byline ? null : level };
    }),
  );
  let at = 0;
  return blocks.map((block): Paragraph => {
    const { pieces, verse } = block;
    if (block !== printed[at]) return { kind: 'paragraph', pieces };
    const [{ odds }, level] = [candidates[at]!, levels[at++]];
    const certainty = Math.round(1000 * chanceOf(Math.abs(odds))) / 1000;
    const kind = odds > 0 ? 'heading' : 'paragraph';
    return { kind, pieces, level, verse, ...(certainty < 1 && { certainty }) };
  });
}
