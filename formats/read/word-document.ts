// Reads a Word document letter by letter, with its tracked changes and comments, as its reader left it.
import { createHash } from 'node:crypto';
import type { SaxesTagPlain } from 'saxes';
import {
  BREAK,
  visible,
  type Letter,
  type Look,
  type Signature,
  type WordComment,
  type WordDocument,
} from '../../core/markup/printed';
import { partText, type Unzipped } from '../zip';
import { elementsOf, relationsOf } from './archive';
import { emphasisOf, formattingOf, stylesOf, type Formatting } from './word-styles';
import { unescapeXml, walkXml, type XmlVisitor } from './xml';

/** Former formatting, and what Word stores twice. */
const PASSED_OVER = /^(w:[a-zA-Z]+PrChange|mc:Fallback)$/;
const TRACKED: Record<string, 'inserted' | 'deleted' | undefined> = {
  'w:ins': 'inserted',
  'w:moveTo': 'inserted',
  'w:del': 'deleted',
  'w:moveFrom': 'deleted',
};
const HELD = /^w:(footnote|endnote|comment)$/;
const CALLED = /^w:(footnote|endnote)Reference$/;
const PICTURE = /^w:(sym|drawing|pict|object)$/;
/** A word processor fills these in as it sets the pages. */
const PAGE_FIELD = /^\s*(PAGE|PAGEREF)\b/i;

type Changeable<T> = { -readonly [Field in keyof T]: T[Field] };
type Attributes = SaxesTagPlain['attributes'];

/** A footnote, an endnote or a comment. */
interface Held {
  readonly attributes: Attributes;
  readonly letters: Letter[];
  /** Of its last paragraph, by which Word names a comment. */
  paragraphId?: string;
}

interface Context {
  readonly styled: (id: string | null) => Formatting;
  /** By their kinds and ids. */
  readonly held: Map<string, Held>;
  readonly saver: Signature;
}

function signatureOf(
  name: string | undefined,
  date: string | undefined,
  otherwise: Signature,
): Signature {
  const time = /^\d{4}-/.test(date ?? '') ? Date.parse(date!) : NaN;
  return {
    name: name?.trim() || otherwise.name,
    madeAt: Number.isNaN(time) ? otherwise.madeAt : new Date(time).toISOString(),
  };
}

class LetterReader implements XmlVisitor {
  letters: Letter[] = [];
  /** By id, the letters that each comment is on. */
  readonly anchors = new Map<string, { from: number; to?: number }>();
  private readonly path: string[] = [];
  private passedOver = 0;
  private readonly fields: string[] = [];
  private readonly tracked: Pick<Look, 'inserted' | 'deleted'>[] = [{}];
  /** The paragraph's style, and the changes to its end. */
  private paragraph: { style: Formatting; own: Changeable<Look> } = { style: {}, own: {} };
  private run: { style: Formatting; own: Changeable<Look> } = { style: {}, own: {} };
  private holder: Held | undefined;

  constructor(
    private readonly source: string,
    private readonly context: Context,
  ) {}

  private get look(): Look {
    const { combined, numbering, replaced, line } = this.run.style;
    const outside = numbering ? 'number' : replaced ? 'replaced' : undefined;
    return {
      ...this.tracked.at(-1),
      ...this.run.own,
      inNote: combined || undefined,
      line: line ?? undefined,
      outside: this.paragraph.style.apparatus ? 'apparatus' : outside,
    };
  }

  private add(words: string, look = this.look): void {
    if (this.fields.some((code) => PAGE_FIELD.test(code))) return;
    for (const text of words) this.letters.push({ text, look });
  }

  /** An empty paragraph is no change: a word processor may make one to end a section. */
  private endLine(look: Look): void {
    const outside = this.paragraph.style.apparatus ? 'apparatus' : undefined;
    if ((this.letters.at(-1)?.text ?? BREAK) !== BREAK)
      this.letters.push({ text: BREAK, look: { ...look, outside } });
  }

  /** What is called for within a line stands there in brackets. */
  private addCalled(letters: readonly Letter[]): void {
    const look: Look = { ...this.tracked.at(-1), outside: this.look.outside ?? 'footnote' };
    this.add('［', look);
    for (const letter of letters)
      if (letter.text !== BREAK) this.add(letter.text, { ...letter.look, ...look });
    this.add('］', look);
  }

  private signature({ 'w:author': name, 'w:date': date }: Attributes): Signature {
    return signatureOf(name, date, this.context.saver);
  }

  private openProperty(tag: SaxesTagPlain): void {
    const { name, attributes } = tag;
    const { run, paragraph } = this;
    const within = this.path.slice(-2).join();
    const style = (): Formatting => this.context.styled(attributes['w:val'] ?? '');
    if (within === 'w:r,w:rPr') {
      if (name === 'w:rPrChange') run.own.reformatted = this.signature(attributes);
      run.style = { ...run.style, ...(name === 'w:rStyle' ? style() : formattingOf(tag)) };
      run.own.emphasis ??= emphasisOf(tag);
    } else if (name === 'w:pStyle') paragraph.style = style();
    else if (name === 'w:pPrChange') paragraph.own.reformatted = this.signature(attributes);
    else if (within === 'w:pPr,w:rPr' && TRACKED[name])
      paragraph.own[TRACKED[name]] = this.signature(attributes);
  }

