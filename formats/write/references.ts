// Puts each 校勘記 of a paragraph at the end of its clause, and gives it a lemma.
import { quoteIn, type Style } from '../../core/marks/style';
import type { Run } from '../../core/marks/typeset';
import type { PlacedRemark } from '../../core/spans/placing';
import { isStop, type Mark } from '../../core/text/marks';
import { unitsOf } from '../../core/text/units';

type Noted = PlacedRemark & { kind: 'emendation' | 'variant' };

/** A longer run without a stop is not punctuated yet, and gives a lemma of so many on either side. */
const [LONGEST_CLAUSE, AROUND] = [32, 4];

const wordsOf = (run: Run): string =>
  run.kind === 'emendation' ? run.runs.map(wordsOf).join('') : run.kind === 'text' ? run.text : '';

const charactersOf = (runs: readonly Run[]): string[] =>
  unitsOf(
    runs
      .map(wordsOf)
      .join('')
      .replace(/[\s〔〕]/g, ''),
  );

const cutShort = (units: readonly string[]): string =>
  units.length > LONGEST_CLAUSE
    ? `${units.slice(0, AROUND).join('')}至${units.slice(-AROUND).join('')}`
    : units.join('');

/** A note takes the text's shape of quotes. An apostrophe in a foreign word is none. */
const requoted = (note: string, quotes: Style['quotes']): string =>
  note.replace(/[「」『』“”]|(?<!\p{sc=Latin})[‘’]/gu, (mark) => quoteIn(quotes, mark as Mark));

/** The runs of a paragraph and of its notes, with a `reference` for each 校勘記. None has its number yet. */
export function withReferences(typeset: readonly Run[], quotes: Style['quotes']): Run[] {
  const runs: Run[] = [];
  let clauseStart = 0;
  /** The notes on this clause so far, each with the stretch of `runs` that it is about. */
  let waiting: { remark: Noted; from: number; to: number }[] = [];
  const variantStarts = new Map<Noted, number>();

  const endClause = (): void => {
    if (waiting.length > 0) {
      const clause = charactersOf(runs.slice(clauseStart));
      const isClause = clause.length <= LONGEST_CLAUSE;
      const near = (from: number, to: number): string[] => [
        ...charactersOf(runs.slice(clauseStart, from)).slice(-AROUND),
        ...charactersOf(runs.slice(Math.max(from, clauseStart), to)).slice(-LONGEST_CLAUSE / 2),
        ...charactersOf(runs.slice(to)).slice(0, AROUND),
      ];
      const references = waiting.map(({ remark, from, to }, nth) => {
        // Where no word of the clause is left, the lemma is what was deleted, or the words just before.
        const lemma =
          remark.lemma ||
          (isClause ? clause : near(from, to)).join('') ||
          cutShort(unitsOf(remark.replaced ?? '')) ||
          charactersOf(runs).slice(-AROUND).join('');
        // Only a clause's last number waits for its end, so that no two stand together.
        const at = isClause && nth === waiting.length - 1 ? runs.length : to;
        return { at, entry: { lemma, note: requoted(remark.collation, quotes), number: 0 } };
      });
      for (const { at, entry } of references.reverse())
        runs.splice(at, 0, { kind: 'reference', entry });
    }
    [waiting, clauseStart] = [[], runs.length];
  };

  const wait = (remark: Noted, from: number): void => {
    if (remark.collation) waiting.push({ remark, from, to: runs.length });
  };
  const endsClause = (run: Run): boolean =>
    run.kind === 'mark' && isStop(run.placed.mark) && run.placed.mark !== '、';

  for (const run of typeset) {
    if (run.kind === 'note' || endsClause(run)) endClause();
    runs.push(run.kind === 'note' ? { ...run, runs: withReferences(run.runs, quotes) } : run);
    if (run.kind === 'emendation') {
      wait(run.remark, runs.length - 1);
      if (run.runs.at(-1)?.kind === 'mark' && run.runs.slice(-2).some(endsClause)) endClause();
    } else if (run.kind === 'variant') {
      if (run.edge === 'start') variantStarts.set(run.remark, runs.length);
      else if (!run.remark.unfinished) wait(run.remark, variantStarts.get(run.remark) ?? 0);
    }
  }
  endClause();
  return runs;
}
