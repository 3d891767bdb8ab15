// Sets one paragraph as a printed page has it: the emendations made or shown, and each 校勘記 at its clause.
import type { Annotated } from '../../core/spans/annotated';
import { isStop } from '../../core/text/marks';
import { quoteIn } from '../../core/marks/style';
import { lineOf, type Run, type Underline } from '../../core/marks/typeset';
import { unitsOf } from '../../core/text/units';
import type { Layout } from './writer';

type Of<Kind extends Run['kind']> = Extract<Run, { kind: Kind }>;

export interface CollationNote {
  readonly lemma: string;
  readonly note: string;
  /** Within its 卷. It is given once the order of the page is settled. */
  number: number;
}

export type Inline =
  | (Of<'text'> & { readonly role?: 'deleted' | 'supplied' | 'mark' })
  | Of<'comment' | 'page'>
  | { readonly kind: 'note'; readonly inlines: readonly Inline[] }
  /** The number of a note that follows the paragraph. */
  | { readonly kind: 'callout'; readonly number: number }
  | { readonly kind: 'reference'; readonly entry: CollationNote };

/** A longer run without a stop is not punctuated yet, and gives a lemma of so many on either side. */
const [LONGEST_CLAUSE, AROUND] = [32, 4];

const isPrinted = (inline: Inline): inline is Of<'text'> =>
  inline.kind === 'text' && inline.role !== 'deleted' && inline.role !== 'mark';

const charactersOf = (inlines: readonly Inline[]): string[] =>
  unitsOf(
    inlines
      .filter(isPrinted)
      .map(({ text }) => text)
      .join('')
      .replace(/[\s〔〕]/g, ''),
  );

/** The inlines of a reading, between 〔 and 〕. */
function asSupplied(inlines: readonly Inline[], underline?: Underline): Inline[] {
  const bracket = (text: string): Inline => ({ kind: 'text', text, underline });
  const all: Inline[] = [];
  for (const inline of [bracket('〔'), ...inlines, bracket('〕')]) {
    const last = all.at(-1);
    if (inline.kind !== 'text' || inline.role) all.push(inline);
    else if (
      last?.kind === 'text' &&
      last.role === 'supplied' &&
      last.underline === inline.underline
    )
      all[all.length - 1] = { ...last, text: last.text + inline.text };
    else all.push({ ...inline, role: 'supplied' });
  }
  return all;
}

export function inlinesOf(runs: readonly Run[], layout: Layout): Inline[] {
  const inlines: Inline[] = [];
  let clauseStart = 0;
  /** The notes on this clause so far, each with the stretch of `inlines` that it is about. */
  let waiting: { remark: Annotated; from: number; to: number }[] = [];
  const variantStarts = new Map<Annotated, number>();

  const endClause = (): void => {
    if (waiting.length > 0) {
      const clause = charactersOf(inlines.slice(clauseStart));
      const isClause = clause.length <= LONGEST_CLAUSE;
      const near = (from: number, to: number): string[] => [
        ...charactersOf(inlines.slice(clauseStart, from)).slice(-AROUND),
        ...charactersOf(inlines.slice(Math.max(from, clauseStart), to)).slice(-LONGEST_CLAUSE / 2),
        ...charactersOf(inlines.slice(to)).slice(0, AROUND),
      ];
      const references = waiting.map(({ remark, from, to }, nth) => {
        const lemma = remark.lemma || (isClause ? clause : near(from, to)).join('');
        // Only a clause's last number waits for its end, so that no two stand together.
        const at = isClause && nth === waiting.length - 1 ? inlines.length : to;
        return { at, entry: { lemma, note: remark.collation, number: 0 } };
      });
      for (const { at, entry } of references.reverse())
        inlines.splice(at, 0, { kind: 'reference', entry });
    }
    [waiting, clauseStart] = [[], inlines.length];
  };

  const wait = (remark: Annotated, from: number): void => {
    if (remark.collation) waiting.push({ remark, from, to: inlines.length });
  };

  const emend = (run: Of<'emendation'>, before?: Run, after?: Run): void => {
    const { remark } = run;
    const from = inlines.length;
    const underline = lineOf(run, before, after);
    const whole = remark.stored.kind === 'emendation' ? remark.stored : remark;
    const isMade = whole.silent || (layout.emendations === 'made' && whole.collation !== '');
    if (!isMade && remark.replaced)
      inlines.push(
        { kind: 'text', text: '（', role: 'deleted' },
        { kind: 'text', text: remark.replaced, role: 'deleted', underline },
        { kind: 'text', text: '）', role: 'deleted' },
      );
    const reading = inlinesOf(run.runs, layout);
    for (const inline of isMade || !remark.reading ? reading : asSupplied(reading, underline))
      inlines.push(inline);
    wait(remark, from);
    const last = run.runs.at(-1)?.kind === 'mark' ? run.runs.slice(-2) : [];
    if (last.some((one) => one.kind === 'mark' && isStop(one.placed.mark))) endClause();
  };

  const add = (list: readonly Run[]): void =>
    list.forEach((run, at) => {
      if (run.kind === 'mark') {
        const { mark } = run.placed;
        if (isStop(mark) && mark !== '、') endClause();
        const text = layout.vertical ? quoteIn('corner', mark) : run.spelling;
        inlines.push({ kind: 'text', text, role: 'mark' });
      } else if (run.kind === 'note') {
        endClause();
        const inner = inlinesOf(run.runs, layout);
        if (inner.length > 0) inlines.push({ kind: 'note', inlines: inner });
      } else if (run.kind === 'emendation') emend(run, list[at - 1], list[at + 1]);
      else if (run.kind === 'variant') {
        if (run.edge === 'start') variantStarts.set(run.remark, inlines.length);
        else if (!run.remark.unfinished) wait(run.remark, variantStarts.get(run.remark) ?? 0);
      } else if (run.kind === 'pause') {
        // 過片 is a gap of two characters.
        if (run.pause === 'stanza')
          inlines.push({ kind: 'text', text: '\u3000\u3000', role: 'mark' });
      } else inlines.push(run);
    });

  add(runs);
  endClause();
  return inlines;
}
