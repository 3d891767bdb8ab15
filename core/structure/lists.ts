// Finds lists of people or things, whose items are as short as headings but head nothing.

/** A common surname and a given name, perhaps after a dynasty. */
export const NAME =
  /^([唐宋元明清漢汉晉晋魏][代朝]?[ ·：]*)?([李王張张劉刘陳陈楊杨黃黄趙赵吳吴周徐孫孙朱胡郭何高林羅罗鄭郑謝谢韓韩馮冯蕭萧程曹袁鄧邓許许沈曾呂吕蘇苏盧卢蔣蒋蔡賈贾杜孟陸陆范姜崔賀贺顧顾柳辛陶岑韋韦溫温晏秦]|歐陽|欧阳|司馬|司马|諸葛|诸葛|白居).{1,2}$/;
/** Surnames that are also common words, and so count only among other names. */
const RARER_NAME =
  /^[于方石錢钱馬马梁唐宋魏董余葉叶丁任姚傅彭潘田夏汪白江毛段龔龚邵孔薛戴熊金侯譚谭鄒邹郝雷尹章喬乔顔顏颜倪嚴严俞殷施洪翟裴虞梅樓楼繆缪歐欧褚狄桓庾阮荀栁呉髙曽].{1,2}$/;

export interface Entry {
  /** With one space for each run of them. */
  readonly text: string;
  readonly indent: number;
  /** Something other than its wording says that it is a heading or a byline. */
  readonly sure: boolean;
  readonly poetic?: boolean;
}

const LONGEST_ENTRY = 24;
const FEWEST_NAMES = 4;

const isName = (text: string): boolean => NAME.test(text) || RARER_NAME.test(text);
const isRow = (entry?: Entry): boolean =>
  entry?.sure === false && /^[^ ]{1,9}( [^ ]{1,9})+$/.test(entry.text);

/** A short line that is no verse and no sentence. */
function mayBeListed({ text, poetic }: Entry): boolean {
  if (text.length > LONGEST_ENTRY || /[曰也矣乎兮，。？！]/.test(text)) return false;
  const sizes = text.split(' ').map(({ length }) => length);
  const couplet = sizes.length > 1 && [5, 7].some((metre) => sizes.every((size) => size === metre));
  return !couplet && !(poetic && sizes.every((size) => size > 3));
}

/** Of a run of short lines, those that are its items. */
function itemsOf(run: readonly Entry[], textFollows: boolean): Entry[] {
  const names = run.flatMap(({ text, sure }) => (sure ? [] : text.split(' ').filter(isName)));
  const ofPeople = names.length >= FEWEST_NAMES && names.length >= run.length / 3;
  const indented = run.some(({ indent }) => indent !== run[0]!.indent);
  const rowsFrom = (at: number, count: number): boolean =>
    Array.from({ length: count }, (_, nth) => run[at + nth]).every(isRow);
  // Two titles may each have a space in them, so two rows are a list only where they are set in.
  const inRows = run.map(({ indent }, at) =>
    indented && indent > 0
      ? [at - 1, at].some(
          (first) => rowsFrom(first, 2) && run[first]!.indent === run[first + 1]!.indent,
        )
      : [at - 2, at - 1, at].some((first) => rowsFrom(first, 3)),
  );
  const itemIndents = new Set(run.filter((_, at) => inRows[at]).map(({ indent }) => indent));
  return run.filter((entry, at) => {
    if (entry.sure) return false;
    if (inRows[at] || (indented && itemIndents.has(entry.indent))) return true;
    // The last name may be the title of the life that follows.
    if (!ofPeople || (textFollows && at === run.length - 1 && !isRow(entry))) return false;
    return entry.text.split(' ').some(isName);
  });
}

/** The lines that are items of a list: names one after another, or rows of two or more things. */
export function listedAmong(entries: readonly Entry[]): Set<Entry> {
  const listed = new Set<Entry>();
  for (let first = 0, end = 0; first < entries.length; first = ++end) {
    while (end < entries.length && mayBeListed(entries[end]!)) end++;
    for (const item of itemsOf(entries.slice(first, end), end < entries.length)) listed.add(item);
  }
  return listed;
}
