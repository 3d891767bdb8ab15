import type * as Word from 'docx';
import { withoutControls } from './writer';

/** An unseen XE field, from which Word or a press's own program can make an index by page. */
export function indexMark(word: typeof Word, name: string): Word.ParagraphChild[] {
  const edge = (type: string): Word.XmlComponent =>
    new word.ImportedXmlComponent('w:fldChar', { 'w:fldCharType': type });
  const instruction = new word.ImportedXmlComponent('w:instrText', { 'xml:space': 'preserve' });
  instruction.push(` XE "${withoutControls(name).replace(/["\\:;]/g, '\\$&')}" `);
  return [edge('begin'), instruction, edge('end')].map(
    (part) => new word.TextRun({ children: [part] }),
  );
}
