import {
  compare,
  compareWithModel,
  passagesInB,
  type Comparison,
} from '../../core/editions/compare';
import { Agenda } from '../../core/editions/agenda';
import { LinkedEnds, type GapEnds } from '../../core/editions/linked-ends';
import { contextOf } from '../../core/marks/excerpt';
import type { Proof } from '../../core/marks/proof';
import { addressOf, type Address } from '../../core/text/address';
import { pairKind } from '../../core/text/marks';
import { exportedPassages } from '../../formats/read/word-returned';
import { readBook } from '../../formats/source';
import { index } from '../../rpc/schemas';
import type { OpenBook } from '../document/open-book';
import {
  alignEditions,
  asPrinted,
  readAfresh,
  refuseIfBare,
  type Named,
} from '../pipelines/editions';
import type { Progress } from '../progress';
import { sourcesOf } from './books';
import { checked, uploads } from './checked';
import type { Connection } from './connection';

const MOST_LISTED = 5000;

interface Other {
  readonly id: number;
  /** Null for the model. */
  readonly edition: Named | null;
  readonly agenda: Agenda;
  /** Good for as long as the book is divided into these blocks. */
  prepared?: {
    readonly blocks: readonly object[];
    /** The model's own reading. */
    readonly fresh?: readonly Proof[];
    against(proofs: readonly Proof[]): Comparison;
  };
}

async function differencesFrom(other: Other, book: OpenBook, progress: Progress) {
  const { punctuator } = await book.suggestions.suggester();
  const { state, record } = book.document;
  const [proofs, blocks] = [state.whole(), state.blocks.map(({ passages }) => passages)];
  const { edition, prepared } = other;
  if (
    prepared?.blocks.length !== blocks.length ||
    blocks.some((block, at) => block !== prepared.blocks[at])
  ) {
    const passages = proofs.map(({ passage }) => passage);
    if (edition) {
      const alignment = alignEditions(edition, { name: record.title, passages }, state.fold);
      const theirs = asPrinted(edition.passages);
      other.prepared = { blocks, against: (ours) => compare(alignment, ours, theirs) };
    } else {
      const fresh = await readAfresh(punctuator, passages, progress);
      other.prepared = { blocks, fresh, against: (ours) => compareWithModel(ours, fresh) };
    }
  }
  const { differences, ...figures } = other.prepared!.against(proofs);
  const inB = passagesInB(proofs, differences);
  const linked = new Map<number, LinkedEnds>();
  const endsFrom = (passage: number, gap: number): GapEnds[] => {
    // Only the stops are compared with the model's, so its pairs are not among the differences.
    const theirs = other.prepared!.fresh?.[passage] ?? inB.get(passage)!;
    if (!linked.has(passage)) linked.set(passage, new LinkedEnds(proofs[passage]!, theirs));
    return linked.get(passage)!.from(gap);
  };
  const placed = differences.map(({ passage, gap, ...difference }) => ({
    ...difference,
    inB: contextOf(inB.get(passage)!, gap),
    ends: [...difference.a, ...difference.b].some(pairKind) ? endsFrom(passage, gap) : [],
    address: addressOf(proofs[passage]!.passage, gap),
    confirmed: proofs[passage]!.decisions.get(gap)?.review === 'confirmed',
  }));
  const isDecided = (address: Address): boolean => {
    const { proof, gap = 0 } = state.locate(address) ?? {};
    return proof?.decisions.has(gap) ?? false;
  };
  return {
    ...figures,
    name: edition?.name ?? null,
    total: differences.length,
    differences: other.agenda.arrange(placed, isDecided).slice(0, MOST_LISTED),
  };
}

export function comparingApi(connection: Connection) {
  let last: Other | undefined;
  const comparing = (other: Other, { current = false } = {}) =>
    connection.settled(other.id, current, (book, progress) =>
      differencesFrom(other, book, progress),
    );
  return {
    /** With another edition, or with the model if there are no files. */
    compareWith: checked([index, uploads.nullable()], async (id, files) => {
      const sources = files && sourcesOf(files);
      const edition = sources && {
        name: files[0]!.name,
        passages: exportedPassages(sources) ?? readBook(sources).passages,
      };
      if (edition) refuseIfBare(edition);
      const other = { id, edition, agenda: new Agenda() };
      const comparison = await comparing(other, { current: true });
      last = other;
      return comparison;
    }),

    /** The last comparison, of the book as it now is. */
    comparison: checked([index], (id) => (last?.id === id ? comparing(last) : null)),
  };
}
