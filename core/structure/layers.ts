// Tells a 注疏 edition, and cuts its paragraphs and notes at the labels of its layers.
//
// A label in the main text begins a paragraph, and one within a note begins another note. The classic
// has no label: it resumes with each paragraph, and after a note of 疏 or 音義. Where it resumes in the
// midst of large type nothing shows it, and it stays with the commentary until the scholar says.
import type { Paragraph } from '../text/assemble';
import { layerNamedBy, layerOfNote, type Layer } from '../text/layers';
import { isOpener } from '../text/marks';
import {
  CLOSE_BRACKETS,
  countUnits,
  NOTE_BRACKETS,
  textOf,
  unitByUnit,
  type Piece,
} from '../text/pieces';

const pattern = (...parts: string[]): RegExp => new RegExp(parts.join('|'), 'gu');

const OPEN = '[(（【]';
const FORMULA = '(?:正[義义]曰|[釋释]曰|解云)';
/** The words of the text that a 疏 is about: 子曰至君子乎. */
const LEMMA =
  '(?:[注註傳传經经箋笺]?[^()（）【】疏至]{1,8}至[^()（）【】疏]{1,8}|[注註傳传經经]|)[○。]{0,2}';
/** After these, the word is a book's name, or a citation of it. */
const SHU = '(?<![注註義义賈贾孔邢徐楊杨彼此其之按案據据本上奏])[疏䟽疎]';
const SOUNDS = '(?<![明之見见據据按案])音[義义](?![同並并竝與与云曰皆俱亦])';
const bracketed = (label: string): string => `[(（【[［〔]${label}[)）】\\]］〕]`;

/** What hardly any other book has. */
const SIGNS = pattern(
  `${SHU}[：○]?${OPEN}?${LEMMA}${FORMULA}`,
  `${SOUNDS}${OPEN}[^)）】]{0,8}(?:音|反|切|如字)`,
  `${OPEN}[注註]${LEMMA}${FORMULA}`,
  `[【[［〔][疏䟽][】\\]］〕]`,
);
/** A 注疏 has two signs, and one more for each so many characters. */
const CHARACTERS_PER_SIGN = 2000;

const NOT_CITED = '(?<![及同此彼見见故杜鄭郑何舊旧集左孔毛]|[下上]文?(?=.同))';
/** In 毛詩 and 尚書 the commentary is a 傳. In the 春秋 that is the classic, and the commentary a 注. */
const COMMENTARIES = ['[注註](?!云)', '(?:[傳传𫝊](?![曰云例])|[箋笺](?=云))'];

interface Labels {
  readonly inClassic: readonly (readonly [Layer, RegExp])[];
  /** A commentator also cites other commentaries, by the same word. */
  readonly inCommentary: readonly (readonly [Layer, RegExp])[];
  readonly inNotes: readonly (readonly [Layer, RegExp])[];
  /** A heading that the first label of its text was run into. */
  readonly inHeadings: readonly (readonly [Layer, RegExp])[];
}

function labelsOf(texts: readonly string[]): Labels {
  const [zhu, zhuan] = ['[注註]', '[傳传𫝊箋笺]'].map((name) =>
    countIn(texts, pattern(`[(（【○疏]${name}${LEMMA}正[義义]曰`, `${name}${FORMULA}`)),
  );
  const commentary = COMMENTARIES[zhuan! > 2 * zhu! ? 1 : 0]!;
  const sub = `${SHU}(?=[：○]?${LEMMA}${FORMULA})`;
  const beforeNote = (label: string): string => `${label}(?=：?${OPEN})`;
  const inText = (before: string): Labels['inClassic'] => [
    ['經', pattern(bracketed('[經经]'))],
    ['注', pattern(bracketed(commentary), `${before}${commentary}(?![同之茲疏䟽]|[諸诸][海江])`)],
    ['音義', pattern(bracketed('(?:音[義义]|[釋释]文)'), beforeNote('音[義义]'), SOUNDS)],
    [
      '疏',
      pattern(bracketed('[疏䟽疎]'), sub, beforeNote('(?<![注註])[疏䟽]'), '^[疏䟽](?=[：\\s])'),
    ],
  ];
  return {
    inClassic: inText(''),
    inCommentary: inText(NOT_CITED),
    inNotes: [
      ['音義', pattern(SOUNDS)],
      ['疏', pattern(sub, '[[［〔][疏䟽][\\]］〕]')],
    ],
    inHeadings: [['疏', pattern(beforeNote(`(?<=..)${SHU}`))]],
  };
}

