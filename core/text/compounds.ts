// Units that take several characters to write: a 組字式, and a character with its reading aids.
import { lazy } from './forms';
import { textOf, unitByUnit, type Piece } from './pieces';
import { isSinograph } from './units';

const FORMULA = /^\[(?=.*[-+*/@?])(?=.*\p{sc=Han})[^\s\w，。、；：！[\]<>]{2,}\]$/u;
/** As 青空文庫 writes 返り点 and 送り仮名. */
const AOZORA = /^［＃.+］$/;
/** As plain text writes 返り点. The numerals are that only in a text that has them out of order, or レ. */
const TYPED_KAERITEN = /^[[［](レ|[一二三四上中下甲乙丙丁]レ?)[\]］]$/;
const READS_BACKWARDS = /[[［].?レ[\]］]|[[［]二[\]］][^[［]{1,20}[[［]一[\]］]/;
const NUMBERED = /^[[［][一二三四五六七八九十〇○]{1,3}[\]］]$/;
const LONGEST_FORMULA = 48;
/** How far around a line to look for that. */
const NEARBY = 200;

const isBracketedAid = (text: string): boolean => AOZORA.test(text) || TYPED_KAERITEN.test(text);

// 返り点, 送り仮名 and 懸吐.
const KAERITEN = /[\u3190-\u319f]/;
const AID = /[\u3041-\u30fa\u30fc-\u30ff\u3131-\u319f\u1100-\u11ff\uac00-\ud7a3\uff66-\uff9f]/;
const HIRAGANA = /[\u3041-\u309f]/;
const LONGEST_AID = 8;

const joined = (first: Piece, last: Piece, text: string): Piece => ({
  kind: 'spelt',
  units: 1,
  text,
  start: first.start,
  end: last.end,
});

function withFormulas(source: string, pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  let opened = -1;
  const readsBackwards = lazy(() =>
    READS_BACKWARDS.test(
      source.slice(Math.max(pieces[0]!.start - NEARBY, 0), pieces.at(-1)!.end + NEARBY),
    ),
  );
  for (const piece of pieces) {
    if (piece.kind === 'open' && '[［'.includes(piece.text)) opened = result.length;
    result.push(piece);
    if (piece.kind !== 'close' || !']］'.includes(piece.text) || opened < 0) continue;
    const held = result.length - opened <= LONGEST_FORMULA ? result.slice(opened) : [];
    opened = -1;
    if (held.length === 0) continue;
    const typed = held.map((part) => textOf(source, part)).join('');
    if (TYPED_KAERITEN.test(typed) && readsBackwards()) {
      result.splice(-held.length, held.length, joined(held[0]!, piece, typed));
      continue;
    }
    if (NUMBERED.test(typed)) {
      const extent = { start: held[0]!.start, end: piece.end };
      result.splice(-held.length, held.length, { kind: 'sign', text: typed, ...extent });
      continue;
    }
    // A reader may have taken the slash for its own markup, or found markup within.
    const text = [
      source.slice(held[0]!.start, piece.end),
      held.map((part) => textOf(source, part).replace('？', '?')).join(''),
    ].find((form) => form.length <= LONGEST_FORMULA && (FORMULA.test(form) || AOZORA.test(form)));
    if (text)
      result.splice(
        -held.length,
        held.length,
        joined(held[0]!, piece, text),
        ...held.filter(({ kind }) => kind === 'page' || kind === 'line'),
      );
  }
  return result;
}

/** Japanese and Korean prose also mix their letters with Han, but in words of their own. */
function isGlossed(texts: readonly string[]): boolean {
  let [han, riding, loose, hiragana, run] = [0, 0, 0, 0, Infinity];
  for (const text of texts)
    if (KAERITEN.test(text) || isBracketedAid(text)) return true;
    else if (isSinograph(text)) [han, run] = [han + 1, 0];
    else if (AID.test(text)) {
      if (++run <= LONGEST_AID) riding++;
      else loose++;
      if (HIRAGANA.test(text)) hiragana++;
    } else if (text) run = Infinity;
  return 4 * loose < riding && riding < 1.5 * han && 3 * hiragana < han;
}

/** An encoding without 返り点 spells them レ, 一 and 二. Beside レ, a 二 soon followed by 一 is one. */
function numberedMarks(texts: readonly string[]): Set<number> {
  const found = new Set<number>();
  if (!texts.includes('レ') || texts.some((text) => KAERITEN.test(text))) return found;
  texts.forEach((text, at) => {
    const reach = text === '二' ? texts.slice(at + 1, at + 10).indexOf('一') : -1;
    if (reach >= 2) found.add(at).add(at + 1 + reach);
  });
  return found;
}

function withAids(source: string, pieces: readonly Piece[]): readonly Piece[] {
  const units = unitByUnit(source, pieces);
  const texts = units.map((piece) => textOf(source, piece));
  if (!isGlossed(texts)) return pieces;
  const result: Piece[] = [];
  const numbered = numberedMarks(texts);
  let bearer = '';
  units.forEach((piece, at) => {
    const text = texts[at]!;
    if (
      bearer &&
      'units' in piece &&
      (AID.test(text[0]!) || isBracketedAid(text) || numbered.has(at))
    )
      result.push(joined(result.pop()!, piece, (bearer += text)));
    else {
      result.push(piece);
      bearer = 'units' in piece && isSinograph(text) ? text : '';
    }
  });
  return result;
}

/** The pieces of a line or paragraph, with each compound as one unit. */
export function withCompounds(source: string, pieces: readonly Piece[]): readonly Piece[] {
  const whole = pieces.some(({ kind }) => kind === 'close') ? withFormulas(source, pieces) : pieces;
  const aided = (piece: Piece): boolean =>
    'units' in piece && (AID.test(textOf(source, piece)) || isBracketedAid(textOf(source, piece)));
  return whole.some(aided) ? withAids(source, whole) : whole;
}
