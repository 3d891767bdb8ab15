// Lays a paragraph out in reading order, for the writers that do not follow the source's layout.
import type { PlacedRemark } from '../spans/placing';
import { sourceGap, type Passage, type Pause } from '../text/book';
import type { Layer } from '../text/layers';
import { sides } from '../text/marks';
import { marksInBrackets } from './bracketing';
import { marksAt, type PlacedMark, type Proof } from './proof';
import { styled, type Style } from './style';

type Comment = PlacedRemark & { kind: 'comment' };
type Variant = PlacedRemark & { kind: 'variant' };
export type Underline = PlacedRemark & { kind: 'underline' };
type Emendation = PlacedRemark & { kind: 'emendation' };

/** A 校勘記 as it is printed. */
export interface CollationNote {
  readonly lemma: string;
  readonly note: string;
  /** Within its 卷. It is given once the order of the page is settled. */
  readonly number: number;
}

export type Run =
  | {
      readonly kind: 'text';
      readonly text: string;
      readonly underline?: Underline;
    }
  | { readonly kind: 'mark'; readonly placed: PlacedMark; readonly spelling: string }
  | { readonly kind: 'page'; readonly label: string }
  | {
      readonly kind: 'note';
      readonly passage: Passage;
      readonly brackets: readonly [string, string];
      readonly layer?: Layer;
      /** None of its words is left. */
      readonly deleted: boolean;
      readonly runs: readonly Run[];
    }
  /** `runs` are its reading, with the marks in it. */
  | { readonly kind: 'emendation'; readonly remark: Emendation; readonly runs: readonly Run[] }
  | { readonly kind: 'pause'; readonly pause: Pause }
  /** The place of a 校勘記's number, for the writers that print one. */
  | { readonly kind: 'reference'; readonly entry: CollationNote }
  | { readonly kind: 'variant'; readonly remark: Variant; readonly edge: 'start' | 'end' }
  | { readonly kind: 'comment'; readonly remark: Comment; readonly edge: 'start' | 'end' };

const isEmendation = ({ kind }: PlacedRemark): number => Number(kind === 'emendation');

