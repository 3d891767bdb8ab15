// What a file's own habits, and its words, say of whether a paragraph ends with a column.
import { oddsOfParagraphEnd, wordingOf } from '../../core/structure/blocks';
import { chanceOf } from '../../core/structure/weights';
import { mainText, textOf } from '../../core/text/pieces';
import { isBlank, opensNote, type Line } from './lines';

/** The log odds, from the words alone, that a paragraph ends between two lines. */
export function oddsOfEnd(source: string, line: Line, next: Line): number {
  const [before, after] = [line, next].map(({ pieces }) =>
    pieces.map((piece) => textOf(source, piece)).join(''),
  ) as [string, string];
  if (/[。？！][」』”’]*$/.test(before)) return 2;
  const wording = wordingOf(before);
  return oddsOfParagraphEnd([...wording, ...wordingOf(after)], wording.length);
}

/** How often one indent follows another in this file, after a full line and after a short one. */
export class Steps {
  private readonly counts = new Map<string, number>();

  constructor(lines: readonly Line[], isFull: (line: Line) => boolean) {
    lines.forEach((line, at) => {
      const next = lines[at + 1];
      if (!next || isBlank(line) || isBlank(next) || opensNote(next)) return;
      const kind = isFull(line) ? 'full' : 'short';
      for (const key of [`${kind} ${line.indent} ${next.indent}`, `${kind} ${line.indent}`])
        this.counts.set(key, this.count(key) + 1);
    });
  }

  /** How many paragraphs begin with this step after a short line. */
  beginnings(from: number, to: number): number {
    return this.count(`short ${from} ${to}`);
  }

  /** Whether paragraphs often go on with this step. */
  continues(from: number, to: number): boolean {
    return this.count(`full ${from} ${to}`) >= Math.max(2, 0.25 * this.count(`full ${from}`));
  }

  private count(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  /** Whether paragraphs often begin with this step. */
  begins(from: number, to: number): boolean {
    return this.count(`short ${from} ${to}`) >= Math.max(2, 0.4 * this.count(`short ${from}`));
  }

  /** Whether this step after a full line is only as common as paragraphs that fill their last. */
  ends(from: number, to: number): boolean {
    const [full, short] = [this.count(`full ${from} ${to}`), this.count(`short ${from} ${to}`)];
    const usual = full >= (from === to ? 0.25 : 0.6) * this.count(`full ${from}`);
    return !usual && short > 0 && full <= 0.4 * short + 1;
  }
}

const SHORTEST = 10;
const LABEL = /^([注註疏䟽]|音[義义])/;

/**
 * For each column of plain text that is within two cells of full, the log odds that a paragraph
 * ends with it. One copyist fills every column, so that an empty cell ends a paragraph, and another
 * often leaves one. So the columns are sorted by width and indent, and the share of ends in each
 * sort is estimated from their words, starting from how many paragraphs end at any other width.
 */
export function oddsAtFeet(
  source: string,
  lines: readonly Line[],
  width: number,
  steps: Steps,
): Map<Line, number> {
  const sorts = new Map<string, [Line, Line][]>();
  lines.forEach((line, at) => {
    const next = lines[at + 1];
    if (!next || isBlank(next) || opensNote(next) || line.width < width - 2) return;
    // A paragraph's last few words, and a commentator's label, begin no paragraph.
    if (next.width - next.indent < SHORTEST || LABEL.test(mainText(source, next.pieces))) return;
    if (line.pieces.some(({ kind }) => kind === 'close')) return;
    const key = `${Math.min(line.width, width)} ${line.indent} ${next.indent}`;
    if (!sorts.has(key)) sorts.set(key, []);
    sorts.get(key)!.push([line, next]);
  });

  const found = new Map<Line, number>();
  for (const pairs of sorts.values()) {
    const [{ indent }, { indent: nextIndent }] = pairs[0]!;
    const expected = steps.beginnings(indent, nextIndent) / Math.max(width - indent - 2, 1);
    const words = pairs.map(([line, next]) => oddsOfEnd(source, line, next));
    const guess = Math.min((expected + 0.01) / pairs.length, 0.9);
    let prior = Math.log(guess / (1 - guess));
    for (let round = 0; round < 4; round++) {
      const ends = words.reduce((sum, odds) => sum + chanceOf(prior + odds), 0);
      const share = (ends + 4 * guess) / (pairs.length + 4);
      prior = Math.log(share / (1 - share));
    }
    pairs.forEach(([line], at) => found.set(line, prior + words[at]!));
  }
  return found;
}
