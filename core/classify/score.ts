import { firstWhere } from '../text/address';
import type { ClassifierManifest } from '../model/manifest';
import type { Item, Verdict } from './items';

/** Each is a share from 0 to 1, and a mean over the groups where there are several. */
export interface ClassifierScores {
  readonly items: number;
  readonly accuracy: number;
  readonly macroF1: number;
  /** With the labels merged as the manifest says: a poem's five into three. */
  readonly mergedMacroF1?: number;
  /** Of whether each group applies. */
  readonly auc?: number;
  readonly aucs?: Readonly<Record<string, number>>;
}

interface Case {
  readonly gold: number;
  readonly found: number;
  readonly present: number;
}

const mean = (values: readonly number[]): number =>
  Math.round((10000 * values.reduce((sum, value) => sum + value, 0)) / values.length) / 10000;

function macroF1(cases: readonly Case[], merged: (label: number) => number): number {
  const pairs = cases.map(({ gold, found }) => [merged(gold), merged(found)]);
  const count = (test: (pair: number[]) => boolean): number => pairs.filter(test).length;
  return mean(
    [...new Set(pairs.flat())].map(
      (label) =>
        (2 * count(([gold, found]) => gold === label && found === label)) /
        (count(([gold]) => gold === label) + count(([, found]) => found === label)),
    ),
  );
}

/** The chance that a case where the group applies outranks one where it does not. NaN without both. */
function auc(cases: readonly Case[]): number {
  const absent = Float64Array.from(
    cases.filter(({ gold }) => gold === 0),
    ({ present }) => present,
  ).sort();
  const below = (limit: number, orEqual: boolean): number =>
    firstWhere(absent.length, (at) => (orEqual ? absent[at]! > limit : absent[at]! >= limit));
  return mean(
    cases
      .filter(({ gold }) => gold > 0)
      .map(({ present }) => (below(present, false) + below(present, true)) / (2 * absent.length)),
  );
}

/** The index of a label as a data file spells it, or -1. */
export const labelIndex = ({ labels, codes }: ClassifierManifest, spelt: string): number =>
  codes.includes(spelt) ? codes.indexOf(spelt) : labels.indexOf(spelt);

/** Undefined where no item has a label that the model knows. */
export function scoreVerdicts(
  manifest: ClassifierManifest,
  items: readonly Item[],
  verdicts: readonly Verdict[],
): ClassifierScores | undefined {
  const { groups, labels, merge, head } = manifest;
  const caseOf = (
    { aspects, label, labels: applying, scores }: Verdict,
    group: string,
  ): Omit<Case, 'gold'> => {
    if (aspects)
      return {
        found: Math.max(labels.indexOf(aspects[group]!.label ?? ''), 0),
        present: aspects[group]!.mentioned,
      };
    return applying
      ? { found: Number(applying.includes(group)), present: scores?.[group] ?? 0 }
      : { found: labels.indexOf(label ?? ''), present: 0 };
  };
  const byGroup = groups
    .map((group) => ({
      group,
      cases: items
        .flatMap((item, at) =>
          item.text.trim()
            ? [
                {
                  gold: labelIndex(manifest, item.gold?.[group] ?? ''),
                  ...caseOf(verdicts[at]!, group),
                },
              ]
            : [],
        )
        .filter(({ gold }) => gold >= 0),
    }))
    .filter(({ cases }) => cases.length > 0);
  if (byGroup.length === 0 || head === 'tokens') return undefined;
  const aucs =
    head === 'single'
      ? []
      : byGroup
          .map(({ group, cases }) => [group, auc(cases)] as const)
          .filter(([, value]) => Number.isFinite(value));
  return {
    items: Math.max(...byGroup.map(({ cases }) => cases.length)),
    accuracy: mean(
      byGroup.map(({ cases }) => mean(cases.map(({ gold, found }) => Number(gold === found)))),
    ),
    macroF1: mean(byGroup.map(({ cases }) => macroF1(cases, (label) => label))),
    ...(merge.length > 0 && {
      mergedMacroF1: mean(byGroup.map(({ cases }) => macroF1(cases, (label) => merge[label]!))),
    }),
    ...(aucs.length > 0 && {
      auc: mean(aucs.map(([, value]) => value)),
      aucs: Object.fromEntries(aucs),
    }),
  };
}
