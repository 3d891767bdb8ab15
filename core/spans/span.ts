import type { Annotated } from './annotated';
import type { Layer } from '../text/layers';
import type { Origin } from '../text/marks';
import type { Address, Stretch } from '../text/address';

/** Each library is one author, and has an id that no other has. */
export type AuthorId = string;

export interface Reply {
  /** The same in every library that has the reply, and in no other reply. */
  readonly id: string;
  readonly author?: AuthorId | null;
  readonly madeAt: string;
  readonly text: string;
}

/** What a scholar attaches to a stretch of text, or to one gap. */
export type Remark =
  /** 專名線, or the wavy 書名線. `confidence` is the model's, for a name that it suggested. */
  | { readonly kind: 'underline'; readonly line: 'name' | 'title'; readonly confidence?: number }
  | {
      readonly kind: 'comment';
      readonly text: string;
      readonly query: boolean;
      readonly resolved?: boolean;
      /** Oldest first. */
      readonly replies?: readonly Reply[];
    }
  /** `reading` replaces a stretch of the base text: on a gap it supplies, and when empty it deletes. */
  | ({
      readonly kind: 'emendation';
      readonly reading: string;
      readonly silent?: boolean;
      /** Words that are supplied or deleted stand after the marks and notes of their gap. */
      readonly late?: boolean;
    } & Annotated)
  /** The text stays as it is: a witness's reading is recorded, or a doubt. Rejected, it is dismissed. */
  | ({ readonly kind: 'variant' } & Annotated);

export const REGROUPINGS = ['split', 'join', 'heading', 'paragraph', 'note', 'inline'] as const;
const DIVISIONS: readonly string[] = [...REGROUPINGS, 'layer'];

/** A correction to how the source was divided into passages. */
export type Division =
  /**
   * `split` is at a gap. `join` (to the paragraph before), `heading` and `paragraph` are at a
   * passage's first gap. `note` is over a stretch, and `inline` is at the first gap of a note.
   */
  | { readonly kind: (typeof REGROUPINGS)[number] }
  /** It gives a paragraph its layer, or none. In a note it holds from its gap on, and parts the note there. */
  | { readonly kind: 'layer'; readonly layer: Layer | null };

/** 初點, 覆校 and 定稿. */
export const STAGES = ['first', 'checking', 'final'] as const;
export type Stage = (typeof STAGES)[number];

/** How far the work on a 卷 has come. It stands before the 卷's first unit of the base text. */
export interface Staging {
  readonly kind: 'stage';
  readonly stage: Stage;
}

/** The scholar has read this one character against the scan, so it is no longer a doubt. */
export interface Proofread {
  readonly kind: 'proofread';
}

export const SPAN_STATES = ['suggested', 'confirmed', 'rejected'] as const;

/** `from` goes by a span's first unit and `to` by its last, so no regrouping moves either. */
export interface Anchored extends Stretch<Address> {
  readonly origin: Origin;
  readonly state: (typeof SPAN_STATES)[number];
  /** Of a comment, an emendation or a variant. It is absent until saved, and null if not known. */
  readonly author?: AuthorId | null;
}

export type Span = (Remark | Division | Staging | Proofread) & Anchored;

export const BY_SCHOLAR = { origin: 'scholar', state: 'confirmed' } as const;

export const isDivision = (span: Span): span is Division & Anchored =>
  DIVISIONS.includes(span.kind);

export const isRemark = (span: Span): span is Remark & Anchored =>
  span.kind !== 'stage' && span.kind !== 'proofread' && !isDivision(span);

export type Comment = Extract<Remark, { kind: 'comment' }> & Anchored;

export type Emendation = Extract<Remark, { kind: 'emendation' }> & Anchored;

export const isEmendation = (span: Span): span is Emendation => span.kind === 'emendation';

/** A book holds at most one span for each key. */
export const keyOf = ({ kind, from, to }: Pick<Span, 'kind' | 'from' | 'to'>): string =>
  `${kind}:${from}:${to}`;
