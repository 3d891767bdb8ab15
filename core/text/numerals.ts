const DIGITS = '〇一二三四五六七八九';
const SPELT: Record<string, string> = { 零: '〇', '○': '〇', 廿: '二十', 卅: '三十', 卌: '四十' };
const POWERS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Of 一百二十三, and of 一二三. */
export function valueOf(numeral: string): number {
  let [sum, digits] = [0, 0];
  for (const character of numeral.replace(/[零○廿卅卌]/g, (other) => SPELT[other]!))
    if (POWERS[character]) [sum, digits] = [sum + (digits || 1) * POWERS[character], 0];
    else digits = 10 * digits + DIGITS.indexOf(character);
  return sum + digits;
}

/** Digit by digit, as notes are numbered: 一〇, 一一. */
export const inDigits = (number: number): string =>
  String(number).replace(/\d/g, (digit) => DIGITS[Number(digit)]!);

/** As a count is written in prose: 十二, 二百五十. */
export function inWords(number: number): string {
  if (number >= 10_000) {
    const rest = number % 10_000;
    return `${inWords(Math.floor(number / 10_000))}萬${rest ? (rest < 1000 ? '零' : '') + inWords(rest) : ''}`;
  }
  return [...String(number).padStart(4, '0')]
    .map((digit, place) => (digit === '0' ? '零' : DIGITS[Number(digit)] + ('千百十'[place] ?? '')))
    .join('')
    .replace(/^零+|零+$/g, '')
    .replace(/零+/, '零')
    .replace(/^一十/, '十');
}
