// Text that is copied from a PDF often has a radical's code point in place of the character's own.

/** Radicals of the supplement that look just like a character, each followed by it. Unicode maps none. */
const SUPPLEMENT =
  '⺟母⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⻳龟';

/** The character that a radical stands for. Any other unit is returned as it is. */
export function characterFor(unit: string): string {
  if (unit < '\u2e80' || unit >= '\u2fe0') return unit;
  const at = SUPPLEMENT.indexOf(unit);
  return at < 0 ? unit.normalize('NFKC') : SUPPLEMENT[at + 1]!;
}
