import { stringify } from 'csv-stringify/sync';
import { plainText } from '../../core/marks/plain';
import { typeset } from '../../core/marks/typeset';
import { tallyOf } from '../../core/marks/tally';
import type { Writer } from './writer';

export const CSV_HEADER = '\ufefffile,id,page,kind,parent,text,punctuated,doubtful\n';

/** No cell can be taken for a formula by a spreadsheet. */
export const csvLines = (rows: readonly (readonly unknown[])[]): string =>
  stringify(rows as unknown[][], { escape_formulas: true });

/** A row for each passage. The byte-order mark tells a spreadsheet that the file is UTF-8. */
export const writeCsv: Writer = async function* ({ files, paragraphs, style }) {
  yield CSV_HEADER;
  for await (const proofs of paragraphs)
    yield csvLines(
      proofs.map((proof) => {
        const { file, page, kind, parent, units } = (proof.base ?? proof).passage;
        const runs = typeset(proofs, style, proof).filter((run) => run.kind !== 'note');
        return [
          files[file]!.name,
          proof.index,
          page,
          kind,
          parent?.passage,
          units.join(''),
          plainText(runs),
          tallyOf(proof).doubtful,
        ];
      }),
    );
};
