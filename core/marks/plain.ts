// Typeset runs as plain text, which has no lines and no small type.
import type { Stretch } from '../text/address';
import { lineOf, type Run, type Underline } from './typeset';

function spelt(run: Run, line: Underline | undefined): string {
  if (run.kind === 'text') return run.text;
  if (run.kind === 'mark') return run.spelling;
  if (run.kind === 'note') return run.brackets[0] + plainText(run.runs) + run.brackets[1];
  if (run.kind !== 'emendation') return '';
  const { remark, runs } = run;
  if (remark.silent && runs.every(({ kind }) => kind === 'text')) return remark.reading;
  const old = runs.length > 0 ? `（${plainText(runs, line)}）` : '';
  return old + (remark.reading && `〔${remark.reading}〕`);
}

/** A wavy line becomes 《》, and a name is set between low lines, unless that line is `open` already. */
export function plainText(runs: readonly Run[], open?: Underline): string {
  const lines = runs.map((run, at) => {
    if (run.kind === 'emendation') return lineOf(run, runs[at - 1], runs[at + 1]);
    return run.kind === 'text' ? run.underline : undefined;
  });
  const texts = runs.map((run, at) => spelt(run, lines[at]));
  const reaches = new Map<Underline, Stretch>();
  lines.forEach((line, at) => {
    if (line && line !== open && texts[at])
      reaches.set(line, { from: reaches.get(line)?.from ?? at, to: at });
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
