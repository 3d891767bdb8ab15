// Finds the paragraphs in text that is broken into lines of about one width.
import { oddsOfBlocks, oddsOfHeading, wordingOf } from '../../core/structure/blocks';
import { titlesVolume } from '../../core/structure/outline';
import { mainText } from '../../core/text/pieces';
import { oddsAtFeet, oddsOfEnd, Steps } from './column-ends';
import { columnWidth, isBlank, lastPrinted, opensNote, type Line } from './lines';
import { followsRespect, HONOURED, IMPERIAL, raisedLines } from './respect';
import { withTitlesApart } from './titles';

const NARROWEST = 10;
const WIDEST = 120;
/** The lengths of a couplet, a quatrain and a 律詩. */
const METRES = [10, 14, 20, 28, 40, 56];
/** How much shorter than the usual a line of OCR may be, and still be full. */
const slackAt = (width: number): number => Math.max(Math.ceil(0.25 * width), 3);

/** Of the lines that `counts` picks, the mean odds that a paragraph ends with them. */
function meanOdds(source: string, lines: readonly Line[], counts: (line: Line) => boolean): number {
  const sample = lines.slice(0, 400);
  const odds = sample.flatMap((line, at) =>
    counts(line) && sample[at + 1] ? oddsOfEnd(source, line, sample[at + 1]!) : [],
  );
  return odds.reduce((sum, each) => sum + each, 0) / (odds.length || 1);
}

interface Measure {
  readonly width: number;
  /** The least width of a full line. */
  readonly full: number;
  readonly even: boolean;
}

/** A printed line one cell short is full. OCR drops and adds characters, so its lines vary more. */
function measureOf(printed: readonly Line[], exact: boolean): Measure {
  const width = columnWidth(printed, exact);
  const near = (reach: number): number =>
    printed.filter((line) => Math.abs(line.width - width) <= reach).length;
  const over = printed.filter((line) => line.width > width + 1).length;
  if (exact || (near(1) >= 0.8 * near(slackAt(width)) && over <= 0.05 * printed.length))
    return { width, full: width - 1, even: true };
  const widths = printed.map((line) => line.width).sort((a, b) => a - b);
  const usual = widths[Math.floor(0.6 * widths.length)]!;
  return { width: usual, full: usual - slackAt(usual), even: false };
}

/** Verse and lists also have lines of one length, but their words end where their lines do. */
export function looksWrapped(source: string, lines: readonly Line[]): boolean {
  const printed = lines.filter((line) => !isBlank(line));
  if (printed.length < 3) return false;
  const { width, full, even } = measureOf(printed, false);
  const isFull = (line: Line): boolean => line.width >= full;
  const over = printed.filter((line) => line.width > 2 * width - full + 1).length;
  const share = printed.filter(isFull).length / printed.length;
  if (width < NARROWEST || width > WIDEST || share < 0.4 || over > 0.02 * printed.length)
    return false;
  const metre = METRES.includes(width - printed[0]!.indent);
  if (metre && printed.length < 6 && printed.every((line) => line.width === width)) return false;
  if (even && !metre && share >= 0.6 && (isFull(printed[0]!) || printed.length > 4))
    return meanOdds(source, printed, isFull) < 1;
  const sample = printed
    .filter(isFull)
    .slice(0, 100)
    .map(({ pieces }) => wordingOf(mainText(source, pieces)));
  const verses = oddsOfBlocks(sample).filter(({ verse }) => verse > 0).length;
  // Poems and their titles have this look too, and a few lines say little.
  const wary = verses > sample.length / 2 || share < 0.6 || printed.length < 6;
  return printed.length > 3 && meanOdds(source, printed, isFull) < (wary ? -0.7 : -0.1);
}

/** Drops the blank lines that end nothing: those at a page break, and those of double spacing. */
function withoutSpacing(lines: readonly Line[], isFull: (line: Line) => boolean): Line[] {
  const blanksAfter = lines.map(() => 0);
  for (let at = lines.length - 2; at >= 0; at--)
    if (isBlank(lines[at + 1]!)) blanksAfter[at] = blanksAfter[at + 1]! + 1;
  const spacings = blanksAfter.filter((_, at) => isFull(lines[at]!)).sort((a, b) => a - b);
  const spacing = spacings[Math.floor(0.3 * spacings.length)] ?? 0;

  const kept: Line[] = [];
  let blanks: Line[] = [];
  for (const line of lines) {
    if (isBlank(line)) {
      blanks.push(line);
      continue;
    }
    const anchors = blanks.flatMap(({ pieces }) => pieces);
    const turnsPage = anchors.length > 0 || line.pieces[0]?.kind === 'page';
    const previous = kept.at(-1);
    if (blanks.length > spacing && !(turnsPage && previous && isFull(previous)))
      kept.push({ ...blanks[0]!, pieces: anchors }, line);
    else kept.push(anchors.length > 0 ? { ...line, pieces: [...anchors, ...line.pieces] } : line);
    blanks = [];
  }
  return kept;
}

/** A preface may be cut in larger characters, so that its columns are full at another width. */
function ownWidths(source: string, lines: readonly Line[], full: number): Set<Line> {
  const found = new Set<Line>();
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    const { width } = lines[first]!;
    while (lines[end]?.width === width) end++;
    if (end - first < 4 || width < NARROWEST || width >= full) continue;
    const run = lines.slice(first, end);
    if (meanOdds(source, run, () => true) < -0.7) for (const line of run) found.add(line);
  }
  return found;
}

/** So many lines show a layout. */
const SHORTEST_PART = 20;

