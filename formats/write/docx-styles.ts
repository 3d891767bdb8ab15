// Every look has a named style, so that a press changes it in one place.
import type { IParagraphStyleOptions, IStylesOptions } from 'docx';
import { LAYERS, type Layer } from '../../core/text/layers';
import { LAYER_NAMES, type PrintedParagraph, type Role } from './volumes';

// Word counts type in half points, and spacing in twentieths of a point.
const [BODY, SMALL, TINY] = [24, 20, 15];
const em = (count: number, size = BODY): number => count * size * 10;
const leading = (line: number, before = 0, after = 0) =>
  ({ line, lineRule: 'exact', before, after }) as const;

const STYLE_OF: Record<Role, string> = {
  heading1: 'Heading1',
  heading2: 'Heading2',
  heading3: 'Heading3',
  heading4: 'Heading4',
  byline: 'Byline',
  body: 'Prose',
  verse: 'Verse',
  ci: 'Ci',
  commentary: 'Commentary',
  endTitle: 'EndTitle',
};

/** Verse keeps its own style, whatever its layer. */
export const styleOf = ({ role, layer }: PrintedParagraph): string =>
  layer && (role === 'body' || role === 'commentary') ? LAYER_NAMES[layer] : STYLE_OF[role];

export const noteStyleOf = (layer: Layer | undefined): string =>
  `${layer ? LAYER_NAMES[layer] : ''}Note`;

/** Each layer's indent and type size as a paragraph, and its colour there and as a note. */
const LAYER_LOOKS = {
  經: { indent: 0, size: BODY, color: '000000' },
  注: { indent: 2, size: 22, color: '000000' },
  疏: { indent: 3, size: SMALL, color: '1F3552' },
  音義: { indent: 3, size: SMALL, color: '555555' },
} as const;

const faceFor = (simplified: boolean): string => (simplified ? 'SimSun' : 'PMingLiU');

/** Windows's face for a character beyond the Basic Multilingual Plane, which the text's font lacks. */
export function rareFaceFor(text: string, simplified: boolean): string | undefined {
  const plane = text.codePointAt(0)! >> 16;
  if (plane === 3) return 'SimSun-ExtG';
  return plane === 2 ? `${faceFor(simplified)}-ExtB` : undefined;
}

/** It is Word's default. LibreOffice 7.4 cuts a hanging stop off, but hangs none once this is said. */
const HANGING_STOPS = { overflowPunctuation: true };

