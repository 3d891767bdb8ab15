// A heading takes no stops, so a sentence mistaken for one loses its marks. In doubt, it is prose.
import type { Paragraph } from '../../../core/text/assemble';
import { countUnits, mainText, type Piece } from '../../../core/text/pieces';
import type { Line } from '../lines';

const NUMBER = '[一二三四五六七八九十百千廿卅〇\\d]';
const VOLUME = new RegExp(`^[^，。]{0,14}[卷巻]之?第?(${NUMBER}+[上中下]?|[上中下首末])[終终]?$`);
const TITLE = new RegExp(
  `^[●◎△■]|^[欽钦]定四[庫库]全[書书]|第${NUMBER}+[上中下回章]?$|^第${NUMBER}+[回章節节篇卷]( |$)|^[總总][纂校]官|之[屬属]$|^.{1,3}[類类]${NUMBER}$|^(提要|凡例|目[錄録录次]|[自原後后]?[序跋])$| .*[撰著編编輯辑校注譯译]$`,
);
const GENRE = new RegExp(
  `(.[序跋賦赋記记傳传論论銘铭篇贊赞碑表辭辞]|[^有]${NUMBER}|[目][錄録录]|首)$`,
);
const SENTENCE =
  /[，。？！；：曰云也矣乎哉焉兮]|^.{0,6}[春夏秋冬]$|[正一二三四五六七八九十]月|[元一二三四五六七八九十]年/;

const LONGEST = 24;
const SHORT = 8;
const PROSE = 50;

export const endsVolume = (text: string): boolean => VOLUME.test(text);

interface Candidate {
  readonly lines: readonly Line[];
  readonly pieces: readonly Piece[];
  readonly units: number;
}

function isHeading(
  source: string,
  candidates: readonly Candidate[],
  at: number,
  hasProse: boolean,
): boolean {
  const { lines, pieces, units } = candidates[at]!;
  if (lines[0]!.titled) return true;
  if (candidates.length === 1) return false;
  const text = mainText(source, pieces.slice(0, 200));
  const size = Array.from(text.replaceAll(' ', '')).length;
  if (size === 0 || size > LONGEST || pieces.slice(200).some(({ kind }) => kind === 'mark'))
    return false;
  if (/[，。？！；]/.test(text)) return false;
  if (VOLUME.test(text) || TITLE.test(text)) return true;
  if (!hasProse || SENTENCE.test(text)) return false;
  // A title page spreads its columns apart.
  if (/\u3000{4}/.test(source.slice(pieces[0]!.start, pieces.at(-1)!.end))) return true;

  const [before, after] = [candidates[at - 1], candidates[at + 1]];
  const isVerse =
    size >= 4 && !text.includes(' ') && (before?.units === units || after?.units === units);
  if (isVerse) return false;
  const setIn = lines[0]!.indent > Math.max(after?.lines[0]!.indent ?? Infinity, 0);
  const glossed = units - size > 6;
  if (setIn || (GENRE.test(text) && size <= (glossed ? SHORT : 16))) return true;
  return !glossed && (size <= SHORT || text.split(' ').every((word) => word.length <= 4));
}

/** Tells the headings among groups of lines, unless `prose` says that there are none. */
export function asParagraphs(
  source: string,
  groups: readonly (readonly Line[])[],
  join: (lines: readonly Line[]) => readonly Piece[],
  prose: boolean,
): Paragraph[] {
  const all = groups.map((lines) => {
    const pieces = join(lines);
    return { lines, pieces, units: countUnits(pieces) };
  });
  const candidates = all.filter(({ units }) => units > 0);
  const hasProse = candidates.some(({ units }) => units >= PROSE);
  let at = 0;
  return all.map(({ pieces, units }) => ({
    kind:
      units > 0 && !prose && isHeading(source, candidates, at++, hasProse)
        ? 'heading'
        : 'paragraph',
    pieces,
  }));
}
