import type { Item } from '../../core/classify/items';
import type { ClassifierManifest } from '../../core/model/manifest';
import { jsonLines } from '../../formats/write/jsonl';
import type { Database } from './database';

export type Labels = Readonly<Record<string, string>>;
type Texts = Pick<Item, 'text' | 'pair' | 'before' | 'after'>;

const keyOf = ({ text, pair, before, after }: Texts): string =>
  JSON.stringify({
    text,
    pair: pair || undefined,
    before: before || undefined,
    after: after || undefined,
  });

/** The labels that the scholar has corrected, by the model's name and the item's text. */
export class CorrectedLabels {
  constructor(private readonly db: Database) {}

  of(model: string, item: Texts): Labels {
    return JSON.parse(
      this.db
        .prepare<[string, string], string>('SELECT labels FROM labels WHERE model = ? AND item = ?')
        .pluck()
        .get(model, keyOf(item)) ?? '{}',
    ) as Labels;
  }

  correct(model: string, item: Texts, group: string, label: string): void {
    this.db
      .prepare('INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?)')
      .run(
        model,
        keyOf(item),
        JSON.stringify({ ...this.of(model, item), [group]: label }),
        new Date().toISOString(),
      );
  }

  /** JSONL under the field names that the model was trained with. */
  forTraining({ name, fields }: ClassifierManifest): string {
    const rows = this.db
      .prepare<[string], { item: string; labels: string }>(
        'SELECT item, labels FROM labels WHERE model = ? ORDER BY made_at',
      )
      .all(name);
    return jsonLines(
      rows.map(({ item, labels }) => {
        const { text, pair, ...context } = JSON.parse(item) as Texts;
        const named = Object.entries(JSON.parse(labels) as Labels).map(
          ([group, label]) => [group || fields.label, label] as const,
        );
        return {
          [fields.text]: text,
          ...(fields.pair && { [fields.pair]: pair ?? '' }),
          ...context,
          ...Object.fromEntries(named),
        };
      }),
    );
  }
}
