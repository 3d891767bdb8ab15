// Gives a book another source: revised files, another reading of the same ones, or another order.
import { Alignment } from '../../core/editions/alignment';
import { Revision } from '../../core/edits/carry';
import type { BookState } from '../../core/edits/book-state';
import { displacedAt, mapped, type Displaced } from '../../core/edits/mapping';
import { isOpener } from '../../core/text/marks';
import { movedExchange } from '../../core/merging/moving';
import { Refusal } from '../../core/messages/refusal';
import { NO_UNIT } from '../../core/scans/tied';
import { addressBefore, addressOf } from '../../core/text/address';
import { blocksOf, passagesOf } from '../../core/text/blocks';
import type { Passage } from '../../core/text/book';
import { inFileOrder } from '../../core/text/file-order';
import type { Fold } from '../../core/text/folding';
import { readBook, type SourceFile } from '../../formats/source';
import { Document } from '../document/document';
import { BookStore, fingerprintOf } from '../library/books';
import type { SignedEdit } from '../library/journal';
import { packPage, ScannedPageStore, unpackPage } from '../library/scanned-pages';
import { WitnessStore } from '../library/witnesses';
import { refuseIfUnrelated } from './editions';

/** The files of the revised book, and for each old file its place among them. */
export interface NewSource {
  readonly files: readonly SourceFile[];
  readonly order: readonly number[];
}

/** A file is replaced by those that hold this share of its text. */
const REPLACING = 0.5;

const passagesIn = (state: BookState, file: number): Passage[] =>
  passagesOf(state.base.blocks.filter(([main]) => main!.file === file));

/** The revised file that holds the first of a text's units that any does, and the share that they hold. */
function foundIn(revised: readonly Passage[], old: readonly Passage[], { keyOf: fold }: Fold) {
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
export function withRevised({ db, id, state, record }: Document, given: readonly SourceFile[]) {
  const files = new BookStore(db).sources(id);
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
    } = foundIn(named >= 0 ? texts[named]! : others, own, state.fold);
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

/** At their places in the old text. */
function displacedBy(revision: Revision, state: BookState): Displaced[] {
  const gaps = state.blocks
    .flatMap(({ proofs }) => proofs)
    .flatMap(({ passage, decisions, partial = [] }) =>
      [...decisions, ...partial].flatMap(([gap, { marks, answered }]) => {
        const address = addressOf(passage, gap);
        const halves =
          marks.some(({ mark }) => isOpener(mark)) && gap < passage.units.length
            ? [address, addressBefore(passage, gap)]
            : [address];
        const matters = marks.length > 0 || answered?.marks.length;
        return matters && halves.some((half) => revision.address(half) === null)
          ? displacedAt(state, address, 'lost', marks)
          : [];
      }),
    );
  const spans = state.spans.all.flatMap((span) => {
    const fate = revision.fateOf(span);
    return fate === 'lost' || fate === 'adopted' ? displacedAt(state, span.from, fate, span) : [];
  });
  return [...gaps, ...spans].sort((a, b) => a.address - b.address);
}

/** What was read on the book's scan, with each character tied to its unit's twin. */
const scannedIn = (revision: Revision, { db, id }: Document): Uint8Array[] =>
  new ScannedPageStore(db, id).packed().map((packed) => {
    const page = unpackPage(packed);
    const ids = page.ids.map((old) => (old === NO_UNIT ? old : (revision.unit(old) ?? NO_UNIT)));
    return packPage({ ...page, ids });
  });

/** The work goes to a new book with all its history, and the old book to the removed ones. */
export function revise(
  old: Document,
  { files, order }: NewSource,
): { document: Document; displaced: Displaced[] } {
  const { db, id, journal, state } = old;
  const { passages, setAside } = readBook(files);
  const revision = new Revision(state, passages, order, state.fold.keyOf);
  const store = new BookStore(db);
  // The same bytes in another encoding share no text, and are the book all the same.
  if (journal.history(1).length > 0 && fingerprintOf(files) !== fingerprintOf(store.sources(id)))
    refuseIfUnrelated(revision.alignment, files[0]!.name, old.record.title);
  function* carried(edits: Iterable<SignedEdit>): Generator<SignedEdit> {
    for (const edit of edits)
      yield {
        ...mapped(edit, revision),
        exchange: edit.exchange && movedExchange(edit.exchange, revision),
      };
  }
  const { scans, cursor, imported, title, settings, uid } = store.record(id);
  const document = db.transaction(() => {
    const made = Document.create(db, {
      ...{
        title,
        settings,
        uid,
        setAside,
        imported: imported === 1,
        files,
        text: blocksOf(passages),
      },
      scanned: scannedIn(revision, old),
      witnesses: new WitnessStore(db, id).all(),
      turns: journal.exchanges.turns(),
      done: carried(journal.edits('done')),
      undone: carried(journal.edits('undone')),
    });
    store.linkScans(made.id, scans);
    const place = cursor === null ? null : revision.address(cursor);
    if (place !== null) store.noteCursor(made.id, place);
    store.setRemoved(id, true);
    return made;
  })();
  return { document, displaced: displacedBy(revision, state) };
}
