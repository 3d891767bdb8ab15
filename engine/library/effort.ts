import { leansOnPreviousSql } from '../../core/text/address';
import type { Database } from './database';

export interface Effort {
  readonly day: string;
  /** Gaps confirmed for the first time. */
  readonly characters: number;
  /** Marks that the scholar entered or took out. */
  readonly corrections: number;
}

/** Day by day, over the edits that stand. */
export const effortByDay = (db: Database): Effort[] =>
  db
    .prepare<[], Effort>(
      `SELECT date(made_at, 'localtime') AS day,
         sum(coalesce(before ->> 'review', '') != 'confirmed') AS characters,
         sum(action IN ('mark', 'move', 'delete', 'concordance', 'compare')
           AND (after -> 'marks') IS NOT coalesce(before -> 'marks', after -> '$.answered.marks')) AS corrections
       FROM edits JOIN gap_changes ON edit = id
       WHERE state = 'done' AND action NOT IN ('carry', 'emend', 'correct', 'adopt') AND ${leansOnPreviousSql('gap_changes.address')} AND after ->> 'review' = 'confirmed'
       GROUP BY day HAVING characters > 0 ORDER BY day`,
    )
    .all();
