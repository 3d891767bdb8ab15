// Parts a book from its chapter in a suggested title: 《晉書·樂志》.
import type { Given } from '../marks/givens';
import type { PlacedMark, Suggestion } from '../marks/proof';
import { Terms } from './terms';

/** The books that the corpus's editors mostly follow with a dot, when more of the title follows. */
const BOOKS = `
  易 周易 易緯 書 尚書 虞書 商書 詩 毛詩 國風 周南 召南 邶風 衛風 豳風 小雅 大雅 周頌 魯頌 商頌
  周禮 周官 天官 地官 春官 夏官 秋官 冬官 考工記 儀禮 禮記 大戴禮 禮緯 左傳 春秋緯 論語 孟子 爾雅
  家語 世本 史記 漢書 前漢 前漢書 後漢 後漢書 續漢 續漢書 三國志 魏志 蜀志 吳志 晉書 宋書 齊書
  南齊書 梁書 陳書 魏書 北齊書 周書 隋書 南史 北史 唐書 舊唐書 新唐書 五代史 宋史 遼史 金史 元史
  明史 通志 山海經 水經注 管子 莊子 列子 荀子 韓非子 呂氏春秋 淮南子 內經 素問 靈樞 楚辭 文選`;
/** How the title of a work about such a book ends: 《漢書音義》, 《史記索隱》. */
const ABOUT = '義注疏解說考要圖錄集題話句事後實遺隱箋林譜評鈔';
const OTHER_WORKS = '書大傳 尚書大傳 毛詩故訓傳 詩毛傳 詩義序 孟子題辭';

const SHORTEST_CHAPTER = 2;
/** A rule places it, so it is no surer than this. */
const CONFIDENCE = 0.9;

export class Chapters {
  private readonly books = new Terms();
  private readonly about: ReadonlySet<number>;

  constructor(fold: (unit: string) => number) {
    for (const book of `${BOOKS} ${OTHER_WORKS}`.trim().split(/\s+/))
      this.books.add(Int32Array.from(book, fold), 1);
    this.about = new Set(Array.from(ABOUT, fold));
  }

  /** The length of the book that a title begins with, if a chapter follows it. */
  private bookIn(title: Int32Array): number | undefined {
    const book = this.books.in(title).findLast(({ from }) => from === 0);
    if (!book || title.length - book.to < SHORTEST_CHAPTER) return undefined;
    return this.about.has(title.at(-1)!) ? undefined : book.to;
  }

  /** With a dot in each suggested title that calls for one, and has no mark inside it. */
  dotted(suggestion: Suggestion, keys: Int32Array, givens: readonly Given[]): Suggestion {
    const dots: [number, PlacedMark[]][] = [];
    let opened: { gap: number; opener: PlacedMark } | undefined;
    for (const [gap, given] of givens.entries()) {
      // The dot is still suggested once the title has been accepted.
      const here = suggestion.marks.get(gap) ?? given.marks;
      if (here.length === 0) continue;
      const book =
        opened && here[0]!.mark === '》' ? this.bookIn(keys.subarray(opened.gap, gap)) : undefined;
      const inner = book ? givens.slice(opened!.gap + 1, gap) : [];
      if (book && inner.every(({ pairs, marks }) => pairs === 'open' && marks.length === 0)) {
        const confidence = Math.min(CONFIDENCE, opened!.opener.confidence);
        dots.push([opened!.gap + book, [{ mark: '·', origin: 'model', confidence }]]);
      }
      const opener = here.at(-1)!;
      opened = opener.mark === '《' && opener.origin === 'model' ? { gap, opener } : undefined;
    }
    if (dots.length === 0) return suggestion;
    return {
      ...suggestion,
      marks: new Map([...suggestion.marks, ...dots].sort(([a], [b]) => a - b)),
    };
  }
}
