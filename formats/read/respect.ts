import { oddsOfHeading, wordingOf } from '../../core/structure/blocks';
import { mainText } from '../../core/text/pieces';
import { oddsOfEnd, type Steps } from './column-ends';
import { isBlank, type Line } from './lines';

// 抬頭: a line is broken before a word for the throne, which may also be raised above the margin.
export const IMPERIAL =
  /^(皇[上太考祖]|[聖圣][上朝主祖訓训諭谕旨恩鑒鉴裁]|御[製制定纂批覽览選选題题]|[欽钦](命|定(?!四[庫库]全))|上[諭谕]|[諭谕]旨|[國国本]朝|朝廷|陛下|睿[鑒鉴裁覽览]|天[恩顏顔颜聽听]|世[祖宗].皇帝)/;
export const HONOURED =
  /^([皇聖圣御上天旨詔诏勅敕命恩諭谕宸睿朝國国]|[欽钦][定命]|[太世高][祖宗]|陛下)/;
const LEADS_IN = /[奉蒙惟我恭伏仰荷邀呈乞祈候請请遇逢承遵叩頒颁]$|伏[見见以望願愿冀]$/;

/** How a 四庫 notice begins, before it names the author's dynasty. */
const NOTICE = /[謹谨][案按].{1,20}[卷巻]$/;

/** Whether a line goes on from one that was broken before a word for the throne. */
export function followsRespect(source: string, previous: Line, line: Line): boolean {
  const text = mainText(source, line.pieces.slice(0, 4));
  if (!HONOURED.test(text) && !IMPERIAL.test(text)) return false;
  const before = mainText(source, previous.pieces);
  if (before.endsWith('皇帝') && text.startsWith('陛下')) return true;
  return LEADS_IN.test(before) || (IMPERIAL.test(text) && NOTICE.test(before));
}

/** A copyist who raises any word raises these. */
const ALWAYS_RAISED = /陛下|朝廷|皇[上帝]|[聖圣][旨㫖恩慈]/;
/** He may raise these too. */
const SOMETIMES_RAISED =
  /^([祖廟庙帝鑾銮宮宫殿闕阙陵制批賜赐奏]|宗[廟庙社]|社稷|先[帝朝皇]|[乘乗]輿|車駕|[仁英真神哲徽孝光寧理憲宣武]宗|大[清明宋元行內内])/;
/** The top line of a hexagram. */
const NOT_RAISED = /^上[六九]/;
const FEWEST_RAISED = 3;

/**
 * The lines that go on from a column that was broken out of respect, as the words on both sides
 * show. Less is asked of them where the copyist has that habit, which shows in words for the throne
 * that stand at the heads of columns and seldom within them.
 */
export function raisedLines(
  source: string,
  lines: readonly Line[],
  isFull: (line: Line) => boolean,
  steps: Steps,
): Set<Line> {
  const texts = lines.map(({ pieces }) => mainText(source, pieces));
  const breaks = lines.flatMap((line, at) => {
    const [earlier, previous, text] = [lines[at - 2], lines[at - 1], texts[at]!];
    const [plain, honoured] = [ALWAYS_RAISED.exec(text)?.index === 0, HONOURED.test(text)];
    if (!(honoured || SOMETIMES_RAISED.test(text)) || NOT_RAISED.test(text)) return [];
    if (!previous || isBlank(previous) || isFull(previous) || line.indent > previous.indent)
      return [];
    // The column before may be a title, or the last of a paragraph that is set deeper.
    const [alone, deeper] = [!earlier || !isFull(earlier), previous.indent > line.indent];
    if (alone && oddsOfHeading(wordingOf(texts[at - 1]!)) > 1) return [];
    if (deeper && (alone || (!plain && steps.begins(previous.indent, line.indent)))) return [];
    return { line, plain, honoured, odds: oddsOfEnd(source, previous, line) };
  });
  const within = texts.filter((text) => ALWAYS_RAISED.test(text.slice(1))).length;
  const clear = breaks.filter(
    ({ plain, honoured, odds }) => honoured && odds < (plain ? 1 : -0.5),
  ).length;
  const habit = clear >= Math.max(FEWEST_RAISED, within);
  const raised = breaks.filter(({ plain, odds }) =>
    plain ? odds < (habit ? 3 : 1) : habit && odds < 0.5,
  );
  return new Set(raised.map(({ line }) => line));
}

/** A group for each line, but for those that were broken out of respect, if `mending`. */
export function byLine(source: string, lines: readonly Line[], mending: boolean): Line[][] {
  const groups: Line[][] = [];
  lines.forEach((line, at) => {
    const previous = lines[at - 1];
    const open = mending && previous && !previous.titled && !line.titled;
    if (open && followsRespect(source, previous, line)) groups.at(-1)!.push(line);
    else groups.push([line]);
  });
  return groups;
}
