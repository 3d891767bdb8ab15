// The report of a book's quotations, which `judou parallels` writes.
import { draftKept } from '../../core/editions/draft';
import type { Text } from '../../core/editions/text';
import type { Variant } from '../../core/editions/variant';
import { citationOf } from '../../core/references/quoting';
import type { Quotation } from '../../core/references/report';
import { citedAt } from '../../core/text/citing';
import { row, small, TABLE_END, tableHead } from './table-page';
import { escapeXml, languageOf } from './writer';

export interface Report {
  readonly title: string;
  readonly base: Text;
  readonly quotations: readonly Quotation[];
}

/** The positions in the whole book of a stretch of one passage. An empty one leans on the unit before. */
function positionsOf(base: Text, passage: number, from: number, to: number): [number, number] {
  const positions = base.positions[passage]!;
  const end = to > 0 ? positions[to - 1]! + 1 : positions[0]!;
  return [from < to ? positions[from]! : end, end];
}

/** As the eye meets them, each note's where it interrupts. */
const inOrder = ({ base, quotations }: Report): Quotation[] =>
  quotations
    .map((quotation) => ({ quotation, at: base.positions[quotation.passage]![quotation.from]! }))
    .sort((a, b) => a.at - b.at)
    .map(({ quotation }) => quotation);

function notesOn(base: Text, quotation: Quotation, simplified: boolean): string {
  const { units } = base.book[quotation.passage]!;
  const noteOn = ({ start, end, base: words, reading, kind }: Variant): string =>
    draftKept(
      { base: words, before: units[start - 1] ?? '', after: units[end] ?? '', simplified },
      [{ text: reading, kind, sigla: [citationOf(quotation)] }],
    );
  return quotation.variants.map(noteOn).join('');
}

const whereIs = (base: Text, { passage, from }: Quotation): string =>
  citedAt(base.book[passage]!, from + 1) ?? `¶${passage}`;

function summaryOf({ quotations }: Report): string {
  const differing = quotations.filter(({ variants }) => variants.length > 0).length;
  const works = new Set(quotations.map(({ work }) => work)).size;
  return `parallels: ${quotations.length}, works: ${works}, with differences: ${differing}`;
}

function* parallelsAsText(report: Report): Generator<string> {
  const { base } = report;
  const simplified = languageOf(base.book) === 'zh-Hans';
  for (const quotation of inOrder(report)) {
    const { passage, from, to, text } = quotation;
    const cells = [
      whereIs(base, quotation),
      base.book[passage]!.units.slice(from, to).join(''),
      citationOf(quotation),
      text,
      notesOn(base, quotation, simplified),
    ];
    yield `${cells.join('\t').trimEnd()}\n`;
  }
  yield `${summaryOf(report)}\n`;
}

/** Offsets count code points, as those of a collation do. */
function* parallelsAsJson(report: Report): Generator<string> {
  const { base } = report;
  const offsets = base.offsets();
  let separator = '';
  yield '{"parallels":[';
  for (const { passage, from, to, work, section, text, variants, others } of inOrder(report)) {
    const placed = (first: number, last: number) => {
      const [start, end] = positionsOf(base, passage, first, last).map((at) => offsets[at]);
      return { start, end };
    };
    const { kind } = base.book[passage]!;
    const page = base.pageAt(base.positions[passage]![from]!);
    yield (
      separator +
      JSON.stringify({
        ...placed(from, to),
        ...{ work, section, text },
        variants: variants.map(({ start, end, base: words, reading, kind, flags, note }) => ({
          ...{ witness: work, ...placed(start, end), base: words, reading, kind },
          ...(flags.length > 0 && { flags }),
          ...(note && { note }),
        })),
        ...(kind === 'note' && { note: true }),
        ...(page && { page }),
        ...(others.length > 0 && { others }),
      })
    );
    separator = ',';
  }
  yield ']}\n';
}

/** The book's own words, with those that the source has otherwise in red. */
function marked(units: readonly string[], { from, to, variants }: Quotation): string {
  const plain = (first: number, last: number): string =>
    escapeXml(units.slice(first, last).join(''));
  let [html, at] = ['', from];
  for (const { start, end } of variants) {
    html += `${plain(at, start)}<b>${plain(start, end) || '‸'}</b>`;
    at = end;
  }
  return html + plain(at, to);
}

const MOST_OTHERS = 3;

function* parallelsAsHtml(report: Report): Generator<string> {
  const { title, base } = report;
  const language = languageOf(base.book);
  const simplified = language === 'zh-Hans';
  const columns = simplified ? '叶 本书 出处 原文 异文' : '葉 本書 出處 原文 異文';
  yield tableHead({ title, language, summaries: [summaryOf(report)], columns: columns.split(' ') });
  for (const quotation of inOrder(report)) {
    const { passage, text, others } = quotation;
    const also = others.slice(0, MOST_OTHERS).map((work) => small(`《${work}》`));
    yield row('td', [
      escapeXml(whereIs(base, quotation)),
      marked(base.book[passage]!.units, quotation),
      escapeXml(citationOf(quotation)) +
        also.join('') +
        small(others.length > MOST_OTHERS ? '等' : ''),
      escapeXml(text),
      escapeXml(notesOn(base, quotation, simplified)),
    ]);
  }
  yield TABLE_END;
}

export const REPORT_WRITERS = {
  json: parallelsAsJson,
  txt: parallelsAsText,
  html: parallelsAsHtml,
};
