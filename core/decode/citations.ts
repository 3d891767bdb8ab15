// Commentaries cite as 續漢書曰, and many in the corpus mark no titles, so the model leaves them bare.
import { LABELS } from '../marks/proof';
import { LONGEST, SHORTEST } from '../model/lexicon';
import type { Stretch } from '../text/address';
import { NAME_SCORES } from './names';
import type { Scores } from './suggest';

/** How a book's title ends and a speaker's name does not. */
const ENDINGS = new Set('書书記记傳传紀纪志略畧錄録录語语經经譜谱典');
const LIKELY = 0.5;

export const isCitedAt = (units: readonly string[], gap: number): boolean =>
  units[gap] === '曰' || units[gap] === '云';

/** The listed titles that stand before 曰 or 云, and begin a clause or follow their author's name. */
export function citationsIn(
  units: readonly string[],
  { stops, names }: Scores,
  isListed: (units: readonly string[]) => boolean,
): Stretch[] {
  const begins = (gap: number): boolean => gap === 0 || stops[gap * LABELS]! < LIKELY;
  const isNamed = (unit: number): boolean => (names?.[(unit + 1) * NAME_SCORES] ?? 1) < LIKELY;
  const followsAuthor = (gap: number): boolean =>
    [2, 3].some((size) => gap >= size && begins(gap - size) && isNamed(gap - size)) &&
    isNamed(gap - 1);
  const found: Stretch[] = [];
  for (let to = SHORTEST; to < units.length; to++) {
    if (!isCitedAt(units, to) || !ENDINGS.has(units[to - 1]!)) continue;
    for (let from = Math.max(to - LONGEST, 0); from <= to - SHORTEST; from++) {
      if (!(begins(from) || followsAuthor(from)) || !isListed(units.slice(from, to))) continue;
      found.push({ from, to });
      break;
    }
  }
  return found;
}
