// The conservation law: every Han character of a source is in its text, unless its format says why not.
// Each reader's result passes through `conserved`, which puts back whatever the reader passed over.
import { firstWhere } from '../../core/text/address';
import type { Paragraph } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { REASONS, type SetAside, type Reason } from '../../core/text/set-aside';
import { scan, type Piece } from '../../core/text/pieces';

const HAN = /\p{sc=Han}+/gu;
/** What is known of an offset, where it is not a reason's place in `REASONS` plus one. */
const [OWED, READ] = [0, 255];

/** What a reader says of the parts of one source. Of two things said of a part, the later stands. */
export class Account {
  private readonly states: Uint8Array;
  private readonly counts: SetAside = {};

  constructor(private readonly source: string) {
    this.states = new Uint8Array(source.length);
  }

  /** With no extent, all of the source. With no reason, it is text after all. */
  setAside(reason: Reason | null, extent?: Extent): void {
    this.states.fill(reason ? REASONS.indexOf(reason) + 1 : OWED, extent?.start, extent?.end);
  }

  /** For words that are outside the source, as a Word document's comments are. */
  count(reason: Reason, text: string): void {
    for (const [run] of text.matchAll(HAN))
      this.counts[reason] = (this.counts[reason] ?? 0) + [...run].length;
  }

  /** Counts what is set aside, and returns each run of Han that is neither that nor among the pieces. */
  private owed(paragraphs: readonly Paragraph[]): Extent[] {
    const { source, states } = this;
    for (const { pieces } of paragraphs)
      for (const piece of pieces)
        if (piece.kind === 'text' || piece.kind === 'sign')
          states.fill(READ, piece.start, piece.end);
        else if (piece.kind === 'spelt' || piece.kind === 'page' || piece.kind === 'line')
          for (let at = piece.start; at < piece.end; at++) {
            const isOwn = piece.kind !== 'spelt' || piece.text.includes(source[at]!);
            if (isOwn) states[at] = READ;
            else if (states[at] === OWED) states[at] = REASONS.indexOf('markup') + 1;
          }
    const owed: Extent[] = [];
    for (let start = 0, end = 0; start < source.length; start = end) {
      const state = states[start]!;
      while (states[end] === state) end++;
      if (state === READ) continue;
      const text = source.slice(start, end);
      if (state !== OWED) this.count(REASONS[state - 1]!, text);
      else
        for (const { 0: run, index } of text.matchAll(HAN))
          owed.push({ start: start + index, end: start + index + run.length });
    }
    return owed;
  }

  /** The paragraphs, with any words that they lack put where the source has them. */
  conserved(paragraphs: readonly Paragraph[]): {
    paragraphs: readonly Paragraph[];
    setAside: SetAside;
  } {
    const owed = this.owed(paragraphs).flatMap((extent) => scan(this.source, extent));
    return {
      paragraphs: owed.length > 0 ? withPieces(paragraphs, owed) : paragraphs,
      setAside: this.counts,
    };
  }
}

/** A piece that falls within no paragraph begins one, which takes the others up to the next. */
function withPieces(all: readonly Paragraph[], owed: readonly Piece[]): Paragraph[] {
  const paragraphs = all.filter(({ pieces }) => pieces.length > 0);
  const within = new Map<number, Piece[]>();
  const between = new Map<number, Piece[]>();
  for (const piece of owed) {
    const at = firstWhere(
      paragraphs.length,
      (nth) => paragraphs[nth]!.pieces.at(-1)!.end > piece.start,
    );
    const home = (paragraphs[at]?.pieces[0]!.start ?? Infinity) < piece.start ? within : between;
    if (!home.get(at)?.push(piece)) home.set(at, [piece]);
  }
  const filled = (paragraph: Paragraph, added: Piece[] = []): Paragraph => {
    const pieces = [...paragraph.pieces];
    for (const piece of added)
      pieces.splice(
        pieces.findIndex(({ start }) => start > piece.start),
        0,
        piece,
      );
    return { ...paragraph, pieces };
  };
  return [...paragraphs, null].flatMap((paragraph, at): Paragraph[] => [
    ...(between.has(at) ? [{ kind: 'paragraph', pieces: between.get(at)! } as const] : []),
    ...(paragraph ? [filled(paragraph, within.get(at))] : []),
  ]);
}

/** For each of a format's elements whose words are not the text, why. The names are given with spaces between. */
export const reasonsFor = (names: Partial<Record<Reason, string>>): ReadonlyMap<string, Reason> =>
  new Map(
    REASONS.flatMap(
      (reason) => names[reason]?.split(' ').map((name) => [name, reason] as const) ?? [],
    ),
  );
