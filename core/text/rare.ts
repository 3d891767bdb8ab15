// The characters that fonts, and so presses, may lack.

/** Installed faces that reach Extension B and beyond: free ones, then Windows's, then others. */
const RARE_FACES = [
  ...['BabelStone Han', 'HanaMinA', 'HanaMinB', 'Jigmo2', 'Jigmo3'],
  ...['PMingLiU-ExtB', 'MingLiU-ExtB', 'SimSun-ExtB', 'SimSun-ExtG'],
  ...['MingLiU_HKSCS-ExtB', 'MingLiU_MSCS-ExtB'],
  ...['TW-Sung-Ext-B', 'Songti TC'],
];

/** For the end of a CSS list of fonts, before its generic family. */
export const RARE_FONTS = RARE_FACES.map((face) => `'${face}'`).join(', ');

/** Whether every Chinese font has it: ASCII, and the 20,902 ideographs of Unicode 1.1. */
const isCommon = (code: number): boolean => (code >= 0x4e00 && code <= 0x9fa5) || code < 0x7f;

/** One visible code point, with any variation selectors or accents. */
const ONE_CHARACTER = /^[^\p{M}\p{Z}\p{Cc}\p{Cf}][\p{M}\u200d]*$/u;

/** Whether a unit is a single character that only some fonts have. */
export const isRare = (unit: string): boolean =>
  !isCommon(unit.charCodeAt(0)) && ONE_CHARACTER.test(unit);

/** The hexadecimal digits that follow `U+`. */
export const codePointOf = (unit: string): string =>
  unit.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