const countIn = (texts: readonly string[], wanted: RegExp): number =>
  texts.reduce((sum, text) => sum + (text.match(wanted)?.length ?? 0), 0);

const foundIn = (text: string, labels: Labels['inClassic']): Map<number, Layer> =>
  new Map(
    labels.flatMap(([layer, label]) =>
      Array.from(text.matchAll(label), ({ index }) => [index, layer] as const),
    ),
  );

const LABEL_ALONE = /^[\s○]*[[［〔]?(?:[注註疏䟽疎傳传𫝊]|音[義义])[\]］〕]?[：\s]*$/u;
const isSubordinate = (layer: Layer | undefined): boolean => layer === '疏' || layer === '音義';
const pauseAt = ({ start }: Piece): Piece => ({ kind: 'pause', pause: 'part', start, end: start });

/** Cuts one paragraph, which is given to it a unit at a time. */
class Cutter {
  readonly parts: { layer: Layer; pieces: Piece[] }[];
  /** The brackets that are open, and the layer that the outermost one's words are in. */
  private readonly open: (Piece & { text: string })[] = [];
  private noteLayer: Layer | undefined;
  /** Whether the part in hand has ended with a note, so that more main text is the classic. */
  private hasEnded = false;
  /** The main text of the part in hand. */
  private text = '';

  constructor(
    private readonly source: string,
    first: Layer,
  ) {
    this.parts = [{ layer: first, pieces: [] }];
  }

  private get part() {
    return this.parts.at(-1)!;
  }

  /** Takes back the ○, the opening marks and the markup that belong with what comes next. */
  private leadIn(): Piece[] {
    const { pieces } = this.part;
    const leads = (piece: Piece): boolean =>
      piece.kind === 'mark'
        ? isOpener(piece.mark)
        : ['prefix', 'page', 'line'].includes(piece.kind) || textOf(this.source, piece) === '○';
    return pieces.splice(pieces.findLastIndex((piece) => !leads(piece)) + 1);
  }

  private beginPart(layer: Layer, at: Piece): void {
    const lead = this.leadIn();
    if (countUnits(this.part.pieces) === 0) this.part.layer = layer;
    else {
      this.part.pieces.push(pauseAt(at));
      this.parts.push({ layer, pieces: [] });
    }
    if (layer !== '經') this.part.pieces.push(pauseAt(at));
    this.part.pieces.push(...lead);
    [this.hasEnded, this.text] = [false, ''];
  }

  private beginNote(layer: Layer, at: Piece): void {
    const [lead, bracket] = [this.leadIn(), this.open[0]!];
    const { pieces } = this.part;
    if (countUnits(pieces.slice(pieces.lastIndexOf(bracket))) > 0) {
      const place = { start: at.start, end: at.start };
      const text = CLOSE_BRACKETS[NOTE_BRACKETS.indexOf(bracket.text)]!;
      pieces.push(pauseAt(at), { kind: 'close', text, ...place });
      // With no main text to hang on, a note is read as a paragraph.
      if (!this.text.trim()) this.beginPart(layer, at);
      this.part.pieces.push((this.open[0] = { ...bracket, ...place }));
    }
    this.part.pieces.push(...lead);
    this.noteLayer = layer;
  }

