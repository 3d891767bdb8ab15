import { z } from 'zod';
import { halvesOf } from '../../core/edits/edit';
import { carry } from '../../core/editions/carry';
import { compare } from '../../core/editions/compare';
import { contextOf, pageAt, spell } from '../../core/marks/excerpt';
import { index } from '../../rpc/schemas';
import { readBook, type SourceFile } from '../../formats/source';
import { Document } from '../document/document';
import {
  againstModel,
  asPrinted,
  alignEditions,
  refuseIfBare,
  transferredDecisions,
  type Named,
} from '../pipelines/editions';
import type { Upload } from '../models/registry';
import { checked, uploads } from './checked';
import { rule } from './deciding';
import { readOptions, sourcesOf } from './books';
import type { Connection } from './connection';

const MOST_LISTED = 5000;

const named = (files: readonly Upload[]): Named => ({
  name: files[0]!.name,
  passages: readBook(sourcesOf(files)).passages,
});
const own = ({ record, book }: Document): Named => ({
  name: record.title,
  passages: book.passages,
});

/** The work goes to a new book, and the old one to the removed books, so nothing can be lost. */
async function revise(connection: Connection, id: number, files: readonly SourceFile[]) {
  const { document } = connection.book(id);
  const book = readBook(files);
  const punctuator = await connection.services.punctuator(document.record.settings.model);
  const worked = document.ledger.gaps.size + document.ledger.annotations.size > 0;
  const carried = worked
    ? carry(
        alignEditions(punctuator, { name: files[0]!.name, passages: book.passages }, own(document)),
        book.passages,
        document.book.passages,
        document.ledger,
      )
    : undefined;
  const { store } = connection;
  const { title, settings, scans } = store.record(id);
  const revised = document.db.transaction(() => {
    const made = store.add(title, files, book, settings);
    store.linkScans(made, scans);
    if (carried) new Document(document.db, made, { files, book }).rule(carried.patch);
    store.setRemoved(id, true);
    return made;
  })();
  const proofs = document.whole();
  const homeless = (carried?.homeless ?? []).map(({ place: { passage, gap }, work }) => ({
    page: pageAt(proofs[passage]!, gap),
    ...contextOf(proofs[passage]!, gap),
    marks: 'marks' in work ? spell(work.marks) : '',
    annotation: 'marks' in work ? null : work,
  }));
  return { id: revised, homeless };
}

export const editionsApi = (connection: Connection) => ({
  /** Takes another edition's marks for every gap that is not yet confirmed. */
  transferInto: checked([index, uploads], async (id, files) => {
    const { document } = connection.book(id);
    const { model, existing } = document.record.settings;
    const decisions = transferredDecisions(
      await connection.services.punctuator(model),
      named(files),
      own(document),
      existing,
    );
    const gaps = document
      .whole()
      .flatMap(({ index: at, passage, decisions: made }) =>
        [...decisions[at]!].flatMap(([gap, decision]) =>
          made.get(gap)?.review === 'confirmed' ? [] : halvesOf(passage, gap, decision),
        ),
      );
    return rule(connection, id, { action: 'transfer', gaps });
  }),

  /** With another edition, or with the model if there are no files. */
  compareWith: checked([index, uploads.nullable()], async (id, files) => {
    const other = files && named(files);
    if (other) refuseIfBare(other);
    const { document } = await connection.finished(id);
    const punctuator = await connection.services.punctuator(document.record.settings.model);
    const { differences, ...figures } = other
      ? compare(
          alignEditions(punctuator, other, own(document)),
          document.whole(),
          asPrinted(other.passages),
        )
      : await connection.work((progress) => againstModel(punctuator, document.whole(), progress));
    return {
      ...figures,
      total: differences.length,
      differences: differences
        .slice(0, MOST_LISTED)
        .map((difference) => ({ ...difference, place: document.onSheet(difference) })),
    };
  }),

  updateSource: checked([index, uploads], (id, files) => revise(connection, id, sourcesOf(files))),

  /** Reads the same files in another encoding, or with their lines taken otherwise. */
  readAgain: checked([index, readOptions.extend({ encoding: z.string() })], (id, options) => {
    const { files } = connection.book(id).document;
    return revise(connection, id, sourcesOf(files, { field: files[0]!.field, ...options }));
  }),
});
