// Gives headings their levels, where the markup does not.

const NUMBER = '[一二三四五六七八九十百千廿卅〇零\\d]+';
const VOLUME = new RegExp(
  `^[^，。曰云也 ]{0,20} ?(?<![見见在載载詳详出之於于諸诸其此每附])[卷巻]之?第?(${NUMBER}[上中下]?|[上中下首末])(考[證证]|[終终])?$|^[卷巻]之?第?${NUMBER} |^.{2,14}[卷巻]之?第?(${NUMBER}|[上中下]) .*[撰著編编輯辑注]$|^[欽钦]定四[庫库]全[書书]`,
);
export const DIVISION = new RegExp(
  `^第${NUMBER}[回章篇編编部]|第${NUMBER}[上中下]?$|^.{1,4}[部類类門门](${NUMBER}|[上中下])?$`,
);

export const titlesVolume = (text: string): boolean => text.length < 50 && VOLUME.test(text);

export interface Title {
  readonly text: string;
  readonly indent: number;
  /** As the markup gives it, or null for a byline. */
  readonly level?: number | null;
}

/** The line with which every 卷 of the 四庫 begins. */
const SERIES = /^●?[欽钦]定四[庫库]全[書书]([薈荟]要)? ?([經经史子集]部.{0,4})?$/;
const VOLUME_NUMBER = new RegExp(`[卷巻第]之?第?(${NUMBER}[上中下]?|[上中下首末])`);

const numberOf = (text: string): string | undefined => VOLUME_NUMBER.exec(text)?.[1];
/** A title is often spelt a little otherwise at the end. */
const isMuchLike = (text: string, title: string): boolean =>
  [...text].filter((character) => title.includes(character)).length > 0.7 * [...text].length;

/** The headings that open no part of the book: its series, and a title repeated at a part's end. */
function framing(blocks: readonly (Title | undefined)[]): Set<Title> {
  const found = new Set<Title>();
  /** The first title of the file, and that of the present 卷. */
  let [first, volume] = [undefined, undefined] as [string?, string?];
  let hasText = false;
  blocks.forEach((title, at) => {
    if (!title) hasText = true;
    if (!title || title.level !== undefined) return;
    const { text } = title;
    if (SERIES.test(text)) return void found.add(title);
    const [isLast, isVolume] = [at === blocks.length - 1, titlesVolume(text)];
    const headsNothing = isLast || titlesVolume(blocks[at + 1]?.text.replace('●', '') ?? '');
    const repeats =
      (first !== undefined && (isLast ? isMuchLike(text, first) : text === first)) ||
      (isVolume && (isLast || numberOf(text) === numberOf(volume ?? '')));
    if (hasText && ((headsNothing && repeats) || (isVolume && /[終终]$/.test(text))))
      found.add(title);
    else if (isVolume) [volume, hasText] = [text, false];
    first ??= text;
  });
  return found;
}

const VOLUME_RANK = 3;
/** More headings in a row than this are a list of contents, and not a way down the outline. */
const LONGEST_DESCENT = 3;

/** How high each heading stands: a volume's title highest, and one that heads others above them. */
function ranksOf(blocks: readonly (Title | undefined)[]): number[] {
  const ranks = blocks.map(() => 0);
  let run: number[] = [];
  const endRun = (): void => {
    if (run.length <= LONGEST_DESCENT) run.reverse().forEach((at, rank) => (ranks[at] = rank));
    run = [];
  };
  blocks.forEach((title, at) => {
    if (title?.level === null) return;
    if (title && title.level === undefined && !titlesVolume(title.text)) return void run.push(at);
    endRun();
    if (title) ranks[at] = VOLUME_RANK;
  });
  return ranks.map((rank, at) => Math.max(rank, Number(DIVISION.test(blocks[at]?.text ?? ''))));
}

/** For each block, which is undefined if it is no heading, its level, or null if the outline omits it. */
export function levelsOf(all: readonly (Title | undefined)[]): (number | null)[] {
  const omitted = framing(all);
  const blocks = all.map((title) =>
    title && omitted.has(title) ? { ...title, level: null } : title,
  );
  const ranks = ranksOf(blocks);
  let marked = 0;
  let open: { rank: number; indent: number }[] = [];
  return blocks.map((title, at) => {
    if (!title || title.level === null) return null;
    if (title.level !== undefined) {
      [marked, open] = [title.level, []];
      return marked;
    }
    const { indent } = title;
    const rank = ranks[at]!;
    // Under a heading that is set less deep, one of the same rank is still its child.
    const under = (above: (typeof open)[number]): boolean =>
      above.rank > rank || (above.rank === rank && rank === 1 && above.indent < indent);
    while (open.length > 0 && !under(open.at(-1)!)) open.pop();
    return marked + open.push({ rank, indent });
  });
}