/** Each 卷, and the 考證 after it, may have a layout of its own. */
function partsOf(source: string, lines: readonly Line[], full: number): Line[][] {
  const parts: Line[][] = [[]];
  lines.forEach((line, at) => {
    const room = parts.at(-1)!.length >= SHORTEST_PART && lines.length - at >= SHORTEST_PART;
    const mayOpen = room && line.width < full && isBlank(lines[at - 1]!);
    if (mayOpen && titlesVolume(mainText(source, line.pieces).trim())) parts.push([]);
    parts.at(-1)!.push(line);
  });
  return parts;
}

/** Groups lines into paragraphs. They are `exact` where each was copied from a printed column. */
export function joinColumns(source: string, all: readonly Line[], exact: boolean): Line[][] {
  const measure = measureOf(
    all.filter((line) => !isBlank(line)),
    exact,
  );
  const fills = (line: Line): boolean => line.width > 0 && line.width >= measure.full;
  const lines = withTitlesApart(source, withoutSpacing(all, fills), fills);
  const parts = exact ? partsOf(source, lines, measure.full) : [lines];
  return parts.flatMap((part) => joinPart(source, part, measure, exact));
}

function joinPart(
  source: string,
  lines: readonly Line[],
  { width, full }: Measure,
  exact: boolean,
): Line[][] {
  const narrower = ownWidths(source, lines, full);
  // Even tidy OCR loses a character or two, which the words then show.
  lines.forEach((line, at) => {
    const nearly = !exact && line.width < full && line.width >= width - slackAt(width);
    const next = lines[at + 1];
    if (nearly && next && oddsOfEnd(source, line, next) < -0.5) narrower.add(line);
  });
  const isFull = (line: Line): boolean => line.width >= full || narrower.has(line);
  const steps = new Steps(lines, isFull);
  const feet = exact ? oddsAtFeet(source, lines, width, steps) : new Map<Line, number>();
  const raised = raisedLines(source, lines, isFull, steps);
  const paragraphs: Line[][] = [];
  let current: Line[] = [];
  /** The indent of the current paragraph's lines after its first. */
  let body: number | undefined;

  const isRaised = (previous: Line, line: Line): boolean => {
    if (followsRespect(source, previous, line) || raised.has(line)) return true;
    const text = mainText(source, line.pieces);
    if (line.indent >= Math.min(current[0]!.indent, body ?? Infinity)) return false;
    const imperial = body !== undefined && IMPERIAL.test(text);
    if (!imperial && !(HONOURED.test(text) && current.length > 1)) return false;
    // In a catalogue, titles begin above the margin too.
    const usual = steps.begins(previous.indent, line.indent);
    if (usual && !isFull(line)) return false;
    return (imperial && !usual) || oddsOfEnd(source, previous, line) < (imperial ? -1 : -2);
  };

  const runsOn = (previous: Line, line: Line, next?: Line): boolean => {
    // Transcribers drop the indent of a line that starts with a note.
    const dropped = opensNote(previous) && previous.indent === 0 ? (body ?? 0) : 0;
    const filled = previous.width + dropped;
    if (lastPrinted(previous)?.kind === 'close' && opensNote(line) && filled >= width - 3)
      return true;
    const foot = feet.get(previous);
    if (foot !== undefined && foot > 0.5 && line.indent === current[0]!.indent) return false;
    const ragged = foot !== undefined && foot < -2 && line.indent === (body ?? previous.indent);
    if (!isFull(previous) && filled < full && !ragged) return false;
    if (!isFull(line) && titlesVolume(mainText(source, line.pieces).trim())) return false;
    if (opensNote(line)) return true;
    const from = previous.indent + dropped;
    if (line.indent === body) return true;
    // A byline reaches the foot of its column.
    if (from > width / 3 && line.indent !== from) return false;
    const titles = !isFull(line) && oddsOfHeading(wordingOf(mainText(source, line.pieces))) > 1;
    // The last words of a paragraph may be set in where its column was damaged.
    const stray = !isFull(line) && !titles && steps.beginnings(from, line.indent) === 0;
    if (exact && stray && line.indent > from && oddsOfEnd(source, previous, line) < 0) return true;
    if (steps.ends(from, line.indent)) return false;
    const usual = steps.begins(from, line.indent) || (exact && !steps.continues(from, line.indent));
    if (titles && line.indent >= from + 2 && usual) return false;
    // An indent that the next column keeps too is no slip.
    const kept = body !== undefined && isFull(line) && next?.indent === line.indent;
    if (exact && kept && oddsOfEnd(source, previous, line) > 1) return false;
    // They also miscount an indent by one now and then, and 過片 leaves one cell empty.
    const returns = line.indent === from || line.indent === current[0]!.indent;
    if (Math.abs(line.indent - from) <= 1 && (returns || isFull(line) || body === undefined))
      return true;
    if (body !== undefined) return false;
    return line.indent < from || oddsOfEnd(source, previous, line) < (isFull(line) ? 2 : 0);
  };

  for (const [at, line] of lines.entries()) {
    const previous = current.at(-1);
    const joinable =
      previous && !isBlank(previous) && !isBlank(line) && !previous.titled && !line.titled;
    if (joinable && isRaised(previous, line)) current.push(line);
    else if (joinable && runsOn(previous, line, lines[at + 1])) {
      current.push(line);
      if (!opensNote(line) || line.indent > 0) body ??= line.indent;
    } else {
      paragraphs.push((current = [line]));
      body = undefined;
    }
  }
  return paragraphs;
}
