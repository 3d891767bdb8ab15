// Makes the record of a document from its letters.
import type { Style } from '../marks/style';
import type { Place } from '../text/book';
import type { Mark } from '../text/marks';
import { scan, textOf } from '../text/pieces';
import { unitsOf } from '../text/units';
import { BREAK, type Letter, type Piece, type Printed, type WordDocument } from './printed';

/** A unit, a mark, or something of the source's that stands in a gap. */
export interface Token extends Place {
  readonly role: 'units' | 'mark' | 'aside';
  readonly text: string;
  readonly mark?: Mark;
}

/** `tokens` spell the letters that are in the text's own styles, but for the ends of paragraphs. */
export function piecesOf(letters: readonly Letter[], tokens: Iterator<Token, void>): Piece[] {
  const pieces: (Piece & { readonly parts: string[] })[] = [];
  /** Where each number was last printed, so that an entry of the 校勘記 goes with its own words. */
  const numbers = new Map<string, Place>();
  let place: Place = { passage: 0, gap: 0 };
  for (let at = 0; at < letters.length;) {
    const { text: first, look } = letters[at]!;
    if (look.outside || first === BREAK) {
      let text = '';
      do text += letters[at++]!.text;
      while (!text.endsWith(BREAK) && letters[at]?.look.outside === look.outside);
      const number = /〔.*?〕/.exec(text)?.[0] ?? '';
      if (look.outside === 'number' && number) numbers.set(number, place);
      if (look.outside === 'apparatus')
        pieces.push({ role: 'apparatus', parts: [text], ...(numbers.get(number) ?? place) });
      else pieces.push({ role: look.outside ? 'aside' : 'break', parts: [text], ...place });
      continue;
    }
    const { role, text: spelling, mark, passage, gap } = tokens.next().value!;
    const text = Array.from(spelling, () => letters[at++]!.text).join('');
    const [{ inNote, line }, last] = [look, pieces.at(-1)];
    const goesOn =
      role === 'units' && last?.role === role && last.line === line && place.passage === passage;
    if (goesOn && place.gap === gap) last.parts.push(text);
    else pieces.push({ role, parts: [text], passage, gap, mark, inNote, line });
    place = { passage, gap: gap + Number(role === 'units') };
  }
  return pieces;
}

const ALL_MARKS: Style = { marks: 'all', quotes: 'corner' };

/**
 * For a document that has no record, as from an earlier release. It is taken to have been printed as it
 * reads with its tracked changes rejected, so those that were not tracked go unseen.
 */
export function guessedPrinted(
  { letters: all, comments, margins }: WordDocument,
  { language, editors }: Pick<Printed, 'language'> & { editors: readonly string[] },
): Printed {
  const letters = all.filter(({ look }) => !look.inserted);
  const passages: { ids: null[]; marks: Map<number, Mark[]>; parent: Place | null }[] = [];
  const begin = (parent: Place | null): number =>
    passages.push({ ids: [], marks: new Map(), parent }) - 1;
  const tokens: Token[] = [];
  const read = (source: string, passage: number): void => {
    const { ids, marks } = passages[passage]!;
    for (const piece of scan(source, { start: 0, end: source.length })) {
      const [text, gap] = [source.slice(piece.start, piece.end), ids.length];
      if (piece.kind === 'mark') {
        marks.set(gap, [...(marks.get(gap) ?? []), piece.mark]);
        tokens.push({ role: 'mark', text, mark: piece.mark, passage, gap });
      } else if (piece.kind !== 'text') tokens.push({ role: 'aside', text, passage, gap });
      else
        for (const unit of unitsOf(textOf(source, piece)))
          tokens.push({ role: 'units', text: unit, passage, gap: ids.push(null) - 1 });
    }
  };

  let [main, note]: (number | undefined)[] = [];
  for (let from = 0, to = 1; from < letters.length; from = to++) {
    const { text, look } = letters[from]!;
    if (text === BREAK) main = note = undefined;
    if (text === BREAK || look.outside) continue;
    const isAlike = (letter: Letter | undefined): boolean =>
      letter !== undefined &&
      letter.text !== BREAK &&
      !letter.look.outside &&
      letter.look.inNote === look.inNote;
    while (isAlike(letters[to])) to++;
    main ??= begin(null);
    note = look.inNote && (note ?? begin({ passage: main, gap: passages[main]!.ids.length }));
    read(
      letters
        .slice(from, to)
        .map((letter) => letter.text)
        .join(''),
      note ?? main,
    );
  }
  return {
    ...{ language, style: ALL_MARKS, passages, margins },
    pieces: piecesOf(letters, tokens.values()),
    comments: comments.filter(({ name }) => editors.includes(name)),
    lacksTitles: letters.some(({ look }) => look.line === 'title'),
  };
}
