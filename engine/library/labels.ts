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
import { noteOtherWork } from './work-ids';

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

  private remove(corrections: readonly Correction[]): void {
    const remove = this.db.prepare('DELETE FROM labels WHERE model = ? AND item = ?');
    for (const { item } of corrections) remove.run(this.manifest.name, keyOf(item));
  }

  /** The corrections that hold for an item, and its `own`: those not made on another item `beside` it. */
  private holding(item: Texts, beside: readonly Texts[]): Record<'all' | 'own', Correction[]> {
    const all = correctionsOf([item], this.stored())[0]!;
    const others = new Set(beside.map(keyOf));
    others.delete(keyOf(item));
    return { all, own: all.filter((one) => !others.has(keyOf(one.item))) };
  }

  /**
   * Takes back the item's own corrections or, if it has none, those that it follows. Another item
   * `beside` it so keeps its own, unless that is all there is to take back.
   */
  withdraw(item: Texts, beside: readonly Texts[]): void {
    this.db
      .transaction(() => {
        const { all, own } = this.holding(item, beside);
        this.remove(own.length > 0 ? own : all);
        noteOtherWork(this.db);
      })
      .immediate();
  }

  /** It takes the place of those that held for the item. The items `beside` it keep their own. */
  correct(item: Texts, group: string, label: string, beside: readonly Texts[]): void {
    const { db, manifest } = this;
    db.transaction(() => {
      const { all, own } = this.holding(item, beside);
      const labels = JSON.stringify({ ...merged(all), [group]: label });
      this.remove(own);
      db.prepare('INSERT INTO labels VALUES (?, ?, ?, ?)').run(
        manifest.name,
        keyOf(item),
        labels,
        new Date().toISOString(),
      );
    }).immediate();
  }
}
