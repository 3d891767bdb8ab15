// The structure that the Word document and the web page share: each 卷, its paragraphs and its 校勘記.
import { isName } from '../../core/marks/names';
import type { Proof } from '../../core/marks/proof';
import { typeset, type CollationNote, type Run, type Underline } from '../../core/marks/typeset';
import { VolumeFinder } from '../../core/structure/volumes';
import type { Passage } from '../../core/text/book';
import type { Layer } from '../../core/text/layers';
import { inDigits } from '../../core/text/numerals';
import type { Glyph, Glyphs } from './glyphs';
import { inlinesOf, type Inline } from './inlines';
import { withReferences } from './references';
import { published, type Edition } from './writer';

export const LEVELS = [1, 2, 3, 4] as const;
export type Role =
  | `heading${(typeof LEVELS)[number]}`
  | 'byline'
  | 'body'
  | 'verse'
  | 'ci'
  | 'commentary'
  | 'endTitle';

export interface PrintedParagraph {
  readonly role: Role;
  readonly passage: Passage;
  /** A heading is in none. */
  readonly layer?: Layer;
  readonly inlines: readonly Inline[];
  /** For the index: the words over each 專名線, here and in the notes that were lifted out. */
  readonly names?: ReadonlyMap<Underline, string>;
}

export interface Volume {
  /** For the running head. */
  title: string;
  readonly blocks: PrintedParagraph[];
  readonly entries: CollationNote[];
}

export function roleOf({ kind, level, verse, gaps, tune }: Passage): Role {
  if (kind === 'heading') return level === null ? 'byline' : `heading${LEVELS[level - 1] ?? 4}`;
  if (!verse) return 'body';
  return tune || [...gaps.values()].some(({ pause }) => pause === 'stanza') ? 'ci' : 'verse';
}

/** What styles and classes call each layer. */
export const LAYER_NAMES = {
  經: 'Classic',
  注: 'Annotation',
  疏: 'Subcommentary',
  音義: 'Sounds',
} as const satisfies Record<Layer, string>;

export const levelOf = (role: Role): number => Number(/\d/.exec(role)?.[0] ?? 0);

export const entryNumber = (number: number): string => `〔${inDigits(number)}〕`;
export const noteNumber = (number: number): string => `（${inDigits(number)}）`;

export const commentText = ({ query, text }: { query: boolean; text: string }): string =>
  query ? `疑${text && '：'}${text}` : text;

/** The book and the 卷, each named once. A Kanripo file's title has its own 卷 after a space. */
export function runningHead(book: string, { title }: Volume): string {
  const work = book.replace(/ [卷巻].*$/, '');
  if (!title) return book;
  return /^[卷巻]/.test(title) ? `${work}\u3000${title}` : title;
}

export const textOf = (inlines: readonly Inline[]): string =>
  inlines
    .map((inline) => (inline.kind === 'text' && inline.role !== 'deleted' ? inline.text : ''))
    .join('');

/** The spaces that laid the source out: its indents, and those that a stop now stands for in verse. */
export function withoutSpacing(runs: readonly Run[], verse: boolean): Run[] {
  const visible = (run: Run): boolean => run.kind !== 'page' && run.kind !== 'pause';
  const [first, last] = [runs.findIndex(visible), runs.findLastIndex(visible)];
  return runs.map((run, at) => {
    if (run.kind !== 'text') return run;
    const followsMark =
      verse && runs[at - (runs[at - 1]?.kind === 'pause' ? 2 : 1)]?.kind === 'mark';
    const text = at === first || followsMark ? run.text.trimStart() : run.text;
    return { ...run, text: at === last ? text.trimEnd() : text };
  });
}

const namesIn = (proofs: readonly Proof[], glyphs: Glyphs): Map<Underline, string> =>
  new Map(
    proofs.flatMap(({ passage: { units }, remarks }) =>
      remarks
        .filter(isName)
        .map((name) => [name, glyphs.set(units.slice(name.from, name.to).join(''))] as const),
    ),
  );

