// Lays a paragraph out in reading order, for the writers that do not follow the source's layout.
import type { PlacedRemark } from '../spans/placing';
import type { Stretch } from '../text/address';
import { sourceGap, type Pause } from '../text/book';
import { sides } from './marks';
import { marksAt, type PlacedMark, type Proof } from './proof';
import { styled, type Style } from './style';

type Comment = PlacedRemark & { kind: 'comment' };
type Variant = PlacedRemark & { kind: 'variant' };
export type Underline = PlacedRemark & { kind: 'underline' };
type Emendation = PlacedRemark & { kind: 'emendation' };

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
      readonly brackets: readonly [string, string];
      readonly runs: readonly Run[];
    }
  | { readonly kind: 'emendation'; readonly remark: Emendation; readonly runs: readonly Run[] }
  | { readonly kind: 'pause'; readonly pause: Pause }
  | { readonly kind: 'variant'; readonly remark: Variant; readonly edge: 'start' | 'end' }
  | { readonly kind: 'comment'; readonly remark: Comment; readonly edge: 'start' | 'end' };

/** `proofs` is a paragraph followed by its notes. */
export function typeset(proofs: readonly Proof[], style: Style, proof: Proof = proofs[0]!): Run[] {
  const { passage } = proof;
  // A comment over several passages is told once, with its last part.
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
      runs[runs.length - 1] = { ...last, text: last.text + text };
    else if (text) runs.push({ kind: 'text', text, underline });
  };

  for (let gap = 0; gap <= passage.units.length; gap++) {
    const { trailing, notes, between, leading, page, pause, marks: own } = sourceGap(passage, gap);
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
          spelling: /^[&\\]/.test(spelling) ? placed.mark : spelling,
        });
      });
    const [closing, opening] = sides(styled(marksAt(proof, gap), style));

    if (emending?.to === gap) [runs, emending] = [whole, undefined];
    for (const remark of edged.get(gap) ?? []) {
      if (remark.to !== gap) continue;
      if (remark.kind === 'emendation' && remark.from === gap)
        runs.push({ kind: 'emendation', remark, runs: [] });
      if (remark.kind === 'variant')
        for (const edge of remark.from === gap ? (['start', 'end'] as const) : (['end'] as const))
          whole.push({ kind: 'variant', remark, edge });
      if (remark.kind !== 'comment') continue;
      if (remark.from === gap) runs.push({ kind: 'comment', remark, edge: 'start' });
      runs.push({ kind: 'comment', remark, edge: 'end' });
    }
    addText(trailing);
    addMarks(closing);
    for (const index of notes) {
      const note = proofs[index - proofs[0]!.index]!;
      const brackets =
        note.passage.brackets[0] === '(' ? (['（', '）'] as const) : note.passage.brackets;
      runs.push({ kind: 'note', brackets, runs: typeset(proofs, style, note) });
    }
    if (pause && gap > 0 && gap < passage.units.length) runs.push({ kind: 'pause', pause });
    addText(between);
    if (page) runs.push({ kind: 'page', label: page });
    addMarks(opening);
    addText(leading);

    for (const remark of edged.get(gap) ?? []) {
      if (remark.from !== gap || remark.to === gap) continue;
      if (remark.kind === 'comment') runs.push({ kind: 'comment', remark, edge: 'start' });
      else if (remark.kind === 'variant') whole.push({ kind: 'variant', remark, edge: 'start' });
      else if (remark.kind === 'emendation' && !emending) {
        emending = remark;
        whole.push({ kind: 'emendation', remark, runs: (runs = []) });
      }
    }
    addText(passage.units[gap] ?? '', underlines[gap]);
  }
  return whole;
}

/** As a plain page prints them. A wavy line becomes 《》, and a name is set between low lines. */
export function plainText(runs: readonly Run[]): string {
  const reaches = new Map<Underline, Stretch>();
  runs.forEach((run, at) => {
    if (run.kind === 'text' && run.underline)
      reaches.set(run.underline, { from: reaches.get(run.underline)?.from ?? at, to: at });
  });
  return runs
    .map((run, at) => {
      if (run.kind === 'mark') return run.spelling;
      if (run.kind === 'note') return run.brackets[0] + plainText(run.runs) + run.brackets[1];
      if (
        run.kind === 'emendation' &&
        run.remark.silent &&
        run.runs.every(({ kind }) => kind === 'text')
      )
        return run.remark.reading;
      if (run.kind === 'emendation')
        return (
          (run.runs.length > 0 ? `（${plainText(run.runs)}）` : '') +
          (run.remark.reading && `〔${run.remark.reading}〕`)
        );
      if (run.kind !== 'text') return '';
      if (!run.underline) return run.text;
      const [open, close] = run.underline.line === 'title' ? '《》' : '＿＿';
      const { from: first, to: last } = reaches.get(run.underline)!;
      const spelt = (other: Run | undefined): string =>
        other?.kind === 'mark' ? other.placed.mark : '';
      if (spelt(runs[first - 1]) === open && spelt(runs[last + 1]) === close) return run.text;
      return (first === at ? open : '') + run.text + (last === at ? close : '');
    })
    .join('');
}
