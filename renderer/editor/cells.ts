// Cuts a segment into the few elements that draw it: runs of text, and whatever stands in a gap.
import { isStop, sides } from '../../core/text/marks';
import { marksInBrackets } from '../../core/marks/bracketing';
import { marksAt, reviewOf, type PlacedMark } from '../../core/marks/proof';
import { quoteIn, type Style } from '../../core/marks/style';
import { isName, namesOf, type ShownName } from '../../core/marks/names';
import type { PlacedRemark } from '../../core/spans/placing';
import { addressOn, type Segment } from '../../core/structure/segments';
import { addressAfter, type Address } from '../../core/text/address';
import { sourceGap } from '../../core/text/book';
import { resolved } from '../../core/text/entities';
import { codePointOf } from '../../core/text/rare';
import { unitsOf } from '../../core/text/units';
import type { Shades } from './shades';
import { startsIn } from './structure';

export interface Cell {
  readonly key: string;
  text: string;
  look: string;
  /** For a run of the text, its first unit. Everything else has its gap. */
  readonly from?: number;
  readonly gap?: number;
  /** From 0 to 1: how doubtful. */
  readonly shade?: number;
  readonly note?: Address;
  readonly title?: string;
  /** Of a character that no font has: the digits of its code point, in two rows. */
  readonly code?: string;
}

interface Manner {
  readonly shades: Shades;
  readonly quotes: Style['quotes'];
  readonly vertical: boolean;
  /** The gaps that hold an unclosed mark, or one of a pair that crosses another. */
  readonly flagged: readonly Address[];
  /** Whether these are shown: suggested paragraphs, suggested names, and undecided variants. */
  readonly dividing: boolean;
  readonly naming: boolean;
  readonly collating: boolean;
  /** The address after each character of a scan that is shaded as doubtful. */
  readonly doubtful: ReadonlySet<Address>;
  readonly isUndrawable: (unit: string) => boolean;
}

/** Of CBETA's line heads, the margin has room only for each column's first, as its page. */
const marginal = (page: string): string =>
  page.replace(/^\w+?p0*(\d+[a-z])(\d\d)$/, (_, column: string, line) =>
    line === '01' ? column : '',
  );

const inTwoRows = (digits: string): string => {
  const half = Math.floor(digits.length / 2);
  return `${digits.slice(0, half)}\n${digits.slice(half)}`;
};

function lookOf(segment: Segment, gap: number, placed: PlacedMark): string {
  const [{ origin }, review] = [placed, reviewOf(segment, gap, placed)];
  if (origin === 'source') return 'source';
  if (review === 'confirmed') return 'confirmed';
  return origin === 'transfer' ? 'transferred' : (review ?? 'suggested');
}

