import { OPENING, type Book } from './book';

/** The language tag that makes a font set its stops, and shape its characters, to suit some text. */
export function languageOfText(text: string): 'zh-Hans' | 'zh-Hant' {
  const count = (characters: RegExp): number => text.match(characters)?.length ?? 0;
  return count(/[为则无见书时东门长国学说谓与乐问]/g) >
    count(/[為爲則無見書時東門長國學說謂與樂問]/g)
    ? 'zh-Hans'
    : 'zh-Hant';
}

export const languageOf = (passages: Book['passages']): ReturnType<typeof languageOfText> =>
  languageOfText(
    passages
      .slice(0, OPENING)
      .map(({ units }) => units.slice(0, 500).join(''))
      .join(''),
  );
