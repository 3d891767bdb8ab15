// Typeset runs as plain text, which has no lines and no small type.
import type { Stretch } from '../text/address';
import { changesNothing, lineOf, type Run, type Underline } from './typeset';

/** An emendation as （old）〔new〕, or as its reading alone if it is silent. */
function spelledOut(run: Run, at: number, runs: readonly Run[]): readonly Run[] {
  if (run.kind !== 'emendation') return [run];
  const { silent, replaced, reading } = run.remark;
  if (silent || changesNothing(run)) return run.runs;
  const underline = lineOf(run, runs[at - 1], runs[at + 1]);
  const text = (words: string): Run => ({ kind: 'text', text: words, underline });
  return [
    ...(replaced ? [text(`（${replaced}）`)] : []),
    ...(reading ? [text('〔'), ...run.runs, text('〕')] : []),
  ];
}

function spelt(run: Run): string {
  if (run.kind === 'text') return run.text;
  if (run.kind === 'mark') return run.spelling;
  if (run.kind !== 'note') return '';
  const inner = plainText(run.runs);
  // A note that is deleted whole stands in the deletion's brackets alone.
  return !inner || run.deleted ? inner : run.brackets[0] + inner + run.brackets[1];
}

/** A wavy line becomes 《》, and a name is set between low lines. */
export function plainText(typeset: readonly Run[]): string {
  const runs = typeset.flatMap(spelledOut);
  const texts = runs.map(spelt);
  const reaches = new Map<Underline, Stretch>();
  runs.forEach((run, at) => {
    const line = run.kind === 'text' && run.underline;
    if (line) reaches.set(line, { from: reaches.get(line)?.from ?? at, to: at });
  });
  const markOf = (run: Run | undefined): string => (run?.kind === 'mark' ? run.placed.mark : '');
  for (const [{ line }, { from, to }] of reaches) {
    const [opener, closer] = line === 'title' ? '《》' : '＿＿';
    if (markOf(runs[from - 1]) === opener && markOf(runs[to + 1]) === closer) continue;
    texts[from] = opener! + texts[from];
    texts[to] += closer!;
  }
  return texts.join('');
}