/** `proofs` is a paragraph followed by its notes. */
export function typeset(proofs: readonly Proof[], style: Style, proof: Proof = proofs[0]!): Run[] {
  const { passage } = proof;
  // A comment over several passages is given once, with its last part.
  const remarks = proof.remarks.filter(({ kind, unfinished }) => kind !== 'comment' || !unfinished);
  const edged = new Map<number, PlacedRemark[]>();
  const underlines: (Underline | undefined)[] = [];
  for (const remark of remarks)
    if (remark.kind === 'underline')
      for (let unit = remark.from; unit < remark.to; unit++) underlines[unit] = remark;
    else
      for (const gap of new Set([remark.from, remark.to]))
        if (!edged.get(gap)?.push(remark)) edged.set(gap, [remark]);
  const whole: Run[] = [];
  let runs = whole;
  let emending: Emendation | undefined;
  const addText = (text: string, underline?: Underline): void => {
    const last = runs.at(-1);
    if (last?.kind === 'text' && last.underline === underline)
      runs[runs.length - 1] = { kind: 'text', text: last.text + text, underline };
    else if (text) runs.push({ kind: 'text', text, underline });
  };

  const shownAt = (gap: number): readonly PlacedMark[] => styled(marksAt(proof, gap), style);

  function addGap(gap: number): void {
    const {
      trailing,
      notes,
      between,
      leading,
      page,
      pageFirst,
      pause,
      marks: own,
    } = sourceGap(passage, gap);
    const unspelt = [...own];
    const addMarks = (marks: readonly PlacedMark[]): void =>
      marks.forEach((placed) => {
        const at =
          placed.origin === 'source' ? unspelt.findIndex(({ mark }) => mark === placed.mark) : -1;
        // Markup may spell a mark too, and is no use outside its own file.
        const spelling = at < 0 ? placed.mark : unspelt.splice(at, 1)[0]!.spelling;
        runs.push({
          kind: 'mark',
          placed,
          spelling: /^[&\\<]/.test(spelling) ? placed.mark : spelling,
        });
      });
    const [closing, opening] = sides(shownAt(gap));
    const starting = (edged.get(gap) ?? []).filter(({ from, to }) => from === gap && to > gap);
    const reading = starting.find(isEmendation);
    const closingInside = emending?.to === gap ? marksInBrackets(emending, shownAt).after : 0;
    const openingOutside =
      opening.length - (reading ? marksInBrackets(reading, shownAt).before : 0);

    const deletions = (edged.get(gap) ?? []).filter(
      (remark): remark is Emendation => remark.kind === 'emendation' && remark.from === remark.to,
    );
    const addDeletions = (late: boolean): void => {
      for (const remark of deletions)
        if ((remark.late ?? false) === late) runs.push({ kind: 'emendation', remark, runs: [] });
    };

    addMarks(closing.slice(0, closingInside));
    if (emending?.to === gap) [runs, emending] = [whole, undefined];
    addDeletions(false);
    for (const remark of edged.get(gap) ?? []) {
      if (remark.to !== gap) continue;
      if (remark.kind === 'variant')
        for (const edge of remark.from === gap ? (['start', 'end'] as const) : (['end'] as const))
          whole.push({ kind: 'variant', remark, edge });
      if (remark.kind !== 'comment') continue;
      if (remark.from === gap) runs.push({ kind: 'comment', remark, edge: 'start' });
      runs.push({ kind: 'comment', remark, edge: 'end' });
    }
    // A space or a bracket within a name is under its line.
    const line = underlines[gap - 1] === underlines[gap] ? underlines[gap] : undefined;
    addText(trailing, line);
    addMarks(closing.slice(closingInside));
    if (page && pageFirst) runs.push({ kind: 'page', label: page });
    for (const index of notes) {
      const note = proofs[index - proofs[0]!.index]!;
      const brackets =
        note.passage.brackets[0] === '(' ? (['（', '）'] as const) : note.passage.brackets;
      const [{ layer }, deleted] = [note.passage, note.passage.units.length === 0];
      const own = typeset(proofs, style, note);
      runs.push({ kind: 'note', passage: note.passage, brackets, layer, deleted, runs: own });
    }
    if (pause && gap > 0 && gap < passage.units.length) runs.push({ kind: 'pause', pause });
    addText(between, line);
    if (page && !pageFirst) runs.push({ kind: 'page', label: page });
    addMarks(opening.slice(0, openingOutside));
    addDeletions(true);
    addText(leading, line);

    for (const remark of starting.sort((a, b) => isEmendation(a) - isEmendation(b))) {
      if (remark.kind === 'comment') runs.push({ kind: 'comment', remark, edge: 'start' });
      else if (remark.kind === 'variant') whole.push({ kind: 'variant', remark, edge: 'start' });
      else if (remark.kind === 'emendation' && !emending) {
        emending = remark;
        whole.push({ kind: 'emendation', remark, runs: (runs = []) });
      }
    }
    addMarks(opening.slice(openingOutside));
  }

  for (let gap = 0; gap <= passage.units.length; gap++) {
    // Most gaps hold nothing but marks, or nothing at all.
    if (passage.gaps.has(gap) || edged.has(gap)) addGap(gap);
    else
      for (const placed of shownAt(gap)) runs.push({ kind: 'mark', placed, spelling: placed.mark });
    addText(passage.units[gap] ?? '', underlines[gap]);
  }
  return whole;
}

/** True where regularising, or simplified script, has made an emendation's two sides the same. */
export const changesNothing = ({ remark, runs }: Run & { kind: 'emendation' }): boolean =>
  remark.replaced === runs.map((run) => (run.kind === 'text' ? run.text : '')).join('');

/** The line that is under all of an emendation's reading or, for a deletion, on both its sides. */
export function lineOf(
  { runs }: Run & { kind: 'emendation' },
  before?: Run,
  after?: Run,
): Underline | undefined {
  const own = runs.filter((run) => run.kind === 'text');
  const lines = new Set(
    (own.length > 0 ? own : [before, after]).map((run) =>
      run?.kind === 'text' ? run.underline : undefined,
    ),
  );
  return lines.size === 1 ? [...lines][0] : undefined;
}
