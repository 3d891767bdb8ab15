import { typeset, type Run } from '../../core/marks/typeset';
import { escapeXml, languageOf, type Writer } from './writer';

const RESPONSIBLE = {
  source: 'Punctuation of the source',
  model: 'Suggested by a Judou model',
  transfer: 'Transferred from another edition',
  scholar: 'Decided by the editor',
};

const markUp = (runs: readonly Run[]): string => runs.map(one).join('');

function one(run: Run): string {
  switch (run.kind) {
    case 'text': {
      const element = run.underline?.line === 'title' ? 'title' : 'name';
      return run.underline
        ? `<${element}>${escapeXml(run.text)}</${element}>`
        : escapeXml(run.text);
    }
    case 'mark':
      return `<pc resp="#${run.placed.origin}" cert="${run.placed.confidence}">${escapeXml(run.spelling)}</pc>`;
    case 'page':
      return `<pb n="${escapeXml(run.label)}"/>`;
    case 'note':
      return `<note place="inline">${markUp(run.runs)}</note>`;
    case 'comment': {
      const { text, query } = run.remark;
      return run.edge === 'end'
        ? `<note place="foot" type="${query ? 'query' : 'comment'}" resp="#scholar">${escapeXml(text)}</note>`
        : '';
    }
    case 'emendation': {
      const { reading, collation } = run.remark;
      const note =
        collation &&
        `<note place="foot" type="collation" resp="#scholar">${escapeXml(collation)}</note>`;
      return `<choice><sic>${markUp(run.runs)}</sic><corr resp="#scholar">${escapeXml(reading)}</corr></choice>${note}`;
    }
  }
}

export const writeTei: Writer = async function* ({ title, files, book, paragraphs, style }) {
  const statements = Object.entries(RESPONSIBLE).map(
    ([id, what]) => `<respStmt xml:id="${id}"><resp>${what}</resp><name>${id}</name></respStmt>\n`,
  );
  yield `<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>${escapeXml(title)}</title>
${statements.join('')}</titleStmt>
<publicationStmt><p>Exported from Judou</p></publicationStmt>
<sourceDesc><p>${escapeXml(files.map(({ name }) => name).join(', '))}</p></sourceDesc>
</fileDesc></teiHeader>
<text xml:lang="${languageOf(book.passages)}"><body>
<div>
`;
  // A division's headings must come before its paragraphs.
  let inProse = false;
  for await (const proofs of paragraphs) {
    const isHeading = proofs[0]!.passage.kind === 'heading';
    if (isHeading && inProse) yield '</div>\n<div>\n';
    inProse = !isHeading;
    const element = isHeading ? 'head' : 'p';
    yield `<${element}>${markUp(typeset(proofs, style))}</${element}>\n`;
  }
  yield '</div>\n</body></text>\n</TEI>\n';
};
