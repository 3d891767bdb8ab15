import type { IRunOptions, ISectionOptions, Paragraph, ParagraphChild } from 'docx';
import type { CollationNote, Underline } from '../../core/marks/typeset';
import { phrase } from '../../core/messages/phrase';
import { inDigits } from '../../core/text/numerals';
import { unzip, zip } from '../zip';
import { Comments } from './docx-comments';
import { contentsOf, type Heading } from './docx-contents';
import { footnoteMark, withoutAutomaticNumbers } from './docx-footnotes';
import { indexMark } from './docx-index';
import { Recorder } from './docx-record';
import { noteStyleOf, rareFaceFor, styleOf, stylesFor } from './docx-styles';
import { Glyphs } from './glyphs';
import type { Inline } from './inlines';
import { nameIndexOf } from './name-index';
import {
  entryNumber,
  glyphTable,
  levelOf,
  noteNumber,
  runningHead,
  textOf,
  volumesOf,
  WORDS,
  type Volume,
} from './volumes';
import { addsLines, languageIn, withoutControls, type Writer } from './writer';

// A4, in twentieths of a point.
const [WIDTH, HEIGHT, MARGIN] = [11_906, 16_838, 1_620];
const INDEX_COLUMNS = { count: 3, space: 400 };

/** A character that needs a font of its own, with its variation selector. */
const RARE = /([\u{20000}-\u{3ffff}]\p{M}*)/u;

