import type { Layer } from '../../core/text/layers';
import { RARE_FONTS } from '../../core/text/rare';
import { threadText } from './comments';
import { Glyphs } from './glyphs';
import type { Inline } from './inlines';
import {
  entryNumber,
  glyphTable,
  LAYER_NAMES,
  levelOf,
  noteNumber,
  runningHead,
  textOf,
  volumesOf,
  WORDS,
} from './volumes';
import { addsLines, escapeXml, languageIn, type Writer } from './writer';

const STYLE = `
html { background: #fbf8f1; color: #221d18; font: 20px/1.95 'Noto Serif CJK TC', 'Source Han Serif TC', 'Songti TC', PMingLiU, ${RARE_FONTS}, serif; line-break: strict; }
html:lang(zh-Hans) { font-family: 'Noto Serif CJK SC', 'Source Han Serif SC', 'Songti SC', SimSun, ${RARE_FONTS}, serif; }
html.vertical { writing-mode: vertical-rl; }
body { max-inline-size: 36em; margin-block: 3em; margin-inline: auto; padding-inline: 2em; }
body > * + * { margin-block-start: 3em; break-before: page; }
h1 { font-size: 1.8em; text-align: center; }
h2, h3, h4, h5 { font-size: 1rem; margin-block: 1em 0.4em; break-after: avoid; }
h2 { font-size: 1.35rem; }
h3 { font-size: 1.15rem; margin-inline-start: 2rem; }
h4 { font-size: 1.07rem; margin-inline-start: 3rem; }
h5 { margin-inline-start: 4rem; }
p { margin: 0; text-align: justify; }
p:not([class]) { text-indent: 2em; }
.byline { margin-inline-end: 2em; text-align: end; break-after: avoid; }
.verse, .ci, .commentary { margin-inline-start: 2rem; }
.commentary, .collation p, table { font-size: 0.83em; }
.commentary + p:not(.commentary) { margin-block-start: 0.4em; }
.endTitle { margin-block-start: 1em; }
.collation p { margin-inline-start: 3em; text-indent: -3em; }
small { font-size: 0.72em; font-weight: normal; color: #5b5147; padding-inline: 0.25em; }
p.classic { margin-block-start: 0.4em; font-weight: 600; }
p.annotation { margin-inline-start: 2rem; font-size: 0.92em; }
p.subcommentary, p.sounds { margin-inline-start: 3rem; font-size: 0.83em; }
p:is(.subcommentary, .sounds) > small { font-size: 1em; }
.subcommentary { color: #1f3552; }
.sounds { color: #4a5a45; }
u { text-underline-offset: 0.25em; text-underline-position: under left; margin-inline: 0.04em; }
u.title { text-decoration-style: wavy; }
del, ins, a { color: inherit; text-decoration: none; }
del { font-size: 0.72em; }
.number, .callout, .leaf { font-size: 0.6rem; font-weight: normal; white-space: nowrap; }
.number, .comment { color: #b3341c; }
.callout { font-weight: bold; }
.leaf { color: #6b6258; }
.comment { font-size: 0.7rem; font-weight: normal; }
nav a { display: block; }
nav .level2 { margin-inline-start: 1em; }
nav .level3 { margin-inline-start: 2em; }
nav .level4 { margin-inline-start: 3em; }
th, td { padding-inline-end: 1.5em; text-align: start; }
@media print { html { background: none; font-size: 12pt; } body { max-inline-size: none; margin: 0; padding: 0; } body > * + * { margin: 0; } }
`;

/** Where lines are many, the gap between two must be plain to see. */
const LINES_APART =
  'u { margin-inline: 0.09em; text-decoration-thickness: 1px; text-decoration-skip-ink: none; }\n';

/** The `class` attribute for a role and a layer, if either needs one. */
function classOf(role: string, layer: Layer | undefined): string {
  const names = [role, layer ? LAYER_NAMES[layer].toLowerCase() : ''].filter(Boolean);
  return names.length > 0 ? ` class="${names.join(' ')}"` : '';
}

const cssString = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N}\u3000 ]/gu, (other) => `\\${other.codePointAt(0)!.toString(16)} `)}"`;

