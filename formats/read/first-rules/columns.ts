// Finds the paragraphs in text that is broken into lines of one width.
import { mainText } from '../../../core/text/pieces';
import { endsVolume } from './headings';
import { columnWidth, firstPrinted, lastPrinted, type Line } from '../lines';
import { followsRespect, IMPERIAL } from '../respect';

const NARROWEST = 10;
const WIDEST = 120;

/** Verse also has lines of one length, but no short line or indent to end a paragraph. */
export function looksWrapped(lines: readonly Line[]): boolean {
  const printed = lines.filter(({ width }) => width > 0);
  const width = columnWidth(printed);
  const full = printed.filter((line) => Math.abs(line.width - width) <= 1).length;
  const over = printed.filter((line) => line.width > width + 2).length;
  const metre =
    [10, 14, 20, 28, 40, 56].includes(width - printed[0]!.indent) &&
    printed.every((line) => line.width === width);
  return (
    width >= NARROWEST &&
    width <= WIDEST &&
    full >= 2 &&
    full >= 0.6 * printed.length &&
    over <= 0.02 * printed.length &&
    !metre
  );
}

/** Groups lines into paragraphs. A line that holds only a page anchor goes with the next. */
export function joinColumns(source: string, lines: readonly Line[]): Line[][] {
  const width = columnWidth(lines);
  const isFull = (line: Line): boolean => line.width >= width - 1;
  const paragraphs: Line[][] = [];
  let current: Line[] = [];
  /** The indents of the current paragraph's lines after its first, and of the last that had any. */
  let body: number | undefined;
  let pattern = { first: 0, body: 0 };

  const isRaised = (previous: Line, line: Line): boolean => {
    const text = mainText(source, line.pieces);
    if (followsRespect(source, previous, line)) return true;
    return IMPERIAL.test(text) && line.indent < Math.min(current[0]!.indent, body ?? -1);
  };

  const runsOn = (previous: Line, line: Line, next: Line | undefined): boolean => {
    const inNote = lastPrinted(previous)?.kind === 'close' && firstPrinted(line)?.kind === 'open';
    if (inNote && previous.width >= width - 3) return true;
    if (!isFull(previous) || (!isFull(line) && endsVolume(mainText(source, line.pieces))))
      return false;
    // Transcribers drop the indent of a line that starts with a note.
    if (firstPrinted(line)?.kind === 'open') return true;
    // They also miscount a hanging indent by one now and then.
    const slipped =
      current[0]!.indent !== body && line.indent !== current[0]!.indent && isFull(line);
    if (body !== undefined) return Math.abs(line.indent - body) <= Number(slipped);
    const startsLikeLast =
      pattern.first !== pattern.body &&
      previous.indent === pattern.first &&
      line.indent === pattern.first;
    return !(startsLikeLast && isFull(line) && next?.indent === pattern.body && next.width > 0);
  };

  lines.forEach((original, at) => {
    const opensNote = firstPrinted(original)?.kind === 'open' && original.indent === 0;
    const line = opensNote ? { ...original, width: original.width + (body ?? 0) } : original;
    const previous = current.at(-1);
    const joinable =
      previous && previous.width > 0 && line.width > 0 && !previous.titled && !line.titled;
    if (joinable && isRaised(previous, line)) current.push(line);
    else if (joinable && runsOn(previous, line, lines[at + 1])) {
      current.push(line);
      if (body === undefined && !opensNote)
        pattern = { first: current[0]!.indent, body: (body = line.indent) };
    } else {
      paragraphs.push((current = [line]));
      body = undefined;
    }
  });
  return paragraphs;
}
