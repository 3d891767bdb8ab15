import { mainText } from '../../core/text/pieces';
import type { Line } from './lines';

// 抬頭: a line is broken before a word for the throne, which may also be raised above the margin.
export const IMPERIAL =
  /^(皇[上太考祖]|[聖圣][上朝主祖訓训諭谕旨恩鑒鉴裁]|御[製制定纂批覽览選选題题]|[欽钦](命|定(?!四[庫库]全))|上[諭谕]|[諭谕]旨|[國国本]朝|朝廷|陛下|睿[鑒鉴裁覽览]|天[恩顏顔颜聽听]|世[祖宗].皇帝)/;
export const HONOURED =
  /^([皇聖圣御上天旨詔诏勅敕命恩諭谕宸睿朝國国]|[欽钦][定命]|[太世高][祖宗]|陛下)/;
const LEADS_IN = /[奉蒙惟我恭伏仰荷邀呈乞祈候請请遇逢承遵叩頒颁]$/;

/** How a 四庫 notice begins, before it names the author's dynasty. */
const NOTICE = /[謹谨][案按].{1,20}[卷巻]$/;

/** Whether a line goes on from one that was broken before a word for the throne. */
export function followsRespect(source: string, previous: Line, line: Line): boolean {
  const text = mainText(source, line.pieces.slice(0, 4));
  if (!HONOURED.test(text) && !IMPERIAL.test(text)) return false;
  const before = mainText(source, previous.pieces);
  return LEADS_IN.test(before) || (IMPERIAL.test(text) && NOTICE.test(before));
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
