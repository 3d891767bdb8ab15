import { phrase } from '../../core/messages/phrase';
import { unzip, zip } from '../../formats/zip';

export const unzipped = (bytes) => unzip('a.zip', bytes, phrase('archive'));

export const tei = (body, back = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>心經</title></titleStmt></teiHeader><text><body>${body}</body>${back}</text></TEI>\n`;

export const run = (text, look = '') => `<w:r>${look}<w:t>${text}</w:t></w:r>`;

export const docx = (body, others = {}) =>
  zip({
    'word/document.xml': Buffer.from(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    ),
    ...others,
  });

export const para = (text, look = '') => `<w:p>${look}${run(text)}</w:p>`;

const entries = (parts) =>
  zip(
    Object.fromEntries(
      Object.entries<string>(parts).map(([name, text]) => [name, Buffer.from(text)]),
    ),
  );

export const relations = (...links) =>
  `<Relationships>${links.map(([type, target], at) => `<Relationship Id="r${at}" Type="http://a/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** The spine lists the pages in order, and their names in the archive run the other way. */
export const epub = (...pages) =>
  entries({
    'META-INF/container.xml': '<container><rootfile full-path="書/a.opf"/></container>',
    '書/a.opf': `<package><dc:title>論語</dc:title>${pages.map((_, at) => `<item id="p${at}" href="%E9%A0%81${9 - at}.xhtml" media-type="application/xhtml+xml"/><itemref idref="p${at}"/>`).join('')}</package>`,
    ...Object.fromEntries(
      pages
        .map((page, at) => [`書/頁${9 - at}.xhtml`, `<html><body>${page}</body></html>`])
        .reverse(),
    ),
    mimetype: 'application/epub+zip',
  });

/** Cells with the same text share one string, as they do in Excel. */
export function xlsx(rows) {
  const strings = [...new Set<string>(rows.flat())];
  const cells = (row, nth) =>
    row.map(
      (text, at) => `<c r="${'ABC'[at]}${nth + 1}" t="s"><v>${strings.indexOf(text)}</v></c>`,
    );
  return entries({
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': '<workbook><sheet r:id="r0"/></workbook>',
    'xl/_rels/workbook.xml.rels': relations(
      ['worksheet', 'one.xml'],
      ['sharedStrings', '/xl/s.xml'],
    ),
    'xl/s.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
    'xl/one.xml': `<worksheet>${rows.map((row, nth) => `<row r="${nth + 1}">${cells(row, nth).join('')}</row>`).join('')}</worksheet>`,
  });
}
