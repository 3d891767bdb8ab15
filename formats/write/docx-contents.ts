import type * as Word from 'docx';
import { withoutControls } from './writer';

export interface Heading {
  /** Its bookmark. */
  readonly id: string;
  readonly level: number;
  readonly text: string;
}

/**
 * A table of contents whose page numbers are fields. LibreOffice leaves those blank inside a TOC
 * field, so that field is offered only to Word, which can then rebuild the whole table.
 */
export function contentsOf(
  word: typeof Word,
  headings: readonly Heading[],
  measure: number,
): Word.Paragraph[] {
  const element = (
    name: string,
    attributes = {},
    ...children: (Word.XmlComponent | string)[]
  ): Word.XmlComponent => {
    const made = new word.ImportedXmlComponent(name, attributes);
    for (const child of children) made.push(child);
    return made;
  };
  const edge = (type: string): Word.XmlComponent => element('w:fldChar', { 'w:fldCharType': type });
  const forWord = (...children: Word.XmlComponent[]): Word.ParagraphChild =>
    element(
      'w:r',
      {},
      element(
        'mc:AlternateContent',
        {},
        element('mc:Choice', { Requires: 'w15' }, ...children),
        element('mc:Fallback'),
      ),
    ) as Word.ParagraphChild;
  const instruction = element('w:instrText', {}, 'TOC \\o "1-4" \\h');
  return headings.map(
    ({ id, level, text }, nth) =>
      new word.Paragraph({
        style: `TOC${level}`,
        tabStops: [{ type: 'right', position: measure, leader: 'dot' }],
        children: [
          ...(nth === 0 ? [forWord(edge('begin'), instruction, edge('separate'))] : []),
          new word.TextRun({ children: [withoutControls(text), new word.Tab()] }),
          new word.PageReference(id, { hyperlink: true }),
          ...(nth === headings.length - 1 ? [forWord(edge('end'))] : []),
        ],
      }),
  );
}
