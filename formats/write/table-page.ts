// A web page that is one table, for the reports.
import { RARE_FONTS } from '../../core/text/rare';
import { escapeXml } from './writer';

const STYLE = `
html { background: #fbf8f1; color: #221d18; font: 17px/1.7 'Noto Serif CJK TC', 'Source Han Serif TC', 'Songti TC', PMingLiU, ${RARE_FONTS}, serif; }
html:lang(zh-Hans) { font-family: 'Noto Serif CJK SC', 'Source Han Serif SC', 'Songti SC', SimSun, ${RARE_FONTS}, serif; }
body { margin: 2em auto; max-width: 76em; padding: 0 1.5em; }
h1 { font-size: 1.4em; }
p, small { color: #5b5147; font-size: 0.78em; margin: 0; }
table { border-collapse: collapse; margin-top: 1em; width: 100%; }
th { background: #fbf8f1; border-bottom: 1px solid; position: sticky; top: 0; }
th, td { max-width: 22em; padding: 0.3em 0.6em; text-align: start; vertical-align: baseline; }
td { border-bottom: 1px solid #e4dccb; }
td:first-child, small { white-space: nowrap; }
td small { display: block; }
b { color: #b3341c; font-weight: normal; }
`;

/** The cells are markup, so the caller escapes any text in them. */
export const row = (element: 'th' | 'td', cells: readonly string[]): string =>
  `<tr>${cells.map((cell) => `<${element}>${cell}</${element}>`).join('')}</tr>\n`;

export const small = (text: string | null): string =>
  text ? `<small>${escapeXml(text)}</small>` : '';

interface Head {
  readonly title: string;
  readonly language: string;
  /** In English. */
  readonly summaries: readonly string[];
  readonly columns: readonly string[];
}

export const tableHead = ({ title, language, summaries, columns }: Head): string =>
  `<!doctype html>\n<html lang="${language}">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n<title>${escapeXml(title)}</title>\n<style>${STYLE}</style>\n<body>\n<h1>${escapeXml(title)}</h1>\n` +
  summaries.map((summary) => `<p lang="en">${escapeXml(summary)}</p>\n`).join('') +
  `<table>\n<thead>${row('th', columns.map(escapeXml))}</thead>\n<tbody>\n`;

export const TABLE_END = '</tbody>\n</table>\n</body>\n</html>\n';
