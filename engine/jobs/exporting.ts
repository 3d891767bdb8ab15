// Writes out a book of the library as it stands at one moment, whatever is decided in it meanwhile.
import { Teaching } from '../../core/decode/teaching';
import type { BookState } from '../../core/edits/book-state';
import { NOWHERE } from '../../core/edits/edit';
import type { StoredHalves } from '../../core/edits/marked-block';
import { withoutBrokenSourcePairs } from '../../core/edits/redone';
import { unemended } from '../../core/edits/unemended';
import { isName } from '../../core/marks/names';
import type { Proof } from '../../core/marks/proof';
import { phrase, type Phrase } from '../../core/messages/phrase';
import type { AuthorId } from '../../core/spans/span';
import { END, type Address } from '../../core/text/address';
import { passagesOf } from '../../core/text/blocks';
import { byParagraph } from '../../core/text/book';
import type { Target } from '../../formats/targets';
import { Document } from '../document/document';
import { hashOfText } from '../document/text-hash';
import { StoredAnswers } from '../library/answers';
import { AuthorStore } from '../library/authors';
import { BookStore } from '../library/books';
import type { Database } from '../library/database';
import { upgrade } from '../library/upgrade';
import type { Punctuator } from '../models/punctuator';
import { written, type Writing } from '../pipelines/punctuate';
import { unwatched, type Progress } from '../progress';
import { consultedBy, forgivingTestifier } from '../references/serving';
import { Driver } from '../suggesting/driver';
import { afterFiles, filesIn, refuseIfCut, type Range } from './range';

/** The formats that keep to the base text. */
const OVER_BASE_TEXT: readonly Target[] = ['same', 'jsonl', 'csv'];

/** A book with nothing left to read from the library. */
export interface Snapshot extends Pick<Document, 'db' | 'id' | 'record' | 'state'> {
  /** Of each block that has emendations. Those of its removed units are in no proof. */
  readonly halves: readonly (Pick<StoredHalves, 'at'> | undefined)[];
}

export function snapshotOf(db: Database, id: number): Snapshot {
  upgrade(db, id);
  return db.transaction(() => {
    const { record, state } = new Document(db, id);
    for (const block of state.blocks) void block.proofs;
    const halves = state.blocks.map(({ layout, reach }) => {
      const own = layout.emendations.length > 0 ? state.halves.within(reach) : undefined;
      return own && { at: own.get.bind(own) };
    });
    return { db, id, record, state, halves };
  })();
}

interface Exporting {
  /** The path of the library's index of references, which need not exist. */
  readonly index: string;
  /** Told when the references cannot be read. The export goes on without them, as the window does. */
  readonly failed?: (error: unknown) => void;
  readonly progress?: Progress;
  /** Without it, the whole book is written. */
  readonly range?: Range;
}

function driverFor(
  { db, id, record, state }: Snapshot,
  punctuator: Punctuator,
  { index, failed = () => undefined }: Exporting,
): Driver {
  const { fold, pairs, blocks } = state;
  const teaching = new Teaching(fold);
  teaching.replace(
    [],
    blocks.flatMap(({ proofs }) => proofs),
  );
  const cache = new StoredAnswers(db, id);
  const consulted = consultedBy(db, id, index);
  const { pool } = punctuator.processor.runtime;
  const testifier = consulted && forgivingTestifier(consulted, pool, failed);
  const isFinal = (address: Address): boolean => state.volumes.isFinal(address);
  return new Driver(punctuator, record.settings, {
    fold,
    pairs,
    teaching,
    cache,
    testifier,
    isFinal,
  });
}

/** Of those who wrote the book's remarks and replies. */
function namesIn({ db, state }: Snapshot): Map<AuthorId, string> {
  const writers = new Set(
    state.spans.all
      .flatMap((span) => [span, ...((span.kind === 'comment' && span.replies) || [])])
      .map(({ author }) => author),
  );
  const named = new AuthorStore(db).all().filter(({ id, name }) => name && writers.has(id));
  return new Map(named.map(({ id, name }) => [id, name]));
}

/** Without a `punctuator`, it has only the source's marks and the scholar's. */
export function editionOf(
  snapshot: Snapshot,
  writing: Writing,
  punctuator: Punctuator | undefined,
  exporting: Exporting,
): AsyncIterable<Uint8Array> {
  const { progress = unwatched, range } = exporting;
  const {
    db,
    id,
    record: { title, uid },
  } = snapshot;
  const state = punctuator ? snapshot.state : withoutBrokenSourcePairs(snapshot.state);
  const whole = state.whole();
  const book = { title, passages: whole.map(({ passage }) => passage) };
  const base = OVER_BASE_TEXT.includes(writing.to)
    ? passagesOf(state.blocks.map(({ layout }) => layout.base()))
    : undefined;
  const chosen = state.blocksOver(range ?? { from: NOWHERE, to: END });
  const held = writing.to === 'same' ? range : undefined;
  if (held) refuseIfCut(held);
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    const own = byParagraph(book.passages, whole);
    let at = 0;
    // The model reads what comes before a range too, so that its marks are those of the whole book.
    for await (const proofs of punctuator
      ? driverFor(snapshot, punctuator, exporting).through(own)
      : own) {
      const [{ layout }, halves] = [state.blocks[at]!, snapshot.halves[at]];
      const withBase = (proof: Proof): Proof => {
        const passage = base![proof.index]!;
        return {
          ...proof,
          base: halves ? unemended(proof, passage, halves) : { ...proof, passage },
        };
      };
      if (at >= chosen[0]!) {
        const made = base && layout.base() !== layout.passages ? proofs.map(withBase) : proofs;
        yield held ? made.map((proof) => afterFiles(proof, held.files.from)) : made;
      }
      await progress(++at / (chosen.at(-1)! + 1));
      if (at > chosen.at(-1)!) return;
    }
  }
  const [files, { witnesses, pairs }] = [
    filesIn(new BookStore(db).sources(id), held),
    state.editorial,
  ];
  const authors = namesIn(snapshot);
  const provenance = writing.to === 'docx' ? { uid, text: hashOfText(state) } : undefined;
  return written(
    { title, files, book, witnesses, pairs, authors, provenance, paragraphs: paragraphs() },
    writing,
  );
}

/** How much the scholar has added to a book's text and marks. */
export function workIn({
  spans,
}: BookState): Record<'all' | 'comments' | 'notes' | 'names', number> {
  const kept = spans.all.filter(
    (span) => span.state !== 'rejected' && span.kind !== 'stage' && span.kind !== 'proofread',
  );
  return {
    all: kept.length,
    comments: kept.filter(({ kind }) => kind === 'comment').length,
    /** 校勘記. */
    notes: kept.filter((span) => 'collation' in span && span.collation).length,
    names: kept.filter(isName).length,
  };
}

/** What a format cannot show of the edition, if anything. Comments are private, and no part of it. */
export function leftOutBy(to: Target, state: BookState): Phrase | null {
  const { all, comments, notes } = workIn(state);
  if (to === 'same' && all > comments)
    return phrase(
      'the source’s own format leaves out {0} 校勘記, emendations, underlines or divisions; Word keeps them',
      all - comments,
    );
  if (to === 'same' && state.editorial.regularised.length > 0)
    return phrase(
      'the source’s own format keeps its own characters; the other formats show them regularised',
    );
  if (to === 'csv' && notes > 0) return phrase('CSV leaves out {0} 校勘記; Word keeps them', notes);
  return null;
}
