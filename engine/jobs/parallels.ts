// The report of a library book's quotations, over its edited text.
import { baseText } from '../../core/editions/collate';
import { REPORT_WRITERS } from '../../formats/write/parallels';
import type { Database } from '../library/database';
import { indexBeside } from '../library/references';
import type { Progress } from '../progress';
import { quotationsOf } from '../references/parallels';
import { References } from '../references/references';
import { consultedBy } from '../references/serving';
import { snapshotOf } from './exporting';

export interface ReportOrder {
  readonly to: keyof typeof REPORT_WRITERS;
}

export async function reportOf(db: Database, id: number, { to }: ReportOrder, progress: Progress) {
  const { record, state } = snapshotOf(db, id);
  const passages = state.whole().map(({ passage }) => passage);
  const consulted = consultedBy(db, id, indexBeside(db.name));
  const quotations = consulted
    ? await References.using(consulted.index, (references) =>
        quotationsOf(references, consulted, passages, progress, state.fold),
      )
    : [];
  return [
    ...REPORT_WRITERS[to]({ title: record.title, base: baseText(passages), quotations }),
  ].join('');
}
