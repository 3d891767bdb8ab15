// The guide is written once in traditional Chinese, and converted for readers of simplified.
import { Converter } from 'opencc-js/t2cn';
import { messages } from '../locales';

const LABELS = new Map<string, string>(Object.values(messages));
let converter: ReturnType<typeof Converter> | undefined;

/** It changes Taiwan's computing words to the mainland's too. */
const convert = (text: string): string =>
  (converter ??= Converter({ from: 'twp', to: 'cn' }))(text);

/**
 * A label in 「」 becomes what the simplified interface calls it, which may be another word.
 * Code is left as it is, so an example that depends on its script belongs in backticks.
 */
export const simplified = (page: string): string =>
  page.replace(/(`+).+?\1|「([^「」]+)」|[^`「]+/g, (part, ticks?: string, quoted?: string) => {
    if (ticks) return part;
    return quoted ? `“${LABELS.get(quoted) ?? convert(quoted)}”` : convert(part);
  });
