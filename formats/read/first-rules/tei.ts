import type { SaxesTagPlain } from 'saxes';
import type { Paragraph, Reading } from '../../../core/text/assemble';
import { Refusal } from '../../../core/messages/refusal';
import type { Piece } from '../../../core/text/pieces';
import { trimmed } from '../lines';
import { localName, namesIn, walkXml } from '../xml';

const LEFT_ALONE = namesIn(
  'teiHeader back facsimile standOff rdg rdgGrp sic orig abbr del fw figure tt mulu docNumber yin',
);
const HEADINGS = namesIn('head juan jhead byline trailer docTitle docAuthor');
const BLOCKS = namesIn(
  'text front body div div1 div2 div3 div4 p ab lg list item table row cell sp entry form def dialog opener closer',
);
const APPARATUS = /^(orig|mod|add|star|equivalent|rest|cf)/;

function isLeftAlone(tag: SaxesTagPlain, parent: string | undefined): boolean {
  const { type = '', place = '', 'cb:type': kind } = tag.attributes;
  const name = localName(tag);
  if (name === 'note') return place.startsWith('foot') || APPARATUS.test(type);
  if (['sic', 'orig', 'abbr'].includes(name)) return parent === 'choice';
  return LEFT_ALONE.has(name) || kind === 'dharani' || type === 'dharani';
}

/** TEI P5, CBETA's included. Sentences run through every element that is not a block or a note. */
export function readTei(name: string, source: string): Reading {
  const paragraphs: Paragraph[] = [];
  const path: string[] = [];
  let pieces: Piece[] = [];
  let titlePieces: Piece[] | undefined;
  let title: string | null = null;
  /** The depth of the element that is being left alone, if one is. */
  let skipping = Infinity;
  let glyph: { start: number; first: number } | undefined;

  const spelling = (list: readonly Piece[]): string =>
    list
      .map((piece) => ('text' in piece ? piece.text : source.slice(piece.start, piece.end)))
      .join('');
  const endParagraph = (): void => {
    if (pieces.length === 0 || path.includes('note')) return;
    paragraphs.push({
      kind: path.some((open) => HEADINGS.has(open)) ? 'heading' : 'paragraph',
      pieces: trimmed(pieces),
    });
    pieces = [];
  };
  const divides = (element: string): boolean =>
    BLOCKS.has(element) ||
    HEADINGS.has(element) ||
    (element === 'l' && !path.includes('lg') && !path.includes('p'));

  walkXml(name, source, {
    open(tag, span) {
      const element = localName(tag);
      if (path.length === 0 && !/^(TEI|teiCorpus)/.test(element))
        throw new Refusal('{0}: the XML is not TEI: its root is <{1}>', name, tag.name);
      if (element === 'title' && title === null && path.includes('titleStmt')) titlePieces = [];
      const { n = '' } = tag.attributes;
      if (element === 'pb' && n && !path.includes('back'))
        pieces.push({ kind: 'page', label: n.replace(/^0+(?=\d)/, ''), ...span });
      if (skipping > path.length) {
        if (divides(element)) endParagraph();
        if (isLeftAlone(tag, path.at(-1))) skipping = path.length;
        else if (element === 'note') pieces.push({ kind: 'open', text: '（', ...span });
        else if (element === 'g') glyph ??= { start: span.start, first: pieces.length };
      }
      path.push(element);
    },
    close(tag, span) {
      const element = localName(tag);
      if (titlePieces && element === 'title')
        [title, titlePieces] = [spelling(titlePieces).trim(), undefined];
      if (skipping === Infinity) {
        if (element === 'note') pieces.push({ kind: 'close', text: '）', ...span });
        else if (element === 'g' && glyph) {
          const text = spelling(pieces.splice(glyph.first)) || '□';
          pieces.push({ kind: 'spelt', units: 1, text, start: glyph.start, end: span.end });
          glyph = undefined;
        } else if (divides(element)) endParagraph();
      }
      path.pop();
      if (skipping === path.length) skipping = Infinity;
    },
    text(read) {
      if (titlePieces) titlePieces.push(...read().flat());
      if (skipping !== Infinity) return;
      // Line ends, and the spaces that indent them, belong to the file and not to the text.
      for (const piece of read().flat())
        if (piece.kind !== 'space' || piece.text[0]! > ' ') pieces.push(piece);
    },
  });
  return {
    title: (title as string | null)?.replace(/^.*[A-Za-z\d.,] +(?=\p{sc=Han})/u, '') || null,
    paragraphs,
  };
}
