// Notes what a Word export prints, so that a reader's changes to it can be told when it comes back.
// The record holds no words that the document does not show.
import { randomUUID } from 'node:crypto';
import { marksAt, type Proof } from '../../core/marks/proof';
import { styled } from '../../core/marks/style';
import { piecesOf, type Token } from '../../core/markup/pieces';
import {
  printedEmendation,
  visible,
  type PrintedComment,
  type PrintedEmendation,
  type PrintedPassage,
} from '../../core/markup/printed';
import type { Passage } from '../../core/text/book';
import type { Mark } from '../../core/text/marks';
import { readWordDocument } from '../read/word-document';
import { withRecord, type Provenance } from '../word-record';
import type { Unzipped } from '../zip';
import { Glyphs } from './glyphs';
import type { Inline } from './inlines';
import type { PrintedParagraph } from './volumes';
import { languageIn, withoutControls, type Edition } from './writer';

export class Recorder {
  private readonly passages: PrintedPassage[] = [];
  private readonly indexes = new Map<Passage, number>();
  private readonly emendations = new Map<object, PrintedEmendation>();
  private readonly glyphs = new Glyphs();

  constructor(
    private readonly edition: Edition,
    private readonly book: Provenance,
  ) {}

  /** The edition's paragraphs, each noted as it is asked for. */
  async *paragraphs(): AsyncGenerator<readonly Proof[]> {
    for await (const proofs of this.edition.paragraphs) {
      for (const proof of proofs) this.note(proof);
      yield proofs;
    }
  }

  private note(proof: Proof): void {
    const { passage, remarks, index } = proof;
    const { units, ids, parent } = passage;
    const marks = new Map<number, Mark[]>();
    for (let gap = 0; gap <= units.length; gap++) {
      const shown = styled(marksAt(proof, gap), this.edition.style);
      if (shown.length > 0)
        marks.set(
          gap,
          shown.map(({ mark }) => mark),
        );
    }
    const own = this.passages.length;
    this.indexes.set(passage, own);
    this.passages.push({
      ids: [...ids.subarray(0, units.length)],
      marks,
      parent: parent && { ...parent, passage: own - (index - parent.passage) },
    });
    for (const { stored } of remarks)
      if (stored.kind === 'emendation') this.emendations.set(stored, printedEmendation(stored));
  }

  /** Finds a passage's units, in their order, among the brackets and spaces that are printed with them. */
  private *tokensOf(source: Passage, inlines: readonly Inline[]): Generator<Token, void> {
    const passage = this.indexes.get(source)!;
    const asPrinted = (text: string): string => visible(withoutControls(text));
    let gap = 0;
    for (const inline of inlines) {
      if (inline.kind === 'note') yield* this.tokensOf(inline.passage, inline.inlines);
      if (inline.kind !== 'text' || inline.role === 'deleted') continue;
      const [text, { mark }] = [asPrinted(inline.text), inline];
      let at = 0;
      if (mark) yield { role: 'mark', text, mark, passage, gap };
      for (; !mark && gap < source.units.length; gap++) {
        const unit = asPrinted(this.glyphs.set(source.units[gap]!));
        const start = text.indexOf(unit, at);
        // A space at the head of a line is not printed.
        if (unit.trim() === '' && (start !== at || unit === '')) continue;
        if (start < 0) break;
        if (start > at) yield { role: 'aside', text: text.slice(at, start), passage, gap };
        yield { role: 'units', text: unit, passage, gap };
        at = start + unit.length;
      }
      if (!mark && at < text.length) yield { role: 'aside', text: text.slice(at), passage, gap };
    }
  }

  /** The document is read back as a returned one will be, so that an untouched one matches its record. */
  addTo(
    parts: Unzipped,
    blocks: readonly PrintedParagraph[],
    comments: readonly PrintedComment[],
  ): Unzipped {
    const { edition, book, passages } = this;
    const { letters, margins } = readWordDocument(edition.title, parts, 'word/document.xml');
    const tokens = blocks.flatMap(({ passage, inlines }) => [...this.tokensOf(passage, inlines)]);
    const printed = {
      ...{ language: languageIn(edition), style: edition.style, passages, comments, margins },
      pieces: piecesOf(letters, tokens.values()),
      emendations: [...this.emendations.values()],
    };
    return withRecord(parts, { id: randomUUID(), book, printed });
  }
}