export function stylesFor({
  simplified,
  vertical,
}: Record<'simplified' | 'vertical', boolean>): IStylesOptions {
  const heading = (level: number, size: number, indent: number) => ({
    run: { size, bold: true, italics: false, color: '000000' },
    paragraph: {
      keepNext: true,
      outlineLevel: level - 1,
      indent: { start: em(indent) },
      spacing: leading(level === 1 ? 560 : 460, 240, 120),
    },
  });
  const named = (
    id: string,
    name: string,
    paragraph: IParagraphStyleOptions['paragraph'],
    run: IParagraphStyleOptions['run'] = {},
  ): IParagraphStyleOptions => ({ id, name, basedOn: 'Normal', quickFormat: true, paragraph, run });
  const text = { alignment: 'both', spacing: leading(460) } as const;
  const hanging = {
    alignment: 'both',
    indent: { start: em(3, SMALL), hanging: em(3, SMALL) },
    spacing: leading(360),
  } as const;
  const furniture = { keepNext: true, indent: { start: em(2) }, spacing: leading(460, 460, 120) };
  return {
    default: {
      document: {
        run: {
          size: BODY,
          font: faceFor(simplified),
          language: { eastAsia: simplified ? 'zh-CN' : 'zh-TW' },
        },
      },
      title: {
        run: { size: 44, bold: true },
        paragraph: { alignment: 'center', spacing: leading(720, 480, 480) },
      },
      heading1: heading(1, 32, 0),
      heading2: heading(2, 28, 2),
      heading3: heading(3, 26, 3),
      heading4: heading(4, BODY, 4),
      footnoteText: { run: { size: SMALL }, paragraph: hanging },
      footnoteReference: { run: { size: TINY, superScript: false } },
    },
    paragraphStyles: [
      // In columns, LibreOffice prints a paragraph over the one before when it moves a widow.
      {
        id: 'Normal',
        name: 'Normal',
        paragraph: {
          keepLines: false,
          ...HANGING_STOPS,
          ...(vertical && { widowControl: false }),
        },
      },
      named('Prose', 'Prose', { ...text, indent: { firstLine: em(2) } }),
      named('Byline', 'Byline', {
        alignment: 'end',
        keepNext: true,
        indent: { end: em(2) },
        spacing: leading(460, 0, 120),
      }),
      named('Verse', 'Verse', { ...text, indent: { start: em(2) } }),
      named('Ci', 'Ci 詞', { ...text, indent: { start: em(2) } }),
      named(
        'Commentary',
        'Commentary',
        { ...text, indent: { start: em(2) }, spacing: leading(380) },
        { size: SMALL },
      ),
      ...LAYERS.map((layer) => {
        const { indent, size, color } = LAYER_LOOKS[layer];
        const paragraph =
          layer === '經'
            ? { ...text, spacing: leading(460, 120) }
            : { ...text, indent: { start: em(indent) }, spacing: leading(380) };
        const id = LAYER_NAMES[layer];
        return named(id, `${id} ${layer}`, paragraph, { size, color, bold: layer === '經' });
      }),
      named('EndTitle', 'End Title', { spacing: leading(460, 460) }),
      named('CollationHeading', 'Collation Heading', furniture, { bold: true }),
      named('Collation', 'Collation 校勘記', hanging, { size: SMALL }),
      named('TOCHeading', 'TOC Heading', furniture, { size: 28, bold: true }),
      ...[1, 2, 3, 4].map((level) =>
        named(`TOC${level}`, `toc ${level}`, {
          indent: { start: em(level - 1) },
          spacing: leading(420),
        }),
      ),
      named('Header', 'header', { alignment: 'center' }, { size: 18 }),
      named('Footer', 'footer', { alignment: 'center' }, { size: 18 }),
      named(
        'IndexNote',
        'Index Note',
        { keepNext: true, spacing: leading(340, 0, 340) },
        { size: SMALL },
      ),
      named(
        'Index1',
        'index 1',
        { indent: { start: em(2, SMALL), hanging: em(2, SMALL) }, spacing: leading(340) },
        { size: SMALL },
      ),
      named('Glyph', 'Glyph List', { spacing: leading(380) }, { size: SMALL }),
    ],
    characterStyles: [
      { id: 'Note', name: 'Interlinear Note', run: { size: 18, bold: false } },
      ...LAYERS.map((layer) => ({
        id: noteStyleOf(layer),
        name: `Interlinear Note ${layer}`,
        basedOn: 'Note',
        run: { color: LAYER_LOOKS[layer].color },
      })),
      { id: 'Deleted', name: 'Deleted Text', run: { size: 18, bold: false } },
      { id: 'Name', name: 'Proper Name 專名線', run: { underline: { type: 'single' } } },
      { id: 'Work', name: 'Book Title 書名線', run: { underline: { type: 'wave' } } },
      { id: 'CollationNumber', name: 'Collation Number', run: { size: TINY, bold: false } },
      { id: 'NoteNumber', name: 'Note Number', run: { size: TINY, bold: true } },
      { id: 'Lemma', name: 'Lemma', run: { bold: true } },
      {
        id: 'ParagraphNumber',
        name: 'Paragraph Number',
        run: { size: TINY, bold: false, color: '666666' },
      },
      { id: 'Leaf', name: 'Leaf Number', run: { size: TINY, bold: false, color: '666666' } },
    ],
  };
}