  /** `label` is the layer whose label begins with the piece, and `ahead` the text from there. */
  add(piece: Piece, label: Layer | undefined, ahead: string): void {
    const { open } = this;
    const opensNote = piece.kind === 'open' && NOTE_BRACKETS.includes(piece.text);
    if (open.length === 0) {
      // Within a 疏 or a 音義, 注 names the words that are being explained.
      const isCited = isSubordinate(this.part.layer) && !this.hasEnded && 'units' in piece;
      if (label && !(isCited && label !== '疏')) this.beginPart(label, piece);
      else if (this.hasEnded && 'units' in piece && ahead[0] !== '○') this.beginPart('經', piece);
      if (opensNote) this.noteLayer = label ? undefined : layerNamedBy(ahead.slice(1));
      else this.text += textOf(this.source, piece);
    } else if (label && open.length === 1) {
      const within = this.noteLayer ?? this.part.layer;
      if (within !== '疏' && within !== label) this.beginNote(label, piece);
    }
    this.part.pieces.push(piece);
    if (opensNote) open.push(piece);
    else if (piece.kind === 'close' && '）)】'.includes(piece.text) && open.pop() && !open[0])
      this.hasEnded ||=
        this.part.layer !== '經' && (LABEL_ALONE.test(this.text) || isSubordinate(this.noteLayer));
  }

  /** Which labels count at the next piece. */
  get place(): Exclude<keyof Labels, 'inHeadings'> {
    if (this.open.length > 0) return 'inNotes';
    return this.part.layer === '經' || this.hasEnded ? 'inClassic' : 'inCommentary';
  }

  /** Whether the paragraph ends within a 疏 in large type, which the next may go on with. */
  get runsOn(): boolean {
    return this.part.layer === '疏' && !this.hasEnded;
  }
}

const GOES_ON = new RegExp(`^\\s*(?:○|${LEMMA}${FORMULA}|[注註].{0,20}${FORMULA})`, 'u');
/** The 四庫's editors follow each 卷 with their own notes, which are in no layer. */
const EDITORS_NOTES = /^.{0,24}考[證証证]\s*$/u;

/** A book that is no 注疏 edition is returned as it is. */
export function inLayers(source: string, paragraphs: readonly Paragraph[]): readonly Paragraph[] {
  const texts = paragraphs.map(({ pieces }) => pieces.map((one) => textOf(source, one)).join(''));
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (countIn(texts, SIGNS) < 2 + Math.floor(length / CHARACTERS_PER_SIGN)) return paragraphs;

  const labels = labelsOf(texts);
  let [runsOn, isEditors] = [false, false];
  return paragraphs.flatMap((paragraph, nth): Paragraph | Paragraph[] => {
    const text = texts[nth]!;
    const isHeading = paragraph.kind === 'heading';
    if (EDITORS_NOTES.test(text)) isEditors = true;
    else if (isEditors && (isHeading || countIn([text], SIGNS) > 0)) isEditors = false;
    if (isEditors || (isHeading && paragraph.level === null)) return paragraph;

    const found = {
      inClassic: foundIn(text, isHeading ? labels.inHeadings : labels.inClassic),
      inCommentary: foundIn(text, labels.inCommentary),
      inNotes: foundIn(text, isHeading ? [] : labels.inNotes),
    };
    const isAllNotes = /^\s*(?:[(（【][^()（）【】]{3,}[)）】]\s*)+$/u.test(text);
    const first = isAllNotes ? layerOfNote(text.match(/[\p{sc=Han}○]/gu) ?? [], '經') : '經';
    const cutter = new Cutter(source, runsOn && GOES_ON.test(text) ? '疏' : first);
    let at = 0;
    for (const piece of unitByUnit(source, paragraph.pieces)) {
      const { length: size } = textOf(source, piece);
      const label = size > 0 ? found[cutter.place].get(at) : undefined;
      cutter.add(piece, label, text.slice(at, at + 6));
      at += size;
    }
    ({ runsOn } = cutter);
    return cutter.parts.map(({ layer, pieces }, part): Paragraph => {
      if (part === 0) return { ...paragraph, pieces, ...(!isHeading && { layer }) };
      return { kind: 'paragraph', pieces, layer, verse: layer === '經' && paragraph.verse };
    });
  });
}
