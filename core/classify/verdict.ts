import type { ClassifierManifest } from '../model/manifest';
import { linesOf, type ItemWindow } from './encode';
import type { Item, Labelled, Verdict } from './items';

/** The network's outputs for one piece: a row of labels for each group, and for each token. */
export interface WindowScores {
  readonly piece: ItemWindow;
  readonly scores: Float32Array;
  readonly tokenLogits: Float32Array;
}

const rounded = (chance: number): number => Math.round(chance * 10000) / 10000;
export const likeliest = (row: readonly number[]): number => row.indexOf(Math.max(...row));

function normalised(row: readonly number[]): number[] {
  const total = row.reduce((sum, value) => sum + value);
  return row.map((value) => value / (total || 1));
}

/**
 * For each group, its labels' probabilities over the whole item. One label is the mean of the
 * pieces. An aspect is as mentioned as it is in any piece, and felt as in those that mention it.
 */
export function chancesOf(
  { head, groups, labels }: ClassifierManifest,
  readings: readonly WindowScores[],
): number[][] {
  return groups.map((_, group) => {
    const rows = readings.map(({ scores }) =>
      scores.subarray(group * labels.length, (group + 1) * labels.length),
    );
    const sums = labels.map((_, label) => rows.reduce((sum, row) => sum + row[label]!, 0));
    if (head === 'single' || head === 'tokens') return normalised(sums);
    const absent = Math.min(...rows.map((row) => row[0]!));
    return [absent, ...normalised(sums.slice(1)).map((share) => share * (1 - absent))];
  });
}

function partChances(size: number, readings: readonly WindowScores[], parts: number): number[][] {
  const sums = Array.from({ length: parts }, () => ({
    logits: new Array<number>(size).fill(0),
    tokens: 0,
  }));
  for (const { piece, tokenLogits } of readings)
    piece.parts.forEach((part, token) => {
      const sum = sums[part];
      if (sum)
        [sum.logits, sum.tokens] = [
          sum.logits.map((logit, label) => logit + tokenLogits[token * size + label]!),
          sum.tokens + 1,
        ];
    });
  return sums.map(({ logits, tokens }) =>
    normalised(logits.map((logit) => Math.exp(logit / (tokens || 1)))),
  );
}

/** An item with no readings was empty, and gets an empty result of the usual shape. */
export function verdictOf(
  manifest: ClassifierManifest,
  { id, text }: Item,
  readings: readonly WindowScores[],
): Verdict {
  const { head, groups, labels } = manifest;
  const chances = readings.length > 0 ? chancesOf(manifest, readings) : [];
  const labelled = (row: readonly number[] = []): Labelled => ({
    label: labels[likeliest(row)] ?? null,
    scores: Object.fromEntries(row.map((chance, at) => [labels[at]!, rounded(chance)])),
  });
  switch (head) {
    case 'tokens':
      return {
        id,
        text,
        tags: partChances(labels.length, readings, readings.length && Array.from(text).length).map(
          (row) => labels[likeliest(row)]!,
        ),
      };
    case 'multi':
      return {
        id,
        text,
        labels: groups.filter((_, at) => chances[at] && likeliest(chances[at])),
        scores: Object.fromEntries(chances.map((row, at) => [groups[at]!, rounded(row[1]!)])),
      };
    case 'aspects': {
      const aspects = groups.map((group, at) => {
        const row = chances[at] ?? [1];
        return [
          group,
          {
            mentioned: rounded(1 - row[0]!),
            label: likeliest(row) > 0 ? labels[likeliest(row)]! : null,
          },
        ] as const;
      });
      return { id, text, aspects: Object.fromEntries(aspects) };
    }
    case 'single': {
      if (!manifest.capabilities.includes('lines')) return { id, text, ...labelled(chances[0]) };
      const lines = linesOf(text);
      return {
        id,
        text,
        ...labelled(chances[0]),
        lines: partChances(labels.length, readings, lines.length).map((row, at) => ({
          text: lines[at]!,
          ...labelled(row),
        })),
      };
    }
  }
}
