import type { Phrase } from '../../core/messages/phrase';
import type { Standing } from '../../core/review/standing';
import type { Chunk, ChunkSplice } from '../../core/structure/chunks';
import type { Marking, Segment } from '../../core/structure/segments';
import type { Address } from '../../core/text/address';
import type { SourceFile } from '../../formats/source';
import type { BookSettings } from '../../rpc/schemas';

export type ChunkTally = Readonly<Standing>;

/** The edits that could not be saved, and why not. */
export type Unsaved = { readonly count: number; readonly cause: Phrase } | null;

/** All that a window needs of a book but its text. */
export interface Opened {
  readonly id: number;
  readonly title: string;
  readonly language: 'zh-Hans' | 'zh-Hant';
  readonly files: readonly Pick<SourceFile, 'name' | 'format' | 'encoding' | 'lines'>[];
  readonly settings: BookSettings;
  readonly chunks: readonly Chunk[];
  readonly cursor: Address;
  readonly unsaved: Unsaved;
}

/** A chunk's segments in order, each followed by its notes. A chunk goes by its first address. */
export type Contents = readonly (readonly [Address, readonly Segment[]])[];

/** All that a window shows of a book comes to it as these, in the order in which it happened. */
export type BookEvent =
  | { readonly kind: 'opened'; readonly opened: Opened }
  | {
      readonly kind: 'viewed';
      readonly splice?: ChunkSplice;
      readonly dropped: readonly Address[];
      readonly contents: Contents;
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
