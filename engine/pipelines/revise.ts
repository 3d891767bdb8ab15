// Gives a book another source: revised files, another reading of the same ones, or another order.
import { Alignment } from '../../core/editions/alignment';
import { Revision } from '../../core/editions/carry';
import type { BookState } from '../../core/edits/book-state';
import { subjectOf } from '../../core/edits/selection';
import { contextOf, pageAt, spell, type Context } from '../../core/marks/excerpt';
import { isOpener } from '../../core/marks/marks';
import { Refusal } from '../../core/messages/refusal';
import type { Span } from '../../core/spans/span';
import { addressBefore, addressOf, type Address } from '../../core/text/address';
import { passagesOf } from '../../core/text/blocks';
import type { Passage } from '../../core/text/book';
import { inFileOrder } from '../../core/text/file-order';
import { readBook, type SourceFile } from '../../formats/source';
import { Document } from '../document/document';
import { BookStore } from '../library/books';
import type { DatedEdit } from '../library/journal';
import { WitnessStore } from '../library/witnesses';
import { refuseIfUnrelated } from './editions';

type Fold = (unit: string) => number;

/** Work that was not carried over as it was, at its place in the old text. */
export interface Homeless extends Context {
  readonly page: string | null;
  readonly marks: string;
  readonly span: Span | null;
  readonly subject: string;
  /** It is an emendation that the revised text has made its own. */
  readonly adopted: boolean;
}

/** The files of the revised book, and for each old file its place among them. */
export interface NewSource {
  readonly files: readonly SourceFile[];
  readonly order: readonly number[];
}

/** A file is replaced by those that hold this share of its text. */
const REPLACING = 0.5;

const passagesIn = (state: BookState, file: number): Passage[] =>
  passagesOf(state.read.map(({ passages }) => passages).filter(([main]) => main!.file === file));

/** The revised file that holds the first of a text's units that any does, and the share that they hold. */
function foundIn(revised: readonly Passage[], old: readonly Passage[], fold: Fold) {
  const alignment = new Alignment(revised, old, fold);
  const files = new Set<number>();
  let [found, units] = [0, 0];
  old.forEach((passage, index) =>
    passage.units.forEach((unit, at) => {
      const twin = alignment.before(index, at);
      units++;
      if (!twin || fold(revised[twin.passage]!.units[twin.gap]!) !== fold(unit)) return;
      found++;
      files.add(revised[twin.passage]!.file);
    }),
  );
  return { files: [...files], share: found / (units || 1), related: alignment.related };
}

/**
 * Each given file takes the place of those whose text it holds, and the book keeps its other files.
 * One that holds none is added at the end.
 */
export function withRevised(
  { files, state, record }: Document,
  given: readonly SourceFile[],
  fold: Fold,
) {
  const ordered = inFileOrder(given);
  const texts = ordered.map((file) => readBook([file]).passages);
  const nameless = ordered.filter(({ name }) => !files.some((file) => file.name === name));
  const others = nameless.length > 0 ? readBook(nameless).passages : [];
  const heirs = files.map((file, at): SourceFile[] => {
    const own = passagesIn(state, at);
    const named = ordered.findIndex(({ name }) => name === file.name);
    const {
      share,
      related,
      files: holders,
    } = foundIn(named >= 0 ? texts[named]! : others, own, fold);
    if (share >= REPLACING)
      return named >= 0 ? [ordered[named]!] : holders.map((holder) => nameless[holder]!);
    if (named >= 0 || (related && files.length === 1))
      throw new Refusal(
        '{0} holds only {1}% of the text of {2}, so it cannot take its place',
        ...[(ordered[named] ?? nameless[0]!).name, Math.round(100 * share), file.name],
      );
    return [file];
  });
  const replaced = files.filter((file, at) => heirs[at]![0] !== file);
  if (replaced.length === 0)
    throw new Refusal(
      '{0} and {1} look unrelated: it revises none of the book’s files',
      ordered[0]!.name,
      record.title,
    );
  const all = [...new Set([...heirs.flat(), ...ordered])];
  return {
    files: all,
    order: heirs.map(([heir]) => all.indexOf(heir!)),
    replaced: replaced.map(({ name }) => name),
  };
}

function homelessIn(state: BookState, revision: Revision): Homeless[] {
  const cite = (address: Address) => {
    const { proof, gap } = state.locate(address) ?? { proof: state.blocks[0]!.proofs[0]!, gap: 0 };
    return { address, page: pageAt(proof, gap), ...contextOf(proof, gap) };
  };
  const gaps = state.blocks
    .flatMap(({ proofs }) => proofs)
    .flatMap(({ passage, decisions }) =>
      [...decisions].flatMap(([gap, { marks, answered }]) => {
        const address = addressOf(passage, gap);
        const halves =
          marks.some(({ mark }) => isOpener(mark)) && gap < passage.units.length
            ? [address, addressBefore(passage, gap)]
            : [address];
        const matters = marks.length > 0 || answered?.marks.length;
        return matters && halves.some((half) => revision.gapAt(half) === undefined)
          ? { ...cite(address), marks: spell(marks), span: null, subject: '', adopted: false }
          : [];
      }),
    );
  const spans = state.spans.all.flatMap((span) => {
    const fate = revision.fateOf(span);
    return fate === 'lost' || fate === 'adopted'
      ? {
          ...cite(span.from),
          marks: '',
          span,
          subject: subjectOf(state, span),
          adopted: fate === 'adopted',
        }
      : [];
  });
  return [...gaps, ...spans].sort((a, b) => a.address - b.address);
}

/** The work goes to a new book with all its history, and the old book to the removed ones. */
export function revise(
  old: Document,
  { files, order }: NewSource,
  fold: Fold,
): { document: Document; homeless: Homeless[] } {
  const { db, id, journal, state } = old;
  const book = readBook(files);
  const revision = new Revision(state, book.passages, order, fold);
  if (journal.history(1).length > 0)
    refuseIfUnrelated(revision.alignment, files[0]!.name, old.record.title);
  function* carried(edits: Iterable<DatedEdit>): Generator<DatedEdit> {
    for (const edit of edits) yield revision.carried(edit);
  }
  const store = new BookStore(db);
  const { scans, cursor, imported, ...record } = store.record(id);
  const document = db.transaction(() => {
    const made = Document.create(
      ...([
        db,
        { ...record, imported: imported === 1 },
        { files, book, witnesses: new WitnessStore(db, id).all() },
      ] as const),
      carried(journal.edits('done')),
      carried(journal.edits('undone')),
    );
    store.linkScans(made.id, scans);
    const place = cursor === null ? undefined : revision.gapAt(cursor);
    if (place !== undefined) store.noteCursor(made.id, place);
    store.setRemoved(id, true);
    return made;
  })();
  return { document, homeless: homelessIn(state, revision) };
}
