// Writes out a book of the library as it stands at one moment, whatever is decided in it meanwhile.
import { Teaching } from '../../core/decode/teaching';
import type { BookState } from '../../core/edits/book-state';
import type { StoredHalves } from '../../core/edits/marked-block';
import { withoutBrokenSourcePairs } from '../../core/edits/redone';
import { unemended } from '../../core/edits/unemended';
import { isName } from '../../core/marks/names';
import type { Proof } from '../../core/marks/proof';
import { phrase, type Phrase } from '../../core/messages/phrase';
import { passagesOf } from '../../core/text/blocks';
import { byParagraph } from '../../core/text/book';
import type { Target } from '../../formats/targets';
import { Document } from '../document/document';
import { StoredAnswers } from '../library/answers';
import { BookStore } from '../library/books';
import type { Database } from '../library/database';
import { upgrade } from '../library/upgrade';
import type { Punctuator } from '../models/punctuator';
import { written, type Writing } from '../pipelines/punctuate';
import { unwatched, type Progress } from '../progress';
import { consultedBy, forgivingTestifier } from '../references/serving';
import { Driver } from '../suggesting/driver';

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
  return new Driver(punctuator, record.settings, { fold, pairs, teaching, cache, testifier });
}

/** Without a `punctuator`, it has only the source's marks and the scholar's. */
export function editionOf(
  snapshot: Snapshot,
  writing: Writing,
  punctuator: Punctuator | undefined,
  exporting: Exporting,
): AsyncIterable<Uint8Array> {
  const { progress = unwatched } = exporting;
  const {
    db,
    id,
    record: { title },
  } = snapshot;
  const state = punctuator ? snapshot.state : withoutBrokenSourcePairs(snapshot.state);
  const whole = state.whole();
  const book = { title, passages: whole.map(({ passage }) => passage) };
  const base = OVER_BASE_TEXT.includes(writing.to)
    ? passagesOf(state.blocks.map(({ layout }) => layout.base()))
    : undefined;
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    const own = byParagraph(book.passages, whole);
    let at = 0;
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
      yield base && layout.base() !== layout.passages ? proofs.map(withBase) : proofs;
      await progress(++at / own.length);
    }
  }
  const [files, { witnesses, pairs }] = [new BookStore(db).sources(id), state.editorial];
  return written({ title, files, book, witnesses, pairs, paragraphs: paragraphs() }, writing);
}

/** How much the scholar has added to a book's text and marks. */
export function workIn({
  spans,
}: BookState): Record<'all' | 'comments' | 'notes' | 'names', number> {
  const kept = spans.all.filter((span) => span.state !== 'rejected' && span.kind !== 'proofread');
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
