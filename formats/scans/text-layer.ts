// Decides whether the glyphs of a PDF's page are its text, and makes a scanned page of them if they are.
import { DROPPED, type ScannedPage } from '../../core/scans/page';
import { boxAround, type Box } from '../../core/scans/picture';
import type { Size } from './pixels';
import { isHan, setInColumns, type Letter } from './typesetting';

export type Point = readonly [x: number, y: number];

export interface Glyph {
  /** A code point or half of one, or null if the font does not say which character it draws. */
  readonly code: number | null;
  /** The left end of its baseline, in the picture's pixels. */
  readonly origin: Point;
  /** From there, one em along the baseline and one em up. */
  readonly forward: Point;
  readonly up: Point;
}

export interface TextLayer extends Size {
  /** In the order in which they are drawn. */
  readonly glyphs: readonly Glyph[];
  /** The page has images or outlines too, which may be the real text. */
  readonly hasOtherInk: boolean;
}

/** They make up a third or more of most texts, and under a hundredth of one read through a wrong map. */
const COMMON = new Set(
  '之不也以而其人為爲为者有曰子一於于大十二三四五中下上所天年是無无則则王如此與与日月自可在故得言' +
    '事行生公矣時时道文相知至云何山書书若國国皆見见將将君從从後后及又能使前今非心法明主用名出同然州' +
    '卷南東东西北水風风來来家門门長长地乃官臣帝本未謂谓亦诸諸正安平军軍白花春的了我',
);
const LEAST_COMMON_SHARE = 0.08;
const MOST_UNREADABLE_SHARE = 0.05;
/** A stamp or a header has fewer characters than this, and a page of text more. */
const LEAST_TEXT = 40;
/** How much of its em a Chinese font puts below the baseline. */
const DESCENT = 0.12;

/** Fonts often map a glyph to a radical that shares it, or to a mark's form for vertical setting. */
function plain(text: string): string {
  if (text === '︙') return '…';
  const usual = text.replace(/[\u2f00-\u2fd5\ufe10-\ufe18\ufe31-\ufe48]/, (form) =>
    form.normalize('NFKC'),
  );
  // These would be read as mandoku's own signs.
  return usual.replace(usual === text ? /[()/<>]/ : /[!-~]/, (narrow) =>
    String.fromCharCode(narrow.charCodeAt(0) + 0xfee0),
  );
}

/** The square of a Chinese character, or as much of it as lies before the next glyph. */
function boxOf({ origin, forward, up }: Glyph, text: string, next: Glyph | undefined): Box {
  const em = Math.hypot(...forward);
  const toNext = next ? Math.hypot(next.origin[0] - origin[0], next.origin[1] - origin[1]) : 0;
  const usual = Math.min(em, Math.hypot(...up)) * (text < '\u0250' ? 0.5 : 1);
  const advance = (toNext > 0 ? Math.min(usual, toNext) : usual) / em;
  return boxAround(
    [0, advance].flatMap((along) =>
      [-DESCENT, 1 - DESCENT].map((rise): Box => {
        const x = origin[0] + along * forward[0] + rise * up[0];
        const y = origin[1] + along * forward[1] + rise * up[1];
        return [x, y, x, y];
      }),
    ),
  );
}

function lettersOf({ glyphs, width, height }: TextLayer): Letter[] {
  const texts = glyphs.map(({ code }) =>
    code === null || code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code),
  );
  const letters: Letter[] = [];
  for (let nth = 0; nth < glyphs.length; nth++) {
    const glyph = glyphs[nth]!;
    let text = texts[nth]!;
    if (/^[\ud800-\udbff]$/.test(text) && /^[\udc00-\udfff]$/.test(texts[nth + 1] ?? ''))
      text += texts[++nth]!;
    const last = letters.at(-1);
    if (text === ' ' && last && /^[!-~]\w$/.test(last.text + texts[nth + 1]))
      letters.push({ ...last, text });
    const box = boxOf(glyph, text, /\s/.test(texts[nth + 1] ?? '') ? undefined : glyphs[nth + 1]);
    const size = Math.hypot(...glyph.up);
    const isOnPage = box[2] > 0 && box[3] > 0 && box[0] < width && box[1] < height;
    if (/[\s\p{Cf}]/u.test(text) || !isOnPage || size === 0) continue;
    const isKnown = !/[\p{Cc}\p{Cs}\ufffd]/u.test(text);
    letters.push({
      text: isKnown ? plain(text) : DROPPED,
      isKnown,
      box,
      size,
      isSlanted: Math.abs(Math.sin(2 * Math.atan2(...glyph.forward))) > 0.3,
    });
  }
  return letters;
}

function readsAsChinese(letters: readonly Letter[], hasOtherInk: boolean): boolean {
  const count = (wanted: (letter: Letter) => boolean): number => letters.filter(wanted).length;
  const han = count(isHan);
  const unreadable = count(({ text, isKnown }) => !isKnown || /\p{Co}/u.test(text));
  const foreign = count(({ text }) => /[\p{L}\p{S}]/u.test(text) && !/[○□\p{sc=Han}]/u.test(text));
  if (han === 0 || unreadable > MOST_UNREADABLE_SHARE * letters.length) return false;
  // Another program's recognition turns what it cannot read into letters and signs.
  if (foreign > (hasOtherInk ? 0.1 : 1) * han) return false;
  return han < LEAST_TEXT || count(({ text }) => COMMON.has(text)) >= LEAST_COMMON_SHARE * han;
}

/** Whether there is as much as a page has, and it is not one phrase repeated as a watermark is. */
function fillsPage(letters: readonly Letter[], { width, height }: Size): boolean {
  const han = letters.filter(isHan);
  const pairs = new Set(han.map(({ text }, nth) => text + han[nth + 1]?.text));
  const area = han.reduce((sum, { size }) => sum + size * size, 0);
  return pairs.size >= Math.max(LEAST_TEXT, han.length / 4) && area >= 0.04 * width * height;
}

export function pageOfTextLayer(layer: TextLayer, number: number): ScannedPage | null {
  const { width, height, hasOtherInk } = layer;
  const letters = lettersOf(layer);
  const { columns, body, runsAcrossColumns } = setInColumns(letters, layer);
  if (!readsAsChinese(body, hasOtherInk)) return null;
  if (hasOtherInk && (runsAcrossColumns || !fillsPage(body, layer))) return null;
  return { number, width, height, halves: [{ columns }] };
}
