// What a reader changed that is neither a mark nor a character of the text. Each becomes a comment.
import type { Place } from '../text/book';
import { placeOfCell, type Cell } from './cells';
import {
  BREAK,
  type Emphasis,
  type Line,
  type Printed,
  type WordDocument,
  type Signature,
} from './printed';

export interface Unplaced extends Place {
  readonly by: Signature;
  readonly text: string;
}

type Reformatting = Emphasis | Line | 'unlined' | 'other';

/** A comment is part of the book, and so is in the book's script and not the window's language. */
export const WORDS = {
  'zh-Hant': {
    ...{
      changed: 'Word 中的改動，未能併入正文：',
      deleted: '此處有一條批注或回覆在 Word 中被刪改。',
      outdated: '此處校改的文字在 Word 中被改動，請核對校勘記。',
    },
    ...{ bold: '加粗', italic: '改斜體', struck: '加刪除線', highlighted: '加底色' },
    ...{ coloured: '改顏色', hidden: '隱藏', name: '加專名線', title: '加書名線' },
    ...{ unlined: '去掉標線', other: '改格式', margin: '改書眉' },
  },
  'zh-Hans': {
    ...{
      changed: 'Word 中的改动，未能并入正文：',
      deleted: '此处有一条批注或回复在 Word 中被删改。',
      outdated: '此处校改的文字在 Word 中被改动，请核对校勘记。',
    },
    ...{ bold: '加粗', italic: '改斜体', struck: '加删除线', highlighted: '加底色' },
    ...{ coloured: '改颜色', hidden: '隐藏', name: '加专名线', title: '加书名线' },
    ...{ unlined: '去掉标线', other: '改格式', margin: '改书眉' },
  },
} as const;

const [CONTEXT, MOST_QUOTED] = [6, 40];

export const spelt = (cells: readonly Cell[]): string => cells.map(({ text }) => text).join('');

export const shortened = (text: string): string => {
  const letters = [...text.replaceAll(BREAK, '¶')];
  if (letters.length > MOST_QUOTED)
    letters.splice(MOST_QUOTED / 2, letters.length - MOST_QUOTED, '…');
  return letters.join('');
};

/** Its own words are the same in both scripts. */
export function describeChange([before, was, now, after]: readonly string[]): string {
  const change = was && now ? `${was}→${now}` : was ? `去掉：${was}` : `加上：${now}`;
  return `${before}【${change}】${after}`.replaceAll(BREAK, '¶');
}

/** The place of the nearest printed cell. */
export function placeNear(cells: readonly Cell[], at: number): Place {
  if (cells[at]?.piece) return placeOfCell(cells[at]!);
  while (at > 0 && !cells[at]?.piece) at--;
  if (!cells[at]?.piece) return { passage: 0, gap: 0 };
  const { passage, gap } = placeOfCell(cells[at]!);
  return { passage, gap: gap + Number(cells[at]!.piece!.role === 'units') };
}

/** The change in the cells from one index to another, with the words around it in its line. */
export function unplacedChange(
  cells: readonly Cell[],
  [from, to]: readonly [number, number],
  changed: readonly Cell[] = cells.slice(from, to),
): Unplaced {
  const around = (start: number, end: number): string[] =>
    spelt(cells.slice(Math.max(start, 0), end).filter(({ piece }) => piece)).split(BREAK);
  const last = changed.at(-1)!;
  return {
    ...placeNear(cells, from),
    by: (last.deleted ?? last.added)!,
    text: describeChange([
      around(from - CONTEXT, from).at(-1)!,
      spelt(changed.filter(({ deleted }) => deleted)),
      spelt(changed.filter(({ deleted }) => !deleted)),
      around(to, to + CONTEXT)[0]!,
    ]),
  };
}

function reformattingOf({ piece, look, deleted }: Cell): Reformatting | undefined {
  if (!piece || !look || deleted) return undefined;
  if (piece.role === 'units' && look.line !== piece.line) return look.line ?? 'unlined';
  return look.emphasis ?? (look.reformatted && 'other');
}

/** One for each stretch that was formatted alike, and for each running head that was rewritten. */
export function unplacedFormatting(
  printed: Printed,
  { saver, margins }: WordDocument,
  cells: readonly Cell[],
): Unplaced[] {
  const words = WORDS[printed.language];
  const found: Unplaced[] = [];
  for (let from = 0, to = 1; from < cells.length; from = to++) {
    const how = reformattingOf(cells[from]!);
    if (!how) continue;
    const goesOn = (cell: Cell | undefined): boolean =>
      cell !== undefined && (reformattingOf(cell) === how || cell.text === BREAK);
    while (goesOn(cells[to])) to++;
    // A paragraph's own formatting is told of its end.
    const start = cells[from]!.text === BREAK ? Math.max(from - CONTEXT, 0) : from;
    found.push({
      ...placeOfCell(cells[from]!),
      by: cells[from]!.look!.reformatted ?? saver,
      text: `${words[how]}【${shortened(spelt(cells.slice(start, to)))}】`,
    });
  }
  for (const margin of margins.filter((text) => !printed.margins.includes(text)))
    found.push({ passage: 0, gap: 0, by: saver, text: `${words.margin}【${margin}】` });
  return found;
}
