import { strToU8 } from 'fflate';
import { zip } from '../../formats/zip';

export const tei = (body, back = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>心經</title></titleStmt></teiHeader><text><body>${body}</body>${back}</text></TEI>\n`;

export const run = (text, look = '') => `<w:r>${look}<w:t>${text}</w:t></w:r>`;

export const docx = (body, others = {}) =>
  zip({
    'word/document.xml': strToU8(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    ),
    ...others,
  });
