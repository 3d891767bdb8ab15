import { placesOf, type Correction } from '../../core/classify/corrections';
import type { Verdict } from '../../core/classify/items';
import type { ClassifierManifest } from '../../core/model/manifest';
import { csvLines } from './csv';
import { jsonLines } from './jsonl';

export const VERDICT_TARGETS = ['jsonl', 'csv'] as const;

function columnsOf({
  head,
  groups,
  labels,
  capabilities,
}: ClassifierManifest): [string, (verdict: Verdict) => unknown][] {
  if (head === 'tokens') return [['tags', ({ tags }) => tags?.join(' ')]];
  if (head === 'aspects')
    return groups.flatMap((group): ReturnType<typeof columnsOf> => [
      [group, ({ aspects }) => aspects?.[group]?.label],
      [`${group}_mentioned`, ({ aspects }) => aspects?.[group]?.mentioned],
    ]);
  const scores = (head === 'multi' ? groups : labels).map(
    (name): ReturnType<typeof columnsOf>[0] => [
      `score_${name}`,
      (verdict) => verdict.scores?.[name],
    ],
  );
  if (head === 'multi') return [['labels', (verdict) => verdict.labels?.join(' ')], ...scores];
  const lines: ReturnType<typeof columnsOf> = capabilities.includes('lines')
    ? [['lines', (verdict) => verdict.lines?.map(({ label }) => label).join(' ')]]
    : [];
  return [['label', ({ label }) => label], ...scores, ...lines];
}

export function writeVerdicts(
  manifest: ClassifierManifest,
  verdicts: readonly Verdict[],
  to: (typeof VERDICT_TARGETS)[number],
): string {
  if (to === 'jsonl') return jsonLines(verdicts);
  const columns = columnsOf(manifest);
  const rows = verdicts.map((verdict) => [
    verdict.id,
    verdict.text,
    ...columns.map(([, cell]) => cell(verdict)),
  ]);
  return `\ufeff${csvLines([['id', 'text', ...columns.map(([name]) => name)], ...rows])}`;
}

/** JSONL for the trainer, under the model's own field names. It holds no label of the model's. */
export const writeCorrections = (
  { head, fields }: ClassifierManifest,
  corrections: readonly Correction[],
): string =>
  jsonLines(
    corrections.map(({ item: { text, pair, before, after }, labels }) => ({
      [fields.text]: text,
      ...(fields.pair && { [fields.pair]: pair ?? '' }),
      before,
      after,
      ...(head === 'tokens'
        ? { tags: placesOf(text).map((place) => labels[place ?? ''] ?? null) }
        : head === 'single'
          ? { [fields.label]: labels[''] }
          : labels),
    })),
  );
