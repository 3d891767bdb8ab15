import { z } from 'zod';
import { halvesOf } from '../../core/edits/edit';
import { carry } from '../../core/editions/carry';
import { compare } from '../../core/editions/compare';
import { contextOf, pageAt, spell } from '../../core/marks/excerpt';
import { index } from '../../rpc/schemas';
import { readBook, type SourceFile } from '../../formats/source';
import { Desk } from '../document/document';
import {
  againstModel,
  asPrinted,
  collate,
  refuseIfBare,
  transferredDecisions,
  type Named,
} from '../pipelines/editions';
import type { Upload } from '../models/registry';
import { checked, uploads } from './checked';
import { rule } from './deciding';
import { readOptions, sourcesOf } from './books';
import type { Visit } from './connection';

const MOST_LISTED = 5000;

const named = (files: readonly Upload[]): Named => ({
  name: files[0]!.name,
  passages: readBook(sourcesOf(files)).passages,
});
const own = ({ record, book }: Desk): Named => ({ name: record.title, passages: book.passages });

/** The work goes to a new book, and the old one to the removed books, so nothing can be lost. */
async function revise(visit: Visit, id: number, files: readonly SourceFile[]) {
  const { desk } = visit.sitting(id);
  const book = readBook(files);
  const punctuator = await visit.services.punctuator(desk.record.settings.model);
  const worked = desk.ledger.gaps.size + desk.ledger.annotations.size > 0;
  const carried = worked
    ? carry(
        collate(punctuator, { name: files[0]!.name, passages: book.passages }, own(desk)),
        book.passages,
        desk.book.passages,
        desk.ledger,
      )
    : undefined;
  const { shelf } = visit;
  const { title, settings, scans } = shelf.record(id);
  const revised = desk.db.transaction(() => {
    const made = shelf.add(title, files, book, settings);
    shelf.linkScans(made, scans);
    if (carried) new Desk(desk.db, made, { files, book }).rule(carried.ruling);
    shelf.setRemoved(id, true);
    return made;
  })();
  const proofs = desk.whole();
  const homeless = (carried?.homeless ?? []).map(({ place: { passage, gap }, work }) => ({
    page: pageAt(proofs[passage]!, gap),
    ...contextOf(proofs[passage]!, gap),
    marks: 'marks' in work ? spell(work.marks) : '',
    annotation: 'marks' in work ? null : work,
  }));
  return { id: revised, homeless };
}

export const editionsApi = (visit: Visit) => ({
  /** Takes another edition's marks for every gap that is not yet confirmed. */
  transferInto: checked([index, uploads], async (id, files) => {
    const { desk } = visit.sitting(id);
    const { model, existing } = desk.record.settings;
    const decisions = transferredDecisions(
      await visit.services.punctuator(model),
      named(files),
      own(desk),
      existing,
    );
    const gaps = desk
      .whole()
      .flatMap(({ index: at, passage, decisions: made }) =>
        [...decisions[at]!].flatMap(([gap, decision]) =>
          made.get(gap)?.review === 'confirmed' ? [] : halvesOf(passage, gap, decision),
        ),
      );
    return rule(visit, id, { action: 'transfer', gaps });
  }),

  /** With another edition, or with the model if there are no files. */
  compareWith: checked([index, uploads.nullable()], async (id, files) => {
    const other = files && named(files);
    if (other) refuseIfBare(other);
    const { desk } = await visit.finished(id);
    const punctuator = await visit.services.punctuator(desk.record.settings.model);
    const { differences, ...figures } = other
      ? compare(collate(punctuator, other, own(desk)), desk.whole(), asPrinted(other.passages))
      : await visit.work((progress) => againstModel(punctuator, desk.whole(), progress));
    return {
      ...figures,
      total: differences.length,
      differences: differences
        .slice(0, MOST_LISTED)
        .map((difference) => ({ ...difference, place: desk.onSheet(difference) })),
    };
  }),

  updateSource: checked([index, uploads], (id, files) => revise(visit, id, sourcesOf(files))),

  /** Reads the same files in another encoding, or with their lines taken otherwise. */
  readAgain: checked([index, readOptions.extend({ encoding: z.string() })], (id, options) => {
    const { files } = visit.sitting(id).desk;
    return revise(visit, id, sourcesOf(files, { field: files[0]!.field, ...options }));
  }),
});
