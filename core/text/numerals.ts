const DIGITS = '〇一二三四五六七八九';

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
