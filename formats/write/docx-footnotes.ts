// A footnote's number is ordinary text, beside a mark that takes no room. In LibreOffice, automatic
// numbers that restart with each section are blank in a book with a contents page, and a mark of
// one's own is printed twice.
import type * as Word from 'docx';
import { partText, type Unzipped } from '../zip';

export function footnoteMark(word: typeof Word, id: number): Word.TextRun {
  const reference = new word.ImportedXmlComponent('w:footnoteReference', {
    'w:customMarkFollows': '1',
    'w:id': String(id),
  });
  return new word.TextRun({ style: 'FootnoteReference', children: [reference, '\u200c'] });
}

/** The library opens every footnote with an automatic number, and has no option to leave it out. */
export function withoutAutomaticNumbers(parts: Unzipped): Unzipped {
  const footnotes = partText(parts['word/footnotes.xml']!).replaceAll(
    '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteRef/></w:r>',
    '',
  );
  return { ...parts, 'word/footnotes.xml': new TextEncoder().encode(footnotes) };
}
