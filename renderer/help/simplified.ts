// The guide is written once in traditional Chinese, and converted for readers of simplified.
import { Converter } from 'opencc-js/t2cn';
import { messages } from '../locales';

const LABELS = new Map<string, string>(Object.values(messages));
let converter: ReturnType<typeof Converter> | undefined;

/** OpenCC changes most of Taiwan's computing words to the mainland's. These are the rest. */
const WORDS: Record<string, string> = {
  空白鍵: '空格键',
  覆核: '复核',
  復原: '撤销',
  預設: '默认',
  直排: '竖排',
  純文字: '纯文本',
  試算表: '电子表格',
};

function convert(text: string): string {
  converter ??= Converter({ from: 'twp', to: 'cn' });
  return converter(text.replace(RegExp(Object.keys(WORDS).join('|'), 'g'), (word) => WORDS[word]!));
}

/**
 * A label in 「」 becomes what the simplified interface calls it, which may be another word.
 * Code is left as it is, so an example that depends on its script belongs in backticks.
 */
export const simplified = (page: string): string =>
  page.replace(/(`+).+?\1|「([^「」]+)」|[^`「]+/g, (part, ticks?: string, quoted?: string) => {
    if (ticks) return part;
    return quoted ? `“${LABELS.get(quoted) ?? convert(quoted)}”` : convert(part);
  });
