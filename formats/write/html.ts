import { quoteIn } from '../../core/marks/style';
import { typeset, type Run } from '../../core/marks/typeset';
import { escapeXml, languageOf, type Writer } from './writer';

const STYLE = `
html { background: #fbf8f1; color: #221d18; font: 20px/1.95 'Noto Serif CJK TC', 'Source Han Serif TC', 'Songti TC', PMingLiU, serif; line-break: strict; }
html:lang(zh-Hans) { font-family: 'Noto Serif CJK SC', 'Source Han Serif SC', 'Songti SC', SimSun, serif; }
html.vertical { writing-mode: vertical-rl; }
body { max-inline-size: 36em; margin-block: 3em; margin-inline: auto; padding-inline: 2em; }
h2 { font-size: 1.15em; margin-block: 1.2em 0.4em; break-after: avoid; }
p { margin: 0; text-indent: 2em; text-align: justify; }
small { font-size: 0.72em; font-weight: normal; color: #5b5147; padding-inline: 0.25em; }
u { text-underline-offset: 0.25em; text-underline-position: left; margin-inline: 0.04em; }
u.title { text-decoration-style: wavy; }
del, ins { text-decoration: none; }
del { font-size: 0.72em; }
a { font-size: 0.6em; color: #b3341c; text-decoration: none; }
.comment { color: #b3341c; font-size: 0.6em; cursor: help; }
ol { list-style: cjk-ideographic; font-size: 0.8em; }
@media print { html { background: none; font-size: 12pt; } body { max-inline-size: none; margin: 0; padding: 0; } .comment { display: none; } }
`;

/** One self-contained page. */
export const writeHtml: Writer = async function* ({ title, book, paragraphs, style, layout }) {
  const collation: string[] = [];
  const markUp = (runs: readonly Run[]): string => runs.map(one).join('');
  const one = (run: Run): string => {
    switch (run.kind) {
      case 'text':
        return run.underline
          ? `<u class="${run.underline.line}">${escapeXml(run.text)}</u>`
          : escapeXml(run.text);
      case 'mark':
        return layout.vertical ? quoteIn('corner', run.placed.mark) : escapeXml(run.spelling);
      case 'page':
        return `<span data-page="${escapeXml(run.label)}"></span>`;
      case 'note':
        return `<small>${markUp(run.runs)}</small>`;
      case 'comment':
        return run.edge === 'end'
          ? `<span class="comment" title="${escapeXml(run.remark.text)}">※</span>`
          : '';
      case 'emendation': {
        const { reading, collation: note } = run.remark;
        const number =
          note && collation.push(`<li id="n${collation.length + 1}">${escapeXml(note)}</li>\n`);
        return [
          run.runs.length > 0 ? `<del>（${markUp(run.runs)}）</del>` : '',
          reading && `<ins>〔${escapeXml(reading)}〕</ins>`,
          number && `<a href="#n${number}">〔${number}〕</a>`,
        ].join('');
      }
    }
  };

  const root = `<!doctype html>\n<html lang="${languageOf(book.passages)}"${layout.vertical ? ' class="vertical"' : ''}>`;
  yield `${root}\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n<title>${escapeXml(title)}</title>\n<style>${STYLE}</style>\n<body>\n`;
  for await (const proofs of paragraphs) {
    const element = proofs[0]!.passage.kind === 'heading' ? 'h2' : 'p';
    yield `<${element}>${markUp(typeset(proofs, style))}</${element}>\n`;
  }
  if (collation.length > 0) yield `<h2>校勘記</h2>\n<ol>\n${collation.join('')}</ol>\n`;
  yield '</body>\n</html>\n';
};