/** A paragraph, then the notes that are lifted out of it. No note stays in a heading's style. */
function blocksOf(
  proofs: readonly Proof[],
  { style, layout }: Edition,
  role: Role,
): PrintedParagraph[] {
  const { passage } = proofs[0]!;
  const runs = typeset(proofs, style);
  const quotes = layout.vertical ? 'corner' : style.quotes;
  const inlines = inlinesOf(withReferences(withoutSpacing(runs, passage.verse), quotes), layout);
  if (inlines.length === 0) return [];
  const layer = passage.kind === 'heading' ? undefined : passage.layer;
  // A paragraph of commentary already stands after the text that it explains.
  const liftsNotes = layout.commentary === 'after' && (layer ?? '經') === '經';
  if (passage.kind !== 'heading' && !liftsNotes) return [{ role, passage, layer, inlines }];
  const notes = inlines.filter((inline) => inline.kind === 'note');
  const trails = notes.length === 1 && !textOf(inlines.slice(inlines.indexOf(notes[0]!)));
  const isNumbered = passage.kind !== 'heading' || !trails;
  const numbers = new Map(notes.map((note, nth) => [note, nth + 1]));
  const callout = (note: (typeof notes)[number]): Inline[] =>
    isNumbered ? [{ kind: 'callout', number: numbers.get(note)! }] : [];
  // A leaf's number would push a heading out of line.
  if (passage.kind === 'heading' && inlines[0]?.kind === 'page') inlines.push(inlines.shift()!);
  return [
    {
      role,
      passage,
      layer,
      inlines: inlines.flatMap((inline) => (inline.kind === 'note' ? callout(inline) : inline)),
    },
    ...notes.map((note): PrintedParagraph => ({
      role: 'commentary',
      passage: note.passage,
      layer: note.layer,
      inlines: [...callout(note), ...note.inlines],
    })),
  ];
}

export async function* volumesOf(edition: Edition, glyphs: Glyphs): AsyncGenerator<Volume> {
  let volume: Volume = { title: '', blocks: [], entries: [] };
  const volumes = new VolumeFinder();
  let page: string | null = null;
  let shownPage: string | null = null;

  const finished = (inline: Inline): Inline[] => {
    if (inline.kind === 'text') return [{ ...inline, text: glyphs.set(inline.text, page) }];
    if (inline.kind === 'note') return [{ ...inline, inlines: inline.inlines.flatMap(finished) }];
    if (inline.kind === 'page') {
      page = inline.label;
      return shownPage === page ? [] : [((shownPage = page), inline)];
    }
    if (inline.kind !== 'reference') return [inline];
    const [lemma, note] = [glyphs.set(inline.entry.lemma), glyphs.set(inline.entry.note)];
    volume.entries.push({ lemma, note, number: volume.entries.length + 1 });
    return [{ kind: 'reference', entry: volume.entries.at(-1)! }];
  };

  for await (const paragraph of edition.paragraphs) {
    const proofs = published(paragraph, edition.layout);
    const { passage } = proofs[0]!;
    const { begins, title } = volumes.place(passage);
    if (begins && volume.blocks.length > 0) {
      yield volume;
      volume = { title: '', blocks: [], entries: [] };
    }
    page = passage.page;
    const role = title === 'closing' ? 'endTitle' : roleOf(passage);
    const blocks = blocksOf(proofs, edition, role).map((block, nth) => ({
      ...block,
      ...(nth === 0 && edition.layout.nameIndex && { names: namesIn(proofs, glyphs) }),
      inlines: block.inlines.flatMap(finished),
    }));
    if (title === 'opening') volume.title = textOf(blocks[0]!.inlines);
    for (const block of blocks) volume.blocks.push(block);
  }
  yield volume;
}

/** The words that a book's furniture needs, in either script. */
export const WORDS = {
  'zh-Hant': {
    contents: '目錄',
    collation: '校勘記',
    editor: '整理者',
    resolved: '已解決',
    index: '專名索引',
    indexNote: '按筆畫排列。數字為正文各段的編號，括號內為同名的其他寫法。',
    glyphs: '造字表',
    columns: ['字', '編碼', '說明', '次數', '底本葉次'],
    missing: '待造',
    replaced: '暫用通行字',
    rare: '罕用字',
  },
  'zh-Hans': {
    contents: '目录',
    collation: '校勘记',
    editor: '整理者',
    resolved: '已解决',
    index: '专名索引',
    indexNote: '按音序排列。数字为正文各段的编号，括号内为同名的其他写法。',
    glyphs: '造字表',
    columns: ['字', '编码', '说明', '次数', '底本叶次'],
    missing: '待造',
    replaced: '暂用通行字',
    rare: '罕用字',
  },
} as const;

/** The heads of the 造字表, and then its rows. A source with no pages has no column for them. */
export function glyphTable(
  glyphs: readonly Glyph[],
  words: (typeof WORDS)[keyof typeof WORDS],
): string[][] {
  const rows = glyphs.map(({ printed, name, need, description, count, pages }) => [
    printed,
    name,
    `${words[need]} ${description ?? ''}`.trim(),
    count ? String(count) : '',
    pages.join('、'),
  ]);
  const hasPages = glyphs.some(({ pages }) => pages.length > 0);
  return [[...words.columns], ...rows].map((cells) => (hasPages ? cells : cells.slice(0, -1)));
}
