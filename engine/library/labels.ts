import {
  correctionsOf,
  isLabelOf,
  keyOf,
  merged,
  type Correction,
  type Labels,
  type Texts,
} from '../../core/classify/corrections';
import type { ClassifierManifest } from '../../core/model/manifest';
import type { Database } from './database';

/** The labels that the scholar has corrected, for every model of one name. */
export class CorrectedLabels {
  constructor(
    private readonly db: Database,
    private readonly manifest: ClassifierManifest,
  ) {}

  private stored(): Correction[] {
    return this.db
      .prepare<[string], { item: string; labels: string }>(
        'SELECT item, labels FROM labels WHERE model = ? ORDER BY made_at, rowid',
      )
      .all(this.manifest.name)
      .map((row) => ({
        item: JSON.parse(row.item) as Texts,
        labels: JSON.parse(row.labels) as Labels,
      }));
  }

  /** Oldest first, and without labels that only another model of this name has. */
  all(): Correction[] {
    return this.stored().flatMap(({ item, labels }) => {
      const own = Object.entries(labels).filter((entry) => isLabelOf(this.manifest, ...entry));
      return own.length > 0 ? { item, labels: Object.fromEntries(own) } : [];
    });
  }

  of(item: Texts): Labels {
    return merged(correctionsOf([item], this.all())[0]!);
  }

  /** It takes the place of those that held for the item. The items `beside` it keep their own. */
  correct(item: Texts, group: string, label: string, beside: readonly Texts[]): void {
    const { db, manifest } = this;
    db.transaction(() => {
      const earlier = correctionsOf([item, ...beside], this.stored())[0]!;
      const labels = JSON.stringify({ ...merged(earlier), [group]: label });
      const remove = db.prepare('DELETE FROM labels WHERE model = ? AND item = ?');
      for (const one of earlier) remove.run(manifest.name, keyOf(one.item));
      db.prepare('INSERT INTO labels VALUES (?, ?, ?, ?)').run(
        manifest.name,
        keyOf(item),
        labels,
        new Date().toISOString(),
      );
    }).immediate();
  }
}
