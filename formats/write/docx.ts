import type { ICommentOptions, ISectionOptions, Paragraph, ParagraphChild } from 'docx';
import type { CollationNote } from '../../core/marks/typeset';
import { contentsOf, type Heading } from './docx-contents';
import { footnoteMark, withoutAutomaticNumbers } from './docx-footnotes';
import { noteStyleOf, styleOf, stylesFor } from './docx-styles';
import { Glyphs } from './glyphs';
import type { Inline } from './inlines';
import {
  entryNumber,
  glyphRow,
  levelOf,
  noteNumber,
  runningHead,
  textOf,
  volumesOf,
  WORDS,
} from './volumes';
import { addsLines, languageIn, withoutControls, type Writer } from './writer';

// A4, in twentieths of a point.
const [WIDTH, HEIGHT, MARGIN] = [11_906, 16_838, 1_620];

export const writeDocx: Writer = async function* (edition) {
  const { layout } = edition;
  const word = await import('docx');
  const language = languageIn(edition);
  const words = WORDS[language];
  const glyphs = new Glyphs();
  const title = glyphs.set(edition.title);
  const footnotes: Record<number, { children: Paragraph[] }> = {};
  let footnoteCount = 0;
  const comments: ICommentOptions[] = [];
  const commentIds = new Map<object, number>();
  const measure = (layout.vertical ? HEIGHT : WIDTH) - 2 * MARGIN;

  const run = (text: string, style?: string): ParagraphChild =>
    new word.TextRun({ text: withoutControls(text), style });
  const paragraph = (style: string, ...children: ParagraphChild[]): Paragraph =>
    new word.Paragraph({ style, children });
  const entryRuns = ({ lemma, note }: CollationNote): ParagraphChild[] => [
    run(lemma, 'Lemma'),
    run(`\u3000${note}`),
  ];

  const reference = (entry: CollationNote): ParagraphChild[] => {
    const number = (): ParagraphChild => run(entryNumber(entry.number), 'CollationNumber');
    if (layout.collation === 'endnotes') return [number()];
    footnotes[++footnoteCount] = {
      children: [paragraph('FootnoteText', number(), ...entryRuns(entry))],
    };
    return [footnoteMark(word, footnoteCount), number()];
  };

  const comment = ({ remark, edge }: Inline & { kind: 'comment' }): ParagraphChild[] => {
    if (edge === 'end') {
      const id = commentIds.get(remark)!;
      return [
        new word.CommentRangeEnd(id),
        new word.TextRun({ children: [new word.CommentReference(id)] }),
      ];
    }
    const id = comments.length;
    const text = (remark.query ? '疑：' : '') + glyphs.set(remark.text);
    commentIds.set(remark, id);
    comments.push({ id, author: 'Judou', children: [paragraph('Normal', run(text))] });
    return [new word.CommentRangeStart(id)];
  };

  const takesNoRoom = (inline: Inline | undefined): boolean =>
    inline?.kind === 'comment' || (inline?.kind === 'page' && !layout.leaves);

  const set = (inlines: readonly Inline[], within?: string): ParagraphChild[] => {
    const made: ParagraphChild[] = [];
    let pending = '';
    const add = (...more: ParagraphChild[]): void => {
      if (pending) made.push(run(pending, within));
      pending = '';
      made.push(...more);
    };
    inlines.forEach((inline, at) => {
      if (inline.kind === 'text') {
        const { text, underline, role } = inline;
        const style = role === 'deleted' ? 'Deleted' : within;
        if (!underline) return style === within ? void (pending += text) : add(run(text, style));
        let back = at - 1;
        while (addsLines(layout) && takesNoRoom(inlines[back])) back--;
        const previous = inlines[back];
        // Without a thin space between them, the lines of two names would read as one.
        if (previous?.kind === 'text' && previous.underline && previous.underline !== underline)
          pending += '\u2009';
        // A run has one style, which in a note is the note's.
        const isTitle = underline.line === 'title';
        add(
          new word.TextRun({
            text: withoutControls(text),
            style: style ?? (isTitle ? 'Work' : 'Name'),
            underline: { type: isTitle ? 'wave' : 'single' },
          }),
        );
      } else if (inline.kind === 'note') add(...set(inline.inlines, noteStyleOf(inline.layer)));
      else if (inline.kind === 'callout') add(run(noteNumber(inline.number), 'NoteNumber'));
      else if (inline.kind === 'reference') add(...reference(inline.entry));
      else if (inline.kind === 'comment') add(...comment(inline));
      else if (layout.leaves) add(run(`[${inline.label}]`, 'Leaf'));
    });
    add();
    return made;
  };

  const section = (head: string, children: ISectionOptions['children']): ISectionOptions => ({
    properties: {
      page: {
        size: { width: WIDTH, height: HEIGHT },
        margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
        textDirection: layout.vertical ? 'tbRl' : 'lrTb',
      },
    },
    headers: { default: new word.Header({ children: [paragraph('Header', run(head))] }) },
    footers: {
      default: new word.Footer({
        children: [paragraph('Footer', new word.TextRun({ children: [word.PageNumber.CURRENT] }))],
      }),
    },
    children,
  });

  const sections: ISectionOptions[] = [];
  const headings: Heading[] = [];
  for await (const volume of volumesOf(edition, glyphs)) {
    const children = volume.blocks.map((block) => {
      const { role, inlines } = block;
      const level = levelOf(role);
      if (!level) return paragraph(styleOf(block), ...set(inlines));
      const id = `_Toc${headings.length + 1}`;
      headings.push({ id, level, text: textOf(inlines) });
      return paragraph(styleOf(block), new word.Bookmark({ id, children: set(inlines) }));
    });
    if (layout.collation === 'endnotes' && volume.entries.length > 0) {
      children.push(paragraph('CollationHeading', run(words.collation)));
      for (const entry of volume.entries)
        children.push(paragraph('Collation', run(entryNumber(entry.number)), ...entryRuns(entry)));
    }
    sections.push(section(runningHead(title, volume), children));
  }

  if (headings.length > 1)
    sections.unshift(
      section(title, [
        paragraph('Title', run(title)),
        paragraph('TOCHeading', run(words.contents)),
        ...contentsOf(word, headings, measure),
      ]),
    );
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
        children: cells.map(
          (cell, nth) =>
            new word.TextRun({
              children: [...(nth > 0 ? [new word.Tab()] : []), withoutControls(cell)],
            }),
        ),
      });
    sections.push(
      section(`${title}\u3000${words.glyphs}`, [
        paragraph('TOCHeading', run(words.glyphs)),
        row(words.columns),
        ...wanted.map((glyph) => row(glyphRow(glyph, words))),
      ]),
    );
  }

  const packed = await word.Packer.toBuffer(
    new word.Document({
      title: withoutControls(title),
      creator: 'Judou',
      footnotes,
      comments: { children: comments },
      styles: stylesFor({ simplified: language === 'zh-Hans', vertical: layout.vertical }),
      sections,
    }),
  );
  yield footnoteCount > 0 ? withoutAutomaticNumbers(edition.title, packed) : packed;
};