  private openElement({ name, attributes }: SaxesTagPlain): void {
    const { letters, anchors, fields } = this;
    const id = attributes['w:id'] ?? '';
    const [called, holds] = [CALLED.exec(name)?.[1], HELD.exec(name)?.[1]];
    const fieldSign = attributes['w:fldCharType'];
    if (name === 'w:r') this.run = { style: {}, own: {} };
    else if (name === 'w:p') {
      this.paragraph = { style: {}, own: {} };
      if (this.holder) this.holder.paragraphId = attributes['w14:paraId'];
    } else if (TRACKED[name])
      this.tracked.push({ ...this.tracked.at(-1), [TRACKED[name]]: this.signature(attributes) });
    else if (
      name === 'w:cr' ||
      (name === 'w:br' && !/page|column/.test(attributes['w:type'] ?? ''))
    )
      this.endLine(this.tracked.at(-1)!);
    else if (name === 'w:fldSimple' || fieldSign === 'begin')
      fields.push(attributes['w:instr'] ?? '');
    else if (fieldSign === 'end') fields.pop();
    else if (name === 'w:rt') this.add('［');
    else if (PICTURE.test(name)) this.addCalled([{ text: '□', look: {} }]);
    else if (called) this.addCalled(this.context.held.get(`${called} ${id}`)?.letters ?? []);
    else if (holds)
      this.context.held.set(
        `${holds} ${id}`,
        (this.holder = { attributes, letters: (this.letters = []) }),
      );
    else if (name === 'w:commentRangeStart') anchors.set(id, { from: letters.length });
    else if (name === 'w:commentRangeEnd' || name === 'w:commentReference')
      anchors.set(id, { from: letters.length, to: letters.length, ...anchors.get(id) });
  }

  open(tag: SaxesTagPlain): void {
    if (this.passedOver === 0) {
      this.openProperty(tag);
      this.openElement(tag);
    }
    if (PASSED_OVER.test(tag.name)) this.passedOver++;
    this.path.push(tag.name);
  }

  close({ name }: SaxesTagPlain): void {
    this.path.pop();
    if (PASSED_OVER.test(name)) this.passedOver--;
    else if (this.passedOver > 0) return;
    else if (TRACKED[name]) this.tracked.pop();
    else if (name === 'w:fldSimple') this.fields.pop();
    else if (name === 'w:rt') this.add('］');
    else if (name === 'w:p') this.endLine(this.paragraph.own);
  }

  text(_: unknown, { start, end }: { start: number; end: number }): void {
    if (this.passedOver > 0) return;
    const [element, words] = [this.path.at(-1)!, unescapeXml(this.source.slice(start, end))];
    if (/^w:(t|delText)$/.test(element)) this.add(visible(words));
    else if (/^w:(instrText|delInstrText)$/.test(element) && this.fields.length > 0)
      this.fields[this.fields.length - 1] += words;
  }
}

const standing = (letters: readonly Letter[]): string =>
  letters
    .map(({ text, look }) => (look.deleted ? '' : text))
    .join('')
    .trim();

/** Its spacing does not count, since word processors differ over the ends of a comment's lines. */
export const hashOfComment = (text: string): string =>
  createHash('sha256').update(visible(text).replace(/\s/g, '')).digest('hex').slice(0, 16);

function commentsOf(
  { held, saver }: Context,
  anchors: LetterReader['anchors'],
  threads: readonly Attributes[],
): WordComment[] {
  const threadOf = new Map(threads.map((thread) => [thread['w15:paraId'], thread]));
  const byParagraph = new Map<string | undefined, WordComment>();
  const comments: Changeable<WordComment>[] = [];
  const parents: (string | undefined)[] = [];
  for (const [key, { attributes, letters, paragraphId }] of held) {
    if (!key.startsWith('comment ')) continue;
    const { from = 0, to = from } = anchors.get(attributes['w:id']!) ?? {};
    const [text, thread] = [standing(letters), threadOf.get(paragraphId)];
    comments.push({
      ...signatureOf(attributes['w:author'], attributes['w:date'], saver),
      ...{ from, to, text, hash: hashOfComment(text), resolved: thread?.['w15:done'] === '1' },
    });
    parents.push(thread?.['w15:paraIdParent']);
    if (paragraphId) byParagraph.set(paragraphId, comments.at(-1)!);
  }
  comments.forEach((comment, nth) => (comment.parent = byParagraph.get(parents[nth])));
  return comments;
}

/** One of a document's own properties, such as `dc:title`. */
export function propertyOf(entries: Unzipped, element: string): string | undefined {
  const core = entries['docProps/core.xml'];
  const found = core && new RegExp(`<${element}(?: [^>]*)?>([^<]*)</`).exec(partText(core));
  return found ? unescapeXml(found[1]!) : undefined;
}

/** `main` is the part that holds the text. */
export function readWordDocument(name: string, entries: Unzipped, main: string): WordDocument {
  const unknown = { name: 'Word', madeAt: new Date().toISOString() };
  const context: Context = {
    styled: stylesOf(name, entries, main),
    held: new Map(),
    saver: signatureOf(
      propertyOf(entries, 'cp:lastModifiedBy'),
      propertyOf(entries, 'dcterms:modified'),
      unknown,
    ),
  };
  const read = (part: string): LetterReader => {
    const source = partText(entries[part]!);
    const reader = new LetterReader(source, context);
    walkXml(`${name}, ${part}`, source, reader);
    return reader;
  };
  const related = relationsOf(name, entries, main).filter(({ path }) =>
    Object.hasOwn(entries, path),
  );
  const partsOf = (...types: string[]): string[] =>
    related.filter(({ type }) => types.includes(type)).map(({ path }) => path);

  partsOf('footnotes', 'endnotes', 'comments').forEach(read);
  const { letters, anchors } = read(main);
  const threads = partsOf('commentsExtended').flatMap((part) =>
    elementsOf(name, entries, part, 'commentEx'),
  );
  const margins = new Set(partsOf('header', 'footer').map((part) => standing(read(part).letters)));
  margins.delete('');
  return {
    letters,
    comments: commentsOf(context, anchors, threads),
    margins: [...margins],
    saver: context.saver,
  };
}
