// A model folder's `manifest.json`, as `docs/reference/files.md` describes it.
import { z } from 'zod';
import { STOPS } from '../text/marks';

export const MODEL_FORMAT = 1;

const share = z.number().min(0).max(1);
const count = z.int().nonnegative();
const hash = z.hex().length(64);
const file = z.object({ name: z.string().regex(/^\w[\w.-]*$/), sha256: hash });
const figures = z.object({ break: z.number(), mark: z.number() });
const source = z.object({ title: z.string(), gaps: count, stops: count });
const common = {
  format: z.literal(MODEL_FORMAT),
  name: z.string().min(1),
  version: z.int().positive(),
  adaptedFrom: hash.nullable(),
  capabilities: z.array(z.string()),
};

const punctuation = z
  .object({
    ...common,
    kind: z.literal('punctuation'),
    /** The networks that this one was trained on from. It has their ids, and runs their adaptations. */
    continues: z.array(hash).optional(),
    /** What the trainer's `finetune` made it from. */
    fineTuned: z
      .object({ base: z.string(), from: z.array(z.string()), gaps: count, date: z.string() })
      .optional(),
    window: z.int().min(16).max(1024),
    margin: count,
    labels: z.object({
      stops: z.array(z.string()).refine((stops) => stops.join() === ['', ...STOPS].join()),
      pairs: z.array(z.string()).length(10),
      names: z.array(z.string()).length(3).optional(),
    }),
    decoding: z.object({
      noStopBelow: share,
      rivalWeight: share.optional(),
      quoteAbove: share,
      titleAbove: share,
      insideWeight: share,
      nameAbove: share.optional(),
      namePower: z.number().positive().optional(),
      noStopInNameAbove: share.optional(),
    }),
    ngrams: z.object({
      bigrams: count,
      counts: z.array(z.object({ order: z.int().min(1).max(8), size: count })),
    }),
    stopMix: z.array(share).length(STOPS.length),
    /** The editor's habits that the network is asked to follow. */
    style: z.array(z.number()).min(1).optional(),
    files: z.object({
      cpu: file,
      gpu: file,
      vocabulary: file,
      ngrams: file,
      lexicon: file.optional(),
    }),
  })
  .refine(
    ({ capabilities, style, files }) =>
      capabilities.includes('style') === Boolean(style) &&
      capabilities.includes('lexicon') === Boolean(files.lexicon),
    'its style or lexicon does not match its capabilities',
  )
  .refine(({ window, margin }) => 4 * margin <= window, 'margin is over a quarter of window');

/** What was learned on top of a punctuation model. */
const adaptation = z.object({
  ...common,
  kind: z.literal('adaptation'),
  adaptedFrom: hash,
  learned: z.object({
    from: z.array(z.string()),
    gaps: count,
    date: z.string(),
    before: figures,
    after: figures,
    sources: z.array(source).optional(),
    /** The model that scored `before`. Where it is absent, that was the base model. */
    against: z.string().optional(),
    /** How many of the gaps were held out and scored. */
    scored: count.optional(),
  }),
  files: z.object({ lessons: file, head: file.optional(), phrases: file.optional() }),
});

const classifier = z.object({
  ...common,
  kind: z.literal('classifier'),
  head: z.enum(['single', 'multi', 'aspects', 'tokens']),
  language: z.enum(['modern', 'classical', 'other']),
  window: z.int().min(16).max(2048),
  tokens: z.object({ start: count, end: count }),
  groups: z.array(z.string()).min(1),
  labels: z.array(z.string()).min(2),
  codes: z.array(z.string()),
  merge: z.array(count),
  fields: z.object({ text: z.string(), pair: z.string(), label: z.string() }),
  files: z.object({ model: file, tokenizer: file, folding: file }),
});

export const manifestSchema = z.discriminatedUnion('kind', [punctuation, adaptation, classifier]);

export type AnyManifest = z.infer<typeof manifestSchema>;
export type Manifest = z.infer<typeof punctuation>;
export type AdaptationManifest = z.infer<typeof adaptation>;
export type ClassifierManifest = z.infer<typeof classifier>;
/** A book or work that was learned from: its confirmed gaps, and how many of them hold a stop. */
export type LessonSource = z.infer<typeof source>;
export type Decoding = Manifest['decoding'];

/** The name by which suggestions and exports cite a model. */
export const modelName = ({ name, version }: Pick<AnyManifest, 'name' | 'version'>): string =>
  `${name}@${version}`;

export const canRun = (
  { files, continues = [] }: Manifest,
  { adaptedFrom }: AdaptationManifest,
): boolean => [files.cpu.sha256, ...continues].includes(adaptedFrom);

/** Whether the adaptation was made on an earlier network than the one that runs it. */
export const isCarried = ({ files }: Manifest, { adaptedFrom }: AdaptationManifest): boolean =>
  files.cpu.sha256 !== adaptedFrom;
