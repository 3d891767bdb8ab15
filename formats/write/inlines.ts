// Sets one paragraph as a printed page has it: the emendations made or shown, and each 校勘記 at its clause.
import type { Annotated } from '../../core/editions/annotated';
import { unitsOf } from '../../core/editions/draft';
import { isStop } from '../../core/marks/marks';
import { quoteIn } from '../../core/marks/style';
import { lineOf, type Run, type Underline } from '../../core/marks/typeset';
import type { Layout } from './writer';

type Of<Kind extends Run['kind']> = Extract<Run, { kind: Kind }>;

export interface Entry {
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
  | { readonly kind: 'reference'; readonly entry: Entry };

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

/** The emended words with the new ones in their place, or null where that would lose a mark or a note. */
function corrected({ remark, runs }: Of<'emendation'>, underline?: Underline): Run[] | null {
  const units = unitsOf(remark.reading);
  const texts = runs.filter((run) => run.kind === 'text');
  if (units.length === unitsOf(texts.map(({ text }) => text).join('')).length)
    return runs.map((run) =>
      run.kind === 'text'
        ? { ...run, text: units.splice(0, unitsOf(run.text).length).join('') }
        : run,
    );
  const isPassedOver = (run: Run): boolean => run.kind === 'page' || run.kind === 'comment';
  // The stops within deleted words go with them.
  const goes = (run: Run): boolean =>
    run.kind === 'text' || (!remark.reading && run.kind === 'mark' && isStop(run.placed.mark));
  if (!runs.every((run) => goes(run) || isPassedOver(run))) return null;
  return [{ kind: 'text', text: remark.reading, underline }, ...runs.filter(isPassedOver)];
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
    const made = isMade ? corrected(run, underline) : null;
    if (made) add(made);
    else {
      if (run.runs.length > 0) {
        const bracket = (text: string): Run => ({ kind: 'text', text });
        const deleted = inlinesOf([bracket('（'), ...run.runs, bracket('）')], layout);
        for (const inline of deleted)
          inlines.push(inline.kind === 'text' ? { ...inline, role: 'deleted' } : inline);
      }
      if (remark.reading)
        inlines.push({ kind: 'text', text: `〔${remark.reading}〕`, role: 'supplied', underline });
    }
    wait(remark, from);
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
        inlines.push({ kind: 'note', inlines: inlinesOf(run.runs, layout) });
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
