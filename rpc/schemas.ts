// What may come in from a window or a book file, checked where it enters.
import { z } from 'zod';
import type { Annotation } from '../core/spans/span';
import { ACTIONS, type Patch } from '../core/edits/edit';
import { EXISTING } from '../core/marks/givens';
import { USUAL_STYLE } from '../core/marks/house-style';
import { MARKS, STOPS } from '../core/marks/marks';
import { DOUBTFUL_BELOW, LABELS, type Decision } from '../core/marks/proof';
import { MARK_SETS, QUOTE_STYLES } from '../core/marks/style';

export const index = z.int().nonnegative();
export const place = z.object({ passage: index, gap: index });
export const share = z.number().min(0).max(1);

const marks = z.array(
  z.object({
    mark: z.enum(MARKS),
    origin: z.enum(['source', 'model', 'transfer', 'scholar']),
    confidence: share,
  }),
);

export const decision: z.ZodType<Decision> = z.object({
  marks,
  review: z.enum(['unread', 'confirmed']),
  answered: z
    .object({ model: z.string(), chances: z.array(share).length(LABELS), marks })
    .nullable(),
});

const stretch = { from: index, to: index };

export const annotation: z.ZodType<Annotation> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('underline'), line: z.enum(['name', 'title']), ...stretch }),
  z.object({ kind: z.literal('comment'), text: z.string(), query: z.boolean(), ...stretch }),
  z.object({
    kind: z.literal('emendation'),
    reading: z.string(),
    collation: z.string(),
    ...stretch,
  }),
  z.object({
    kind: z.enum(['split', 'join', 'heading', 'paragraph', 'note', 'inline']),
    ...stretch,
  }),
]);

export const patch: z.ZodType<Patch> = z.object({
  action: z.enum(ACTIONS),
  gaps: z.array(z.tuple([index, decision.nullable()])),
  add: z.array(annotation).optional(),
  remove: z.array(annotation).optional(),
});

export const style = z.object({ marks: z.enum(MARK_SETS), quotes: z.enum(QUOTE_STYLES) });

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
  /** Whether suggestions follow the book's confirmed gaps. */
  follows: z.boolean().default(true),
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
  device: z.enum(['auto', 'cpu', 'webgpu', 'cuda', 'dml', 'coreml']).default('auto'),
  model: z.string().default('punctuation'),
});

export type BookSettings = z.infer<typeof bookSettings>;
export type Preferences = z.infer<typeof preferences>;
