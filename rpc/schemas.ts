// What may come in from a window or a book file, checked where it enters.
import { z } from 'zod';
import type { Editorial } from '../core/editions/editorial';
import { VARIANT_KINDS } from '../core/spans/annotated';
import { LONGEST_NAME } from '../core/spans/authorship';
import { SCOPES } from '../core/edits/accepting';
import type { Command } from '../core/edits/command';
import { DIVIDINGS } from '../core/edits/dividing';
import { LONGEST_READING } from '../core/layout/supplying';
import { EXISTING } from '../core/marks/givens';
import { ADDITIONS, USUAL_STYLE } from '../core/marks/house-style';
import { END_SORTS } from '../core/marks/partial';
import { CONNECTIVES, MARKS, STOPS } from '../core/text/marks';
import { DOUBTFUL_BELOW, LABELS, type Decision } from '../core/marks/proof';
import { MARK_SETS, QUOTE_STYLES } from '../core/marks/style';
import { EDITORS } from '../core/model/editors';
import { PURPOSES } from '../core/edits/reviewing';
import { REGROUPINGS, SPAN_STATES, STAGES, type Remark, type Span } from '../core/spans/span';
import type { Address } from '../core/text/address';
import { STANDARDS } from '../core/text/forms';
import { LAYERS } from '../core/text/layers';

export const index = z.int().nonnegative();
export const address = index as unknown as z.ZodType<Address>;
export const share = z.number().min(0).max(1);

export const authorId = z.string().min(1);
export const authorName = z.string().trim().min(1).max(LONGEST_NAME);

const mark = z.enum(MARKS);
const origin = z.enum(['source', 'model', 'transfer', 'scholar']);
const review = z.enum(['unread', 'confirmed']);
const marks = z.array(z.object({ mark, origin, confidence: share, review: review.optional() }));

export const decisionFields = z.object({
  marks,
  review,
  answered: z
    .object({ model: z.string(), chances: z.array(share).length(LABELS), marks })
    .nullable(),
  risk: share.optional(),
  namesRead: z.literal(true).optional(),
  budget: share.optional(),
  only: z.array(z.enum(END_SORTS)).optional(),
  author: authorId.optional(),
}) satisfies z.ZodType<Decision>;

export const line = z.enum(['name', 'title']);
const stretch = { from: address, to: address };

export const LONGEST_SIGLUM = 40;
export const siglum = z.string().trim().min(1).max(LONGEST_SIGLUM);
export const formPair = z.tuple([z.string().min(1), z.string().min(1)]).readonly();

export const witness = z.object({ siglum, name: z.string(), fingerprint: z.string() });

export const editorial: z.ZodType<Editorial> = z.object({
  witnesses: z.array(witness),
  pairs: z.array(formPair),
  regularised: z.array(formPair),
  standard: z.enum(STANDARDS).optional(),
});

const annotated = {
  collation: z.string(),
  lemma: z.string().optional(),
  readings: z
    .array(z.object({ text: z.string(), kind: z.enum(VARIANT_KINDS), sigla: z.array(siglum) }))
    .optional(),
  agreeing: z.array(siglum).optional(),
  long: z.boolean().optional(),
};
const verdicts = [
  z.object({
    kind: z.literal('emendation'),
    reading: z.string().max(LONGEST_READING),
    silent: z.boolean().optional(),
    late: z.boolean().optional(),
    ...annotated,
  }),
  z.object({ kind: z.literal('variant'), ...annotated }),
] as const;

export const reply = z.object({
  id: z.string().min(1),
  author: authorId.nullish(),
  madeAt: z.string(),
  text: z.string(),
});

const remarks = [
  z.object({ kind: z.literal('underline'), line, confidence: share.optional() }),
  z.object({
    kind: z.literal('comment'),
    text: z.string(),
    query: z.boolean(),
    resolved: z.boolean().optional(),
    replies: z.array(reply).optional(),
  }),
  ...verdicts,
] as const;
const remark: z.ZodType<Remark> = z.discriminatedUnion('kind', remarks);

const layer = z.enum(LAYERS).nullable();

// Format 1 had the scholar's own spans alone.
export const span: z.ZodType<Span> = z
  .discriminatedUnion('kind', [
    ...remarks,
    z.object({ kind: z.enum(REGROUPINGS) }),
    z.object({ kind: z.literal('layer'), layer }),
    z.object({ kind: z.literal('proofread') }),
    z.object({ kind: z.literal('stage'), stage: z.enum(STAGES) }),
  ])
  .and(
    z.object({
      ...stretch,
      origin: origin.default('scholar'),
      state: z.enum(SPAN_STATES).default('confirmed'),
      author: authorId.nullish(),
    }),
  );