export function cellsOf(
  segment: Segment,
  {
    shades,
    quotes,
    vertical,
    flagged,
    dividing,
    naming,
    collating,
    doubtful,
    isUndrawable,
  }: Manner,
): Cell[] {
  const { passage } = segment;
  const cells: Cell[] = [];
  const named: (ShownName | undefined)[] = [];
  for (const name of namesOf(segment, naming))
    for (let unit = name.from; unit < name.to; unit++) named[unit] = name;
  const remarks = segment.remarks.filter(
    (remark) =>
      !isName(remark) &&
      (collating || remark.kind !== 'variant' || remark.stored.state !== 'suggested'),
  );
  const inBrackets = (reading: PlacedRemark) =>
    marksInBrackets(reading, (gap) => marksAt(segment, gap));
  /** How the last run of text looks, but for the ends of a name's line. */
  let running = '';
  for (let gap = 0; gap <= passage.units.length; gap++) {
    const marks = marksAt(segment, gap);
    const stopShade = shades.stop(gap);
    if (marks.length > 0 || stopShade || passage.gaps.has(gap) || remarks.length > 0) {
      const { trailing, between, leading, page, pageFirst, pause } = sourceGap(passage, gap);
      // The gap at a cut is drawn in two parts, each beside the unit that it leans on.
      const closes = gap > 0 || segment.seam === null;
      const opens = gap < passage.units.length || !segment.continued;
      const first = cells.length;
      const add = (look: string, text: string, more: Partial<Cell> = {}): unknown =>
        cells.push({ key: `${gap}.${cells.length - first}`, look, text, gap, ...more });
      const addPage = (): unknown =>
        page && marginal(page) && add('page', marginal(page), { gap: undefined });
      const addMark = (placed: PlacedMark): void => {
        const look = lookOf(segment, gap, placed);
        const text = vertical
          ? quoteIn('corner', placed.mark)
          : placed.origin === 'source'
            ? placed.mark
            : quoteIn(quotes, placed.mark);
        const isStray = !isStop(placed.mark) && flagged.includes(addressOn(segment, gap));
        const pairShade = look === 'suggested' ? shades.pair(placed.confidence) : undefined;
        add(`mark ${look}${isStray ? ' stray' : ''}`, text, {
          shade: isStop(placed.mark) ? stopShade : pairShade,
        });
      };
      const [closing, opening] = sides(marks);
      const addStruck = ({ replaced }: PlacedRemark): unknown =>
        replaced && add('struck', `（${unitsOf(replaced).map(resolved).join('')}）`);
      const addEnd = (remark: PlacedRemark & { kind: 'emendation' }): void => {
        if (remark.from === gap) addStruck(remark);
        else if (!remark.silent && (opens || !remark.unfinished)) add('supplied', '〕');
        if (remark.collation) add('flag', '校', { title: remark.collation });
      };
      const ending = remarks.filter(({ to }) => to === gap);
      const emendations = ending.filter((remark) => remark.kind === 'emendation');
      const late = emendations.filter((remark) => remark.late && remark.from === gap);
      const ended = emendations.find(({ from }) => from < gap);
      const begun = remarks.find(
        (remark) => remark.kind === 'emendation' && remark.from === gap && remark.to > gap,
      );
      const closingInside = ended ? inBrackets(ended).after : 0;
      const openingOutside = opening.length - (begun ? inBrackets(begun).before : 0);
      closing.slice(0, closingInside).forEach(addMark);
      for (const remark of emendations) if (!late.includes(remark)) addEnd(remark);
      for (const remark of ending)
        if (remark.kind === 'comment' && !remark.unfinished)
          add(
            `flag comment${remark.resolved ? ' resolved' : remark.query ? ' query' : ''}`,
            remark.query && !remark.resolved ? '疑' : '※',
            {
              title: [remark, ...(remark.replies ?? [])].map(({ text }) => text).join('\n'),
            },
          );
        else if (remark.kind === 'variant') {
          if (remark.collation && !remark.unfinished)
            add('flag', '校', { title: remark.collation });
          else if (remark.from === gap && remark.stored.state === 'suggested')
            add('variant wanting', '');
        }
      if (closes) {
        if (trailing) add('', trailing);
        closing.slice(closingInside).forEach(addMark);
        if (stopShade && !marks.some(({ mark }) => isStop(mark)))
          add('nearly', '', { shade: stopShade + 0.15 });
        if (pageFirst) addPage();
        for (const note of segment.notes.get(gap) ?? []) add('', '', { note, key: `note ${note}` });
        if (between) add('', between);
        else if ((pause === 'line' || pause === 'stanza') && gap > 0 && gap < passage.units.length)
          add('line-end', '', { gap: undefined });
        if (dividing && startsIn(segment).includes(gap)) add('may-begin', '', { gap: undefined });
      }
      if (opens) {
        if (!pageFirst) addPage();
        opening.slice(0, openingOutside).forEach(addMark);
        if (leading) add('', leading);
      }
      late.forEach(addEnd);
      if (begun?.kind === 'emendation' && !begun.silent) {
        addStruck(begun);
        add('supplied', '〔');
      }
      opening.slice(openingOutside).forEach(addMark);
    }
    if (gap === passage.units.length) break;

    const over = remarks.filter(({ from, to }) => from <= gap && gap < to);
    const look = over
      .map((remark) =>
        remark.kind === 'underline'
          ? remark.line + (remark.to === gap + 1 && !remark.unfinished ? ' line-ends' : '')
          : remark.kind === 'variant'
            ? remark.stored.state !== 'suggested'
              ? ''
              : remark.long
                ? 'variant long'
                : 'variant'
            : remark.kind === 'comment'
              ? remark.resolved
                ? ''
                : 'commented'
              : 'supplied',
      )
      .concat(doubtful.has(addressAfter(passage, gap)) ? 'doubtful' : [])
      .join(' ');
    const [last, name] = [cells.at(-1), named[gap]];
    const code = isUndrawable(passage.units[gap]!) ? codePointOf(passage.units[gap]!) : undefined;
    const runsOn =
      last?.from !== undefined &&
      !code &&
      !last.code &&
      running === look &&
      name === named[gap - 1];
    if (runsOn && !look.includes('line-ends')) last.text += passage.units[gap]!;
    else
      cells.push({
        ...{ key: `${gap}`, text: passage.units[gap]!, from: gap },
        look: name ? `name ${name.state}${name.from === gap ? ' starts' : ''} ${look}` : look,
        title:
          over.find((remark) => remark.kind === 'emendation' && remark.silent)?.replaced ??
          (code && `U+${code}`),
        code: code && inTwoRows(code),
        shade: name?.state === 'suggested' ? shades.name(name.confidence) : undefined,
      });
    if (name?.to === gap + 1) cells.at(-1)!.look += ' ends';
    running = look;
  }
  return cells;
}
