// Gives headings their levels, where the markup does not.

const NUMBER = '[一二三四五六七八九十百千廿卅〇\\d]+';
const VOLUME = new RegExp(
  `^[^，。曰云也 ]{0,20} ?(?<![見见在載载詳详出])[卷巻]之?第?(${NUMBER}[上中下]?|[上中下首末])[終终]?$|^[卷巻]之?第?${NUMBER} |^.{2,14}[卷巻]之?第?(${NUMBER}|[上中下]) .*[撰著編编輯辑注]$|^[欽钦]定四[庫库]全[書书]`,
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

/** For each block, which is undefined if it is no heading, its level. */
export function levelsOf(blocks: readonly (Title | undefined)[]): (number | null)[] {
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
