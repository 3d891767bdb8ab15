/** A value in a message. One that is itself a phrase is translated with it. */
export type Value = string | number | Phrase;

/**
 * A message that is put into a language only where it is shown. Its code is its English, in which
 * `{0}`, `{1}` and so on stand for the values. `renderer/locales/engine/` has the Chinese.
 */
export interface Phrase {
  readonly code: string;
  readonly values: readonly Value[];
}

/** Plain data throughout, so it can cross between processes. */
export const phrase = (code: string, ...values: readonly Value[]): Phrase => ({
  code,
  values: values.map((value) =>
    typeof value === 'object' ? phrase(value.code, ...value.values) : value,
  ),
});

/** Spells a phrase out, in English unless `translate` gives another template for its code. */
export const spell = (
  { code, values }: Phrase,
  translate: (code: string) => string = (english) => english,
): string =>
  translate(code).replace(/\{(\d)\}/g, (slot, nth: string) => {
    const value = values[Number(nth)] ?? slot;
    return typeof value === 'object' ? spell(value, translate) : String(value);
  });

/** A parser's or a driver's own words, which have no translation. */
export const verbatim = (words: string): Phrase => phrase('{0}', words);

export const isVerbatim = ({ code }: Phrase): boolean => code === '{0}';

/** The message with a pointer in place of each verbatim part, and those parts. */
export function setApart(whole: Phrase): { plain: Phrase; details: string[] } {
  const details: string[] = [];
  function plainOf(part: Phrase): Phrase {
    if (isVerbatim(part)) {
      details.push(spell(part));
      return phrase('see the details');
    }
    const values = part.values.map((value) => (typeof value === 'object' ? plainOf(value) : value));
    return { code: part.code, values };
  }
  return { plain: plainOf(whole), details };
}
