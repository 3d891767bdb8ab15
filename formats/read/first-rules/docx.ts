import { inflateRawSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import type { Paragraph, Reading } from '../../../core/text/assemble';
import type { Piece } from '../../../core/text/pieces';
import { partText, type Unzipped } from '../../zip';
import { trimmed } from '../lines';
import { walkXml } from '../xml';

export const DOCUMENT_PART = 'word/document.xml';

// Deleted and moved text, ruby glosses, and text boxes, which Word stores twice.
const LEFT_ALONE = new Set(['w:del', 'w:moveFrom', 'w:rt', 'w:txbxContent', 'w:pPrChange']);

/** Checksums go unchecked. */
export const unpack = (bytes: Uint8Array): Unzipped =>
  Object.fromEntries(
    new AdmZip(Buffer.from(bytes), { noSort: true }).getEntries().map((entry) => {
      const packed = entry.getCompressedData();
      const isStored = entry.header.method === 0 || packed.length === 0;
      return [entry.entryName, isStored ? packed : inflateRawSync(packed)];
    }),
  );

/** A style's id depends on the language of Word, and its name does not. */
function headingStyles(name: string, parts: Unzipped): Set<string> {
  const ids = new Set([
    'Title',
    'Subtitle',
    ...Array.from('123456789', (level) => `Heading${level}`),
  ]);
  const styles = parts['word/styles.xml'];
  let id = '';
  if (styles)
    walkXml(`${name}, word/styles.xml`, partText(styles), {
      open({ name: element, attributes }) {
        if (element === 'w:style') id = attributes['w:styleId'] ?? '';
        if (
          element === 'w:name' &&
          /^(heading \d|title|subtitle)$/i.test(attributes['w:val'] ?? '')
        )
          ids.add(id);
      },
      close() {},
      text() {},
    });
  return ids;
}

/** `source` is the document part. Footnotes, comments and headers are in other parts. */
export function readDocx(name: string, source: string, parts: Unzipped): Reading {
  const headings = headingStyles(name, parts);
  const paragraphs: Paragraph[] = [];
  let pieces: Piece[] = [];
  let kind: Paragraph['kind'] = 'paragraph';
  let skipped = 0;
  let inText = false;
  walkXml(`${name}, ${DOCUMENT_PART}`, source, {
    open({ name: element, attributes }, span) {
      if (LEFT_ALONE.has(element)) skipped++;
      if (skipped) return;
      const value = attributes['w:val'];
      inText = element === 'w:t';
      if (element === 'w:tab' && value === undefined)
        pieces.push({ kind: 'space', text: '\u3000', ...span });
      if (
        (element === 'w:pStyle' && headings.has(value ?? '')) ||
        (element === 'w:outlineLvl' && value !== '9')
      )
        kind = 'heading';
    },
    close({ name: element }) {
      inText = false;
      if (LEFT_ALONE.has(element)) skipped--;
      if (skipped || element !== 'w:p') return;
      paragraphs.push({ kind, pieces: trimmed(pieces) });
      [pieces, kind] = [[], 'paragraph'];
    },
    text(read) {
      if (inText) for (const piece of read().flat()) pieces.push(piece);
    },
  });
  return { title: null, paragraphs };
}
