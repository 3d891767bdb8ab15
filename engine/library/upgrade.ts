// Brings a book of format 1 or 2 to format 3, once: its files go through the present readers, the base
// text is stored, and its whole history goes from offsets to addresses.
import { BookState } from '../../core/edits/book-state';
import { isEmpty, spanOf, type Edit, type Patch } from '../../core/edits/edit';
import { displacedAt, mapped, type Displaced } from '../../core/edits/mapping';
import { reworded } from '../../core/edits/rewording';
import { located } from '../../core/edits/selection';
import { marksAt, type Decision } from '../../core/marks/proof';
import { isEmendation, keyOf, type Span } from '../../core/spans/span';
import { leansOnNext, placeOf, type Address } from '../../core/text/address';
import { blocksOf, type Block } from '../../core/text/blocks';
import { sourceGap } from '../../core/text/book';
import { withoutMarks } from '../../core/text/typed';
import { readBook } from '../../formats/source';
import { BookStore } from './books';
import type { Database } from './database';
import { Journal } from './journal';
import { OffsetMapping, OldAddresses } from './offsets';
import { TextStore } from './texts';

/** The decisions and spans that some edits leave. */
function replayed(edits: readonly Edit[]) {
  const [halves, spans] = [new Map<Address, Decision>(), new Map<string, Span>()];
  for (const edit of edits) {
    for (const { address, after } of edit.gaps)
      if (after) halves.set(address, after);
      else halves.delete(address);
    for (const change of edit.spans)
      if (change.after) spans.set(keyOf(change.after), change.after);
      else spans.delete(keyOf(spanOf(change)));
  }
  return { halves, spans };
}

function hasMarkBefore(state: BookState, address: Address): boolean {
  const { proof, gap } = located(state, address);
  return marksAt(proof, gap).length + sourceGap(proof.passage, gap).notes.length > 0;
}

/**
 * Emendations used to be drawn over the text, and marks and names stood on the words that they replaced.
 * This is what would have moved had they been made now. A supply stood before the marks of its gap.
 */
function ontoEditedText(text: readonly Block[], { state: stored }: Journal): Patch {
  const all = stored.spans();
  const spans = all.filter((span) => !isEmendation(span));
  const unemended = BookState.open(text, { halves: stored, spans, editorial: stored.editorial() });
  const add = all.filter(isEmendation).flatMap((old): Span[] => {
    const { from, to, reading, collation, origin, state, author } = old;
    if (from < to) return [{ ...old, ...(!hasMarkBefore(unemended, from) && { late: false }) }];
    // A supply of marks alone has no words to carry its note.
    const hasNoPlace = collation && !withoutMarks(reading);
    const note = { kind: 'variant', collation, from, to, origin, state, author } as const;
    // One at the head of a paragraph that the scholar split off stays behind the first one's stop.
    const late = leansOnNext(to) && placeOf(unemended.base.blockAt(to), to)?.gap !== 0;
    return [{ ...old, late }, ...(hasNoPlace ? [note] : [])];
  });
  return reworded(unemended, { action: 'carry', add });
}

function displacedIn(
  state: BookState,
  { halves, spans }: ReturnType<typeof replayed>,
  addresses: OldAddresses,
  mapping: OffsetMapping,
): Displaced[] {
  const gaps = [...halves].flatMap(([old, { marks }]) => {
    const isLost = mapping.address(old) === null;
    if (isLost ? marks.length === 0 : addresses.isExact(old)) return [];
    return displacedAt(state, addresses.nearest(old), isLost ? 'lost' : 'moved', marks);
  });
  const others = [...spans.values()].flatMap((old) => {
    const [span, at] = [mapping.span(old), addresses.nearest(old.from)];
    if (!span) return displacedAt(state, at, 'lost', { ...old, from: at, to: at });
    return mapping.isExact(old) ? [] : displacedAt(state, span.from, 'moved', span);
  });
  return [...gaps, ...others].sort((a, b) => a.address - b.address);
}

function upgradeNow(db: Database, id: number): void {
  const store = new BookStore(db);
  const [{ revision, cursor }, files] = [store.record(id), store.sources(id)];
  const { passages, setAside } = readBook(files, { orAsPlainText: true });
  const text = blocksOf(passages);
  store.noteSetAside(id, setAside);
  new TextStore(db, id).add(text);
  store.setParts(id, files);

  const journal = new Journal(db, id, revision);
  const addresses = new OldAddresses(text);
  const [standing, abandoned] = [[...journal.edits('done')], [...journal.edits('abandoned')]];
  const history = addresses.halved([...standing, ...journal.edits('undone')]);
  const [done, undone] = [history.slice(0, standing.length), history.slice(standing.length)];
  const old = replayed(done);
  const mapping = new OffsetMapping(addresses, [...history, ...abandoned], old.halves, old.spans);

  journal.clear();
  for (const edit of abandoned) journal.recordAside(mapped(edit, mapping), 'abandoned');
  for (const edit of done) journal.record(mapped(edit, mapping));
  const { state: stored } = journal;
  const work = { halves: stored, spans: stored.spans(), editorial: stored.editorial() };
  const state = BookState.open(text, work);
  const carry = state.editOf(ontoEditedText(text, journal));
  // It has the same id in every copy that is upgraded after the same edit.
  if (!isEmpty(carry))
    journal.record({ ...journal.signed(carry), uid: `${done.at(-1)!.uid} carry` });
  for (const edit of undone) journal.recordAside(mapped(edit, mapping), 'undone');

  store.setDisplaced(id, displacedIn(state, old, addresses, mapping));
  if (cursor !== null) store.noteCursor(id, addresses.nearest(cursor));
}

/** All of it or none. It does nothing to a book that has its base text already. */
export function upgrade(db: Database, id: number): void {
  const text = new TextStore(db, id);
  // Asked again inside the transaction, in case another process upgraded the book meanwhile.
  if (!text.exists) db.transaction(() => text.exists || upgradeNow(db, id)).immediate();
}
