import type { Displaced } from '../../core/edits/mapping';
import type { Phrase } from '../../core/messages/phrase';
import type { ReviewTally } from '../../core/review/tally';
import type { Chunk, ChunkSplice } from '../../core/structure/chunks';
import type { Marking, Segment } from '../../core/structure/segments';
import { addressOf, type Address } from '../../core/text/address';
import { OPENING } from '../../core/text/book';
import { languageOf } from '../../core/text/script';
import { noticeOf } from '../../core/text/set-aside';
import type { BookSettings } from '../../rpc/schemas';
import { BookStore, type FileRecord } from '../library/books';
import type { Document } from './document';

export type ChunkTally = Readonly<ReviewTally>;

/** The edits that could not be saved, and why not. */
export type Unsaved = { readonly count: number; readonly cause: Phrase } | null;

/** All that a window needs of a book but its text. */
export interface Opened {
  readonly id: number;
  readonly title: string;
  readonly language: 'zh-Hans' | 'zh-Hant';
  readonly files: readonly FileRecord[];
  readonly settings: BookSettings;
  readonly chunks: readonly Chunk[];
  readonly cursor: Address;
  readonly unsaved: Unsaved;
  /** Work that had to move when the book came from an earlier release, until the scholar has seen it. */
  readonly displaced: readonly Displaced[];
  /** Says what the text lacks of its source. */
  readonly setAside: Phrase | null;
}

export function openedOf(
  { db, id, state, files }: Document,
  chunks: readonly Chunk[],
  unsaved: Unsaved,
): Opened {
  const { title, settings, cursor, displaced, setAside } = new BookStore(db).record(id);
  const prose =
    state.blocks.find(({ passages }) => passages[0]!.kind !== 'heading') ?? state.blocks[0]!;
  return {
    ...{ id, title, settings, chunks, unsaved, files, displaced },
    setAside: noticeOf(setAside),
    language: languageOf(state.blocks.slice(0, OPENING).flatMap(({ passages }) => passages)),
    cursor: cursor === null ? addressOf(prose.passages[0]!, 0) : state.nearest(cursor),
  };
}

/** A chunk's segments in order, each followed by its notes. A chunk goes by its first address. */
export type ChunkSegments = readonly (readonly [Address, readonly Segment[]])[];

/** All that a window shows of a book comes to it as these, in the order in which it happened. */
export type BookEvent =
  | { readonly kind: 'opened'; readonly opened: Opened }
  | {
      readonly kind: 'viewed';
      readonly splice?: ChunkSplice;
      readonly dropped: readonly Address[];
      readonly contents: ChunkSegments;
    }
  | { readonly kind: 'marked'; readonly markings: readonly Marking[]; readonly edited: boolean }
  | {
      readonly kind: 'tallied';
      readonly tallies: readonly (readonly [Address, ChunkTally])[];
      /** The gaps that hold an unclosed mark, or one of a pair that crosses another. */
      readonly flagged?: readonly Address[];
    }
  | { readonly kind: 'configured'; readonly settings: BookSettings }
  | { readonly kind: 'unsaved'; readonly unsaved: Unsaved }
  /** The work has moved to a book with a revised source. */
  | { readonly kind: 'revised'; readonly to: number };
