import type { ICommentOptions, IRunOptions, Paragraph, ParagraphChild } from 'docx';
import { quoteIn } from '../../core/marks/style';
import { typeset, type Run } from '../../core/marks/typeset';
import { titlesVolume } from '../../core/structure/outline';
import { languageOf, withoutControls, type Writer } from './writer';

// Word counts type in half points, and spacing in twentieths of a point.
const BODY = 24;
const SMALL = 18;
const LEADING = { line: 440, lineRule: 'atLeast' } as const;
const DIGITS = '〇一二三四五六七八九';

const numeral = (number: number): string =>
  String(number).replace(/\d/g, (digit) => DIGITS[Number(digit)]!);

export const writeDocx: Writer = async function* ({ title, book, paragraphs, style, layout }) {
  const word = await import('docx');
  const children: Paragraph[] = [];
  const footnotes: Record<number, { children: Paragraph[] }> = {};
  const comments: ICommentOptions[] = [];
  const commentIds = new Map<object, number>();
  let collation: string[] = [];

  const textRun = (text: string, look: IRunOptions = {}): ParagraphChild =>
    new word.TextRun({ ...look, text: withoutControls(text) });
  const small = (text: string): Paragraph =>
    new word.Paragraph({ children: [textRun(text, { style: 'Note' })] });

  const reference = (note: string): ParagraphChild => {
    if (layout.collation === 'endnotes')
      return textRun(`〔${numeral(collation.push(note))}〕`, { style: 'Note' });
    const id = Object.keys(footnotes).length + 1;
    footnotes[id] = { children: [small(note)] };
    return new word.FootnoteReferenceRun(id);
  };
  const endVolume = (): void => {
    if (collation.length > 0)
      children.push(new word.Paragraph({ text: '校勘記', heading: 'Heading2' }));
    collation.forEach((note, at) => children.push(small(`〔${numeral(at + 1)}〕${note}`)));
    collation = [];
  };

  const set = (runs: readonly Run[], look: IRunOptions): ParagraphChild[] => {
    const made: ParagraphChild[] = [];
    let pending = '';
    const add = (...more: ParagraphChild[]): void => {
      if (pending) made.push(textRun(pending, look));
      pending = '';
      made.push(...more);
    };
    runs.forEach((run, at) => {
      if (run.kind === 'mark')
        pending += layout.vertical ? quoteIn('corner', run.placed.mark) : run.spelling;
      else if (run.kind === 'text' && !run.underline) pending += run.text;
      else if (run.kind === 'text') {
        const previous = runs[at - 1];
        // Without a hair between them, the lines of two names would read as one.
        if (previous?.kind === 'text' && previous.underline) pending += '\u200a';
        add(
          textRun(run.text, {
            ...look,
            underline: { type: run.underline!.line === 'title' ? 'wave' : 'single' },
          }),
        );
      } else if (run.kind === 'note') add(...set(run.runs, { style: 'Note' }));
      else if (run.kind === 'emendation') {
        const { reading, collation: note } = run.remark;
        const bracket = (text: string): Run => ({ kind: 'text', text });
        if (run.runs.length > 0)
          add(...set([bracket('（'), ...run.runs, bracket('）')], { style: 'Note' }));
        if (reading) pending += `〔${reading}〕`;
        if (note) add(reference(note));
      } else if (run.kind === 'comment' && run.edge === 'start') {
        commentIds.set(run.remark, comments.length);
        add(new word.CommentRangeStart(comments.length));
        comments.push({
          id: comments.length,
          author: 'Judou',
          children: [small((run.remark.query ? '疑：' : '') + run.remark.text)],
        });
      } else if (run.kind === 'comment') {
        const id = commentIds.get(run.remark)!;
        add(
          new word.CommentRangeEnd(id),
          new word.TextRun({ children: [new word.CommentReference(id)] }),
        );
      }
    });
    add();
    return made;
  };

  let file = 0;
  for await (const proofs of paragraphs) {
    const { passage } = proofs[0]!;
    const isVolume = passage.kind === 'heading' && titlesVolume(passage.units.join(''));
    if (isVolume || passage.file !== file) endVolume();
    file = passage.file;
    const look =
      passage.kind === 'heading'
        ? ({ heading: isVolume ? 'Heading1' : 'Heading2' } as const)
        : { style: 'Prose' };
    children.push(new word.Paragraph({ ...look, children: set(typeset(proofs, style), {}) }));
  }
  endVolume();

  const simplified = languageOf(book.passages) === 'zh-Hans';
  const font = simplified ? 'SimSun' : 'PMingLiU';
  const heading = (size: number): object => ({
    run: { size, bold: true, color: '000000' },
    paragraph: { keepNext: true, spacing: { before: 240, after: 120, ...LEADING } },
  });
  const document = new word.Document({
    title: withoutControls(title),
    creator: 'Judou',
    footnotes,
    comments: { children: comments },
    styles: {
      default: {
        document: {
          run: { size: BODY, font, language: { eastAsia: simplified ? 'zh-CN' : 'zh-TW' } },
        },
        heading1: heading(32),
        heading2: heading(26),
      },
      paragraphStyles: [
        {
          id: 'Prose',
          name: 'Prose',
          paragraph: {
            alignment: 'both',
            indent: { firstLine: 20 * BODY },
            spacing: LEADING,
          },
        },
      ],
      characterStyles: [
        { id: 'Note', name: 'Interlinear Note', run: { size: SMALL, bold: false } },
      ],
    },
    sections: [
      { properties: { page: { textDirection: layout.vertical ? 'tbRl' : 'lrTb' } }, children },
    ],
  });
  yield await word.Packer.toBuffer(document);
};