/** One self-contained page. Its contents come first, so it is written only once it is whole. */
export const writeHtml: Writer = async function* (edition) {
  const { layout } = edition;
  const language = languageIn(edition);
  const words = WORDS[language];
  const glyphs = new Glyphs();
  const title = glyphs.set(edition.title);
  const [body, contents, pages]: [string[], string[], string[]] = [[], [], []];
  let earlierEntries = 0;

  /** An unseen page anchor within a line, which would otherwise part it in two. */
  const isWithinLine = (inlines: readonly Inline[], at: number): boolean => {
    if (inlines[at]?.kind !== 'page' || layout.leaves || !addsLines(layout)) return false;
    const [before, after] = [inlines[at - 1], inlines[at + 1]].map((inline) =>
      inline?.kind === 'text' && !inline.role ? inline.underline : undefined,
    );
    return before !== undefined && before === after;
  };
  const markUp = (inlines: readonly Inline[]): string => inlines.map(one).join('');
  const one = (inline: Inline, at: number, inlines: readonly Inline[]): string => {
    switch (inline.kind) {
      case 'text': {
        const { text, underline, role } = inline;
        const open =
          underline && !isWithinLine(inlines, at - 1) ? `<u class="${underline.line}">` : '';
        const close = underline && !isWithinLine(inlines, at + 1) ? '</u>' : '';
        const lined = open + escapeXml(text) + close;
        return role === 'deleted'
          ? `<del>${lined}</del>`
          : role === 'supplied'
            ? `<ins>${lined}</ins>`
            : lined;
      }
      case 'page': {
        const label = escapeXml(inline.label);
        return `<span data-page="${label}"${layout.leaves ? ` class="leaf">[${label}]` : '>'}</span>`;
      }
      case 'note':
        return `<small${classOf('', inline.layer)}>${markUp(inline.inlines)}</small>`;
      case 'callout':
        return `<span class="callout">${noteNumber(inline.number)}</span>`;
      case 'comment':
        return inline.edge === 'end'
          ? `<span class="comment">［※${escapeXml(glyphs.set(threadText({ ...inline.remark, author: inline.remark.stored.author }, edition)))}］</span>`
          : '';
      case 'reference': {
        const id = earlierEntries + inline.entry.number;
        return `<a class="number" id="r${id}" href="#n${id}">${entryNumber(inline.entry.number)}</a>`;
      }
    }
  };

  for await (const volume of volumesOf(edition, glyphs)) {
    const name = `v${pages.length + 1}`;
    pages.push(
      `@page ${name} { @top-center { content: ${cssString(runningHead(title, volume))}; } }\n`,
    );
    body.push(`<section style="page: ${name}">\n`);
    for (const { role, layer, inlines } of volume.blocks) {
      const level = levelOf(role);
      if (level) {
        const id = `h${contents.length + 1}`;
        contents.push(`<a class="level${level}" href="#${id}">${escapeXml(textOf(inlines))}</a>\n`);
        body.push(`<h${level + 1} id="${id}">${markUp(inlines)}</h${level + 1}>\n`);
      } else body.push(`<p${classOf(role === 'body' ? '' : role, layer)}>${markUp(inlines)}</p>\n`);
    }
    if (volume.entries.length > 0) {
      body.push(`<aside class="collation">\n<h3>${words.collation}</h3>\n`);
      for (const { number, lemma, note } of volume.entries) {
        const id = earlierEntries + number;
        body.push(
          `<p class="entry" id="n${id}"><a href="#r${id}">${entryNumber(number)}</a><b>${escapeXml(lemma)}</b>\u3000${escapeXml(note)}</p>\n`,
        );
      }
      body.push('</aside>\n');
    }
    earlierEntries += volume.entries.length;
    body.push('</section>\n');
  }

  const margins = `@page { margin: 28mm; @top-center { content: ${cssString(title)}; font: 9pt serif; writing-mode: horizontal-tb; } @bottom-center { content: counter(page); font: 9pt serif; writing-mode: horizontal-tb; } }\n`;
  yield `<!doctype html>\n<html lang="${language}"${layout.vertical ? ' class="vertical"' : ''}>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n<title>${escapeXml(title)}</title>\n<style>${STYLE}${addsLines(layout) ? LINES_APART : ''}${margins}${pages.join('')}</style>\n<body>\n`;
  if (contents.length > 1)
    yield `<nav>\n<h1>${escapeXml(title)}</h1>\n<h3>${words.contents}</h3>\n${contents.join('')}</nav>\n`;
  yield* body;
  const { wanted } = glyphs;
  if (wanted.length > 0) {
    const row = (element: string, cells: readonly string[]): string =>
      `<tr>${cells.map((cell) => `<${element}>${escapeXml(cell)}</${element}>`).join('')}</tr>\n`;
    yield `<aside class="glyphs">\n<h3>${words.glyphs}</h3>\n<table>\n`;
    const rows = glyphTable(wanted, words).map((cells, nth) => row(nth > 0 ? 'td' : 'th', cells));
    yield `${rows.join('')}</table>\n</aside>\n`;
  }
  yield '</body>\n</html>\n';
};
