import type { Verdict } from '../../core/classify/items';
import type { ClassifierManifest } from '../../core/model/manifest';
import { named } from '../shell/words';

/** The labels that an item has: one, or one for each aspect that it mentions. */
export const labelsOf = ({ label, labels, aspects, tags }: Verdict): string[] => [
  ...(label ? [label] : []),
  ...(labels ?? []),
  ...new Set(tags),
  ...Object.entries(aspects ?? {}).flatMap(([aspect, found]) => (found.label ? aspect : [])),
];

/** Each of an item's labels as the scholar reads it. */
export function partsOf(verdict: Verdict): string[] {
  const sign = (aspect: string): string =>
    ({ positive: ' +', negative: ' −' })[verdict.aspects?.[aspect]?.label ?? ''] ?? '';
  return labelsOf(verdict).map((label) => named(label) + sign(label));
}

/** For several labels, that of the least certain decision. */
export function confidenceOf({ label, scores, aspects, labels }: Verdict): number {
  const chances = labels
    ? Object.values(scores ?? {})
    : Object.values(aspects ?? {}).map(({ mentioned }) => mentioned);
  return label
    ? (scores?.[label] ?? 0)
    : Math.min(1, ...chances.map((chance) => Math.max(chance, 1 - chance)));
}

/** How many items have each label. Aspects come under their groups, each cut by how it is felt. */
export function distributionOf(
  { head, groups, labels }: ClassifierManifest,
  verdicts: readonly Verdict[],
) {
  const row = (
    name: string,
    found: readonly (string | null | undefined)[],
    kinds: readonly string[],
    major = false,
  ) => {
    const counts = kinds.map((kind) => found.filter((label) => label === kind).length);
    return {
      name,
      major,
      parts: kinds.map((kind, at) => [kind, counts[at]! / (found.length || 1)] as const),
      figure: counts.reduce((sum, count) => sum + count, 0),
    };
  };
  if (head !== 'aspects')
    return (head === 'multi' ? groups : labels).map((name) =>
      row(
        name,
        verdicts.map((verdict) => labelsOf(verdict).find((label) => label === name)),
        [name],
      ),
    );
  const felt = (aspects: readonly string[]): (string | null | undefined)[] =>
    aspects.flatMap((aspect) => verdicts.map((verdict) => verdict.aspects?.[aspect]?.label));
  const kinds = labels.slice(1).reverse();
  return [...new Set(groups.map((aspect) => aspect.split('_')[0]!))].flatMap((group) => {
    const own = groups.filter((aspect) => aspect.startsWith(`${group}_`));
    return own.length > 0
      ? [
          row(group, felt(own), kinds, true),
          ...own.map((aspect) => row(aspect, felt([aspect]), kinds)),
        ]
      : row(group, felt([group]), kinds);
  });
}