export const writeDocx: Writer = async function* (edition) {
  const { layout } = edition;
  const word = await import('docx');
  const language = languageIn(edition);
  const [words, simplified] = [WORDS[language], language === 'zh-Hans'];
  const glyphs = new Glyphs();
  const title = glyphs.set(edition.title);
  const footnotes: Record<number, { children: Paragraph[] }> = {};
  let footnoteCount = 0;
  const measure = (layout.vertical ? HEIGHT : WIDTH) - 2 * MARGIN;

  const volumes: Volume[] = [];
  const recorder = edition.provenance && new Recorder(edition, edition.provenance);
  const paragraphs = recorder?.paragraphs() ?? edition.paragraphs;
  for await (const volume of volumesOf({ ...edition, paragraphs }, glyphs)) volumes.push(volume);
  const blocks = volumes.flatMap((volume) => volume.blocks);
  const index = layout.nameIndex ? nameIndexOf(blocks, edition) : null;
  /** The names that have yet to get their mark for the index. */
  const unmarked = new Map(blocks.flatMap(({ names }) => [...(names ?? [])]));

  const runs = (text: string, style?: string, underline?: IRunOptions['underline']) =>
    withoutControls(text)
      .split(RARE)
      .filter(Boolean)
      .map(
        (part): ParagraphChild =>
          new word.TextRun({ text: part, style, underline, font: rareFaceFor(part, simplified) }),
      );
  const paragraph = (style: string, ...children: ParagraphChild[][]): Paragraph =>
    new word.Paragraph({ style, children: children.flat() });
  const entryRuns = ({ lemma, note }: CollationNote): ParagraphChild[] => [
    ...runs(lemma, 'Lemma'),
    ...runs(`\u3000${note}`),
  ];

  const reference = (entry: CollationNote): ParagraphChild[] => {
    const number = (): ParagraphChild[] => runs(entryNumber(entry.number), 'CollationNumber');
    if (layout.collation === 'endnotes') return number();
    footnotes[++footnoteCount] = {
      children: [paragraph('FootnoteText', number(), entryRuns(entry))],
    };
    return [footnoteMark(word, footnoteCount), ...number()];
  };

  const comments = new Comments(word, edition, (line) => {
    const text = glyphs.set(line);
    return { text, paragraph: paragraph('Normal', runs(text)) };
  });

  const markForIndex = (underline: Underline): ParagraphChild[] => {
    const name = unmarked.get(underline);
    unmarked.delete(underline);
    return index && name ? indexMark(word, index.headwords.get(name)!) : [];
  };
  const inFigures = (number: number): string =>
    layout.vertical ? inDigits(number) : String(number);

  const takesNoRoom = (inline: Inline | undefined): boolean =>
    inline?.kind === 'comment' || (inline?.kind === 'page' && !layout.leaves);

  const set = (inlines: readonly Inline[], within?: string): ParagraphChild[] => {
    const made: ParagraphChild[] = [];
    let pending = '';
    const add = (...more: ParagraphChild[]): void => {
      if (pending) made.push(...runs(pending, within));
      pending = '';
      made.push(...more);
    };
    inlines.forEach((inline, at) => {
      if (inline.kind === 'text') {
        const { text, underline, role } = inline;
        const style = role === 'deleted' ? 'Deleted' : within;
        if (!underline)
          return style === within ? void (pending += text) : add(...runs(text, style));
        let back = at - 1;
        while (addsLines(layout) && takesNoRoom(inlines[back])) back--;
        const previous = inlines[back];
        // Without a thin space between them, the lines of two names would read as one.
        if (previous?.kind === 'text' && previous.underline && previous.underline !== underline)
          pending += '\u2009';
        // A run has one style, which in a note is the note's.
        const isTitle = underline.line === 'title';
        add(
          ...markForIndex(underline),
          ...runs(text, style ?? (isTitle ? 'Work' : 'Name'), {
            type: isTitle ? 'wave' : 'single',
          }),
        );
      } else if (inline.kind === 'note') add(...set(inline.inlines, noteStyleOf(inline.layer)));
      else if (inline.kind === 'callout') add(...runs(noteNumber(inline.number), 'NoteNumber'));
      else if (inline.kind === 'reference') add(...reference(inline.entry));
      else if (inline.kind === 'comment') add(...comments.edge(inline));
      else if (layout.leaves) add(...runs(`[${inline.label}]`, 'Leaf'));
    });
    add();
    return made;
  };

  const section = (
    head: string,
    children: ISectionOptions['children'],
    column?: typeof INDEX_COLUMNS,
  ): ISectionOptions => ({
    properties: {
      column,
      page: {
        size: { width: WIDTH, height: HEIGHT },
        margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
        textDirection: layout.vertical ? 'tbRl' : 'lrTb',
      },
    },
    headers: { default: new word.Header({ children: [paragraph('Header', runs(head))] }) },
    footers: {
      default: new word.Footer({
        children: [
          paragraph('Footer', [new word.TextRun({ children: [word.PageNumber.CURRENT] })]),
        ],
      }),
    },
    children,
  });

  const sections: ISectionOptions[] = [];
  const headings: Heading[] = [];
  for (const volume of volumes) {
    const children = volume.blocks.map((block) => {
      const { role, inlines } = block;
      const level = levelOf(role);
      const number = index?.numbers.get(block);
      const label = number ? runs(`${inFigures(number)}\u3000`, 'ParagraphNumber') : [];
      if (!level) return paragraph(styleOf(block), label, set(inlines));
      const id = `_Toc${headings.length + 1}`;
      headings.push({ id, level, text: textOf(inlines) });
      return paragraph(styleOf(block), [new word.Bookmark({ id, children: set(inlines) })]);
    });
    if (layout.collation === 'endnotes' && volume.entries.length > 0) {
      children.push(paragraph('CollationHeading', runs(words.collation)));
      for (const entry of volume.entries)
        children.push(paragraph('Collation', runs(entryNumber(entry.number)), entryRuns(entry)));
    }
    sections.push(section(runningHead(title, volume), children));
  }

  if (headings.length > 1)
    sections.unshift(
      section(title, [
        paragraph('Title', runs(title)),
        paragraph('TOCHeading', runs(words.contents)),
        ...contentsOf(word, headings, measure),
      ]),
    );
  if (index) {
    const head = `${title}\u3000${words.index}`;
    // Among Arabic figures LibreOffice will not end a line at 、, and cuts a number in two.
    const separator = layout.vertical ? '、' : ', ';
    const entries = index.entries.map(({ spellings: [name, ...others], paragraphs }) =>
      paragraph(
        'Index1',
        runs(name!, 'Lemma'),
        runs(others.length > 0 ? `（${others.join('、')}）` : ''),
        runs(`\u3000${paragraphs.map(inFigures).join(separator)}`),
      ),
    );
    const heading = [
      paragraph('TOCHeading', runs(words.index)),
      paragraph('IndexNote', runs(words.indexNote)),
    ];
    sections.push(section(head, [...heading, ...entries], INDEX_COLUMNS));
  }
  const { wanted } = glyphs;
  if (wanted.length > 0) {
    const tabStops = [0.12, 0.28, 0.56, 0.64].map(
      (share) => ({ type: 'left', position: Math.round(share * measure) }) as const,
    );
    const row = (cells: readonly string[]): Paragraph =>
      new word.Paragraph({
        style: 'Glyph',
        tabStops,
        indent: { start: tabStops.at(-1)!.position, hanging: tabStops.at(-1)!.position },
        children: cells.flatMap((cell, nth) => [
          ...(nth > 0 ? [new word.TextRun({ children: [new word.Tab()] })] : []),
          ...runs(cell),
        ]),
      });
    sections.push(
      section(`${title}\u3000${words.glyphs}`, [
        paragraph('TOCHeading', runs(words.glyphs)),
        ...glyphTable(wanted, words).map((cells) => row(cells)),
      ]),
    );
  }

  const packed = await word.Packer.toBuffer(
    new word.Document({
      title: withoutControls(title),
      // The library would sign the document "Un-named".
      ...{ creator: '', lastModifiedBy: '' },
      footnotes,
      comments: { children: comments.all },
      styles: stylesFor({ simplified, vertical: layout.vertical }),
      sections,
    }),
  );
  if (footnoteCount === 0 && !recorder) return yield packed;
  const parts = withoutAutomaticNumbers(unzip(edition.title, packed, phrase('archive')));
  yield zip(recorder?.addTo(parts, blocks, comments.printed) ?? parts);
};
