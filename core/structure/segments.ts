// The editor's view of a book. A very long paragraph is cut into sheets, each of which is a passage
// in its own right, so that no key press costs more than a sheet's worth of work.
import { lastNoteOf, paragraphsOf, sourceGap, type Passage, type SourceGap } from '../text/book';
import { isOpener, stopOf } from '../marks/marks';
import {
  LABELS,
  marksAt,
  type Decision,
  type PlacedMark,
  type Proof,
  type SuggestedName,
} from '../marks/proof';

const SHEET = 1200;
/** How much further a sheet may run in search of a likely sentence end. */
const SLACK = 200;
const FINAL_PARTICLES = '也矣焉哉耳';

/** Where a sheet lies in the book: in which passage, and after how many of its units. */
export interface Cut {
  readonly passage: number;
  readonly from: number;
}

/** Consecutive sheets, whole paragraphs with their notes, that are loaded and shown together. */
export interface Leaf {
  readonly first: number;
  readonly end: number;
  readonly units: number;
  readonly paragraphs: number;
}

const unitsFrom = (passages: readonly Passage[], index: number): number =>
  passages
    .slice(index, lastNoteOf(passages, index) + 1)
    .reduce((sum, { units }) => sum + units.length, 0);

function cutsIn(passages: readonly Passage[], index: number): number[] {
  const passage = passages[index]!;
  const cuts = [0];
  let left = unitsFrom(passages, index);
  for (let gap = 1, held = 0; gap < passage.units.length && left > 2 * SHEET; gap++) {
    const { notes, marks, leading, sealed } = sourceGap(passage, gap);
    held += notes.reduce((sum, note) => sum + unitsFrom(passages, note), 1);
    if (held < SHEET || sealed || leading || marks.some(({ mark }) => isOpener(mark))) continue;
    if (
      held < SHEET + SLACK &&
      !stopOf(marks) &&
      !FINAL_PARTICLES.includes(passage.units[gap - 1]!)
    )
      continue;
    cuts.push(gap);
    [left, held] = [left - held, 0];
  }
  return [...cuts, passage.units.length];
}

export function cutIntoSheets(passages: readonly Passage[]): { sheets: Passage[]; cuts: Cut[] } {
  const sheets: Passage[] = [];
  const cuts: Cut[] = [];
  let page: string | null = null;
  const add = (index: number, from: number, to: number, parent: Passage['parent']): void => {
    const passage = passages[index]!;
    const own = sheets.length++;
    cuts.push({ passage: index, from });
    const first = from > 0 ? page : passage.page;
    const gaps = new Map<number, SourceGap>();
    const whole = to - from === passage.units.length;
    const held = whole
      ? passage.gaps.keys()
      : Array.from({ length: to - from + 1 }, (_, at) => from + at);
    page = first;
    for (const gap of held) {
      const source = passage.gaps.get(gap);
      if (!source || (gap === from && from > 0)) continue;
      page = source.page ?? page;
      const notes = source.notes.map((note) => {
        const at = sheets.length;
        add(note, 0, passages[note]!.units.length, { passage: own, gap: gap - from });
        return at;
      });
      gaps.set(gap - from, notes.length > 0 ? { ...source, notes } : source);
    }
    // Copies, because a view of a typed array takes its whole buffer along to the window.
    const part = whole
      ? {}
      : {
          units: passage.units.slice(from, to),
          starts: passage.starts.slice(from, to),
          ends: passage.ends.slice(from, to),
        };
    sheets[own] = {
      ...passage,
      ...part,
      gaps,
      parent,
      page: first,
      ...(from > 0 && { continues: true }),
    };
  };
  for (const [index] of paragraphsOf(passages))
    cutsIn(passages, index!).reduce((from, to) => (add(index!, from, to, null), to));
  return { sheets, cuts };
}

export function leavesOf(sheets: readonly Passage[]): Leaf[] {
  const leaves: Leaf[] = [];
  for (const indexes of paragraphsOf(sheets)) {
    const [first, last] = [indexes[0]!, leaves.at(-1)];
    const units = unitsFrom(sheets, first);
    const end = first + indexes.length;
    if (last && last.units + units <= SHEET && last.paragraphs < 40)
      leaves[leaves.length - 1] = {
        first: last.first,
        end,
        units: last.units + units,
        paragraphs: last.paragraphs + 1,
      };
    else leaves.push({ first, end, units, paragraphs: 1 });
  }
  return leaves;
}

/** The marks of a passage, from those of its sheets in order. */
export function rejoin(parts: readonly Proof[]): Pick<Proof, 'suggestion' | 'decisions'> {
  if (parts.length === 1)
    return { suggestion: parts[0]!.suggestion, decisions: parts[0]!.decisions };
  const size = parts.reduce((sum, { passage }) => sum + passage.units.length, 0);
  const chances = new Float32Array((size + 1) * LABELS);
  const marks = new Map<number, readonly PlacedMark[]>();
  const decisions = new Map<number, Decision>();
  const names: SuggestedName[] = [];
  let from = 0;
  parts.forEach((part, nth) => {
    const { passage, suggestion } = part;
    for (let gap = nth > 0 ? 1 : 0; gap <= passage.units.length; gap++) {
      const next = gap === passage.units.length ? parts[nth + 1] : undefined;
      const here = next ? [...marksAt(part, gap), ...marksAt(next, 0)] : marksAt(part, gap);
      const opened = next?.decisions.get(0);
      const decision =
        part.decisions.get(gap) ??
        (opened?.marks.length ? { ...opened, review: 'unread' } : undefined);
      if (decision) decisions.set(from + gap, { ...decision, marks: here });
      else if (here.length > 0) marks.set(from + gap, here);
      if (suggestion)
        chances.set(
          suggestion.chances.subarray(gap * LABELS, (gap + 1) * LABELS),
          (from + gap) * LABELS,
        );
      else chances[(from + gap) * LABELS] = 1;
    }
    for (const name of suggestion?.names ?? [])
      names.push({ ...name, from: from + name.from, to: from + name.to });
    from += passage.units.length;
  });
  const model = parts.find(({ suggestion }) => suggestion)?.suggestion?.model;
  const named = parts.some(({ suggestion }) => suggestion?.names) && { names };
  return { suggestion: model ? { model, chances, marks, ...named } : null, decisions };
}
