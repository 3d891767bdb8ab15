// What a Word document's styles and direct formatting say of a paragraph or a run.
import type { SaxesTagPlain } from 'saxes';
import type { Emphasis, Line } from '../../core/markup/printed';
import { partText, type Unzipped } from '../zip';
import { relationsOf } from './archive';
import { walkXml } from './xml';

export interface Formatting {
  /** From 1 for a heading, 0 for body text, and null for a byline. */
  level?: number | null;
  centred?: boolean;
  bold?: boolean;
  /** In half points. */
  size?: number;
  hidden?: boolean;
  /** 雙行合一, or a style that is named for notes. */
  combined?: boolean;
  /** The number of a note, a leaf or a paragraph, as Judou's own documents have it. */
  numbering?: boolean;
  /** Raised or lowered, and so in small type. */
  shifted?: boolean;
  /** The classic of a 注疏, which Judou's own documents set in bold although it is no heading. */
  classic?: boolean;
  verse?: boolean;
  /** A straight underline is a 專名線, and a wavy one a 書名線. */
  line?: Line | null;
  /** In Judou's own documents, the words that an emendation replaced. */
  replaced?: boolean;
  /** In those documents, a paragraph of the contents, the 校勘記 or an index. */
  apparatus?: boolean;
}

const isOn = (value = 'on'): boolean => !['0', 'false', 'off'].includes(value);

/** What one element among the properties of a paragraph, a run or a style sets. */
export function formattingOf({ name, attributes }: SaxesTagPlain): Formatting {
  const value = attributes['w:val'];
  if (name === 'w:outlineLvl') return { level: (Number(value) + 1) % 10 || 0 };
  if (name === 'w:jc') return { centred: value === 'center' };
  if (name === 'w:b') return { bold: isOn(value) };
  if (name === 'w:sz') return { size: Number(value) };
  if (name === 'w:vertAlign') return { shifted: value !== 'baseline' };
  if (name === 'w:u')
    return { line: value === 'none' ? null : /^wav/.test(value ?? '') ? 'title' : 'name' };
  if (name === 'w:vanish') return { hidden: isOn(value) };
  return name === 'w:eastAsianLayout' ? { combined: isOn(attributes['w:combine'] ?? 'off') } : {};
}

const EMPHASES: Record<string, Emphasis | undefined> = {
  'w:b': 'bold',
  'w:i': 'italic',
  'w:strike': 'struck',
  'w:dstrike': 'struck',
  'w:highlight': 'highlighted',
  'w:shd': 'highlighted',
  'w:color': 'coloured',
  'w:vanish': 'hidden',
};
const PLAIN = {
  'w:color': /^(auto|000000)$/,
  'w:shd': /^(auto|ffffff|)$/i,
  'w:highlight': /^(none|white)$/,
};

/** How one element among a run's properties makes it stand out, if it does. */
export function emphasisOf({ name, attributes }: SaxesTagPlain): Emphasis | undefined {
  const value = name === 'w:shd' ? (attributes['w:fill'] ?? '') : attributes['w:val'];
  const plain = PLAIN[name as keyof typeof PLAIN] as RegExp | undefined;
  return (plain ? plain.test(value ?? '') : !isOn(value)) ? undefined : EMPHASES[name];
}

const APPARATUS = /^(toc (\d|heading)|collation (heading|校勘記)|index (1|note)|glyph list)$/i;

function formattingCalled(name: string): Formatting {
  if (APPARATUS.test(name)) return { apparatus: true };
  if (name === 'Deleted Text') return { replaced: true };
  const level = /^heading ?(\d)$/i.exec(name)?.[1];
  if (level || /^(sub)?title$/i.test(name))
    return { level: Number(level ?? 1 + +/^s/i.test(name)), apparatus: !level };
  if (/^(interlinear note|[夾夹雙双]行?[注註])$/i.test(name)) return { combined: true };
  if (/^(collation|note|leaf|paragraph) number$/i.test(name)) return { numbering: true };
  if (name === 'Classic 經') return { classic: true };
  if (/^(author|byline)$/i.test(name)) return { level: null };
  return /^(verse|poem|poetry)$/i.test(name) ? { verse: true } : {};
}

/** A style's formatting by its id, with what it inherits, or with null the document's own. An id depends on Word's language. */
export function stylesOf(
  name: string,
  entries: Unzipped,
  main: string,
): (id: string | null) => Formatting {
  const part =
    relationsOf(name, entries, main).find(({ type }) => type === 'styles')?.path ??
    'word/styles.xml';
  const styles = new Map<string, { own: Formatting; base?: string }>();
  const defaults: Formatting = {};
  let style: { own: Formatting; base?: string } = { own: defaults };
  let normal = 'Normal';
  if (Object.hasOwn(entries, part))
    walkXml(`${name}, ${part}`, partText(entries[part]!), {
      open(tag) {
        const { 'w:val': value = '', 'w:styleId': id = '' } = tag.attributes;
        if (tag.attributes['w:type'] === 'paragraph' && isOn(tag.attributes['w:default'] ?? 'off'))
          normal = id;
        if (tag.name === 'w:style') styles.set(id, (style = { own: {} }));
        else if (tag.name === 'w:basedOn') style.base = value;
        else
          Object.assign(
            style.own,
            tag.name === 'w:name' ? formattingCalled(value) : formattingOf(tag),
          );
      },
      close() {},
      text() {},
    });
  const inherited = (id: string, depth = 0): Formatting => {
    const { own, base } = styles.get(id) ?? { own: formattingCalled(id) };
    return base === undefined || depth > 16 ? own : { ...inherited(base, depth + 1), ...own };
  };
  const usual = { ...defaults, ...inherited(normal) };
  return (id) => (id === null ? usual : inherited(id));
}