const kind = z.enum(['quote', 'title']);
const atGap = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ type: z.literal(type), at: address, ...shape });
const onSelection = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ type: z.literal(type), ...stretch, replacing: z.boolean().optional(), ...shape });

export const command: z.ZodType<Command> = z.discriminatedUnion('type', [
  atGap('mark', { mark: z.enum([...STOPS, ...CONNECTIVES]) }),
  atGap('side', { kind, side: z.enum(['opener', 'closer']) }),
  atGap('delete', { which: z.enum(['any', 'stop', 'pair']) }),
  atGap('move', { step: z.literal([1, -1]), which: z.enum([...MARKS, 'pair']).nullable() }),
  atGap('set', {
    marks: z.array(mark),
    ends: z
      .array(z.object({ at: address, sort: z.enum(END_SORTS), marks: z.array(mark) }))
      .optional(),
    origin: z.enum(['transfer', 'scholar']),
  }),
  atGap('accept', {
    scope: z.enum(SCOPES),
    seen: z.object(stretch).nullable(),
    marksOnly: z.boolean().optional(),
  }),
  onSelection('enclose', { kind }),
  onSelection('underline', { line }),
  onSelection('name', { how: z.enum(['confirm', 'reject']) }),
  onSelection('moveName', { end: z.enum(['from', 'to']), step: z.literal([1, -1]) }),
  onSelection('remark', { remark }),
  onSelection('divide', { how: z.enum(DIVIDINGS) }),
  onSelection('layer', { layer }),
  onSelection('settle', {
    verdict: z.discriminatedUnion('kind', verdicts),
    dismissed: z.boolean().optional(),
    instead: span.optional(),
    as: z.enum(['paragraph', 'note']).optional(),
  }),
  z.object({
    type: z.literal('stops'),
    purpose: z.enum(PURPOSES),
    stops: z.array(z.object({ at: address, stop: z.enum(STOPS).nullable() })),
  }),
  z.object({
    type: z.literal('proofread'),
    starts: z.array(address).min(1),
    seen: z.string(),
    reading: z.string().max(LONGEST_READING),
  }),
  z.object({ type: z.literal('leaveOut'), ...stretch }),
  z.object({ type: z.literal('revise'), span, remark: remark.nullable() }),
]);

export const style = z.object({
  marks: z.enum(MARK_SETS),
  quotes: z.enum(QUOTE_STYLES),
  throughout: z.boolean().optional(),
});

// Every field has a default, so that what an earlier release stored stays valid.
export const bookSettings = z.object({
  stops: z
    .array(z.enum(STOPS))
    .min(1)
    .default([...USUAL_STYLE.stops]),
  quotes: z.enum(QUOTE_STYLES).default(USUAL_STYLE.quotes),
  shortNotesStopped: z.boolean().default(USUAL_STYLE.shortNotesStopped),
  terms: z.array(z.string()).default([]),
  existing: z.enum(EXISTING).default('keep'),
  /** It bears only where the source's marks are kept. */
  additions: z.enum(ADDITIONS).default('everywhere'),
  /** Whether suggestions follow the book's confirmed gaps. */
  follows: z.boolean().default(true),
  /** Whether 專名線 are suggested. */
  names: z.boolean().default(false),
  /** Whose habits the suggested stops follow. */
  editor: z.enum(EDITORS).default('usual'),
  /** Null for the default model. */
  model: z.string().nullable().default(null),
  scanOffset: z.int().default(0),
});

export const preferences = z.object({
  locale: z.enum(['system', 'en', 'zh-Hant', 'zh-Hans']).default('system'),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  vertical: z.boolean().default(false),
  font: z.string().default(''),
  size: z.number().min(12).max(48).default(22),
  leading: z.number().min(1.4).max(3).default(2),
  /** A gap is doubtful below this. */
  threshold: share.default(DOUBTFUL_BELOW),
  /** The share of a book's gaps that a review reads. */
  reading: share.default(0.1),
  /** Whether the punctuation step shades the doubts of its other passes too. */
  shadeAll: z.boolean().default(false),
  /** Whether the editor shows its first lesson. */
  firstSteps: z.boolean().default(true),
  device: z.enum(['auto', 'cpu', 'webgpu', 'cuda', 'dml', 'coreml']).default('auto'),
  model: z.string().default('punctuation'),
});

export type BookSettings = z.infer<typeof bookSettings>;
export type Preferences = z.infer<typeof preferences>;
