import { z } from 'zod';
import { STOPS } from '../marks';

export const MODEL_FORMAT = 1;

const share = z.number().min(0).max(1);
const count = z.int().nonnegative();
const file = z.object({ name: z.string().regex(/^\w[\w.-]*$/), sha256: z.hex().length(64) });

/** A model folder's `manifest.json`, as `docs/models.md` describes it. */
export const manifestSchema = z
  .object({
    format: z.literal(MODEL_FORMAT),
    kind: z.literal('punctuation'),
    name: z.string().min(1),
    version: z.int().positive(),
    adaptedFrom: z.hex().length(64).nullable(),
    capabilities: z.array(z.string()),
    window: z.int().min(16).max(1024),
    margin: count,
    labels: z.object({
      stops: z.array(z.string()).refine((stops) => stops.join() === ['', ...STOPS].join()),
      pairs: z.array(z.string()).length(10),
    }),
    decoding: z.object({ noStopBelow: share, quoteAbove: share, titleAbove: share, insideWeight: share }),
    ngrams: z.object({
      bigrams: count,
      counts: z.array(z.object({ order: z.int().min(1).max(8), size: count })),
    }),
    stopMix: z.array(share).length(STOPS.length),
    files: z.object({ cpu: file, gpu: file, vocabulary: file, ngrams: file }),
  })
  .refine(({ window, margin }) => 4 * margin <= window, 'margin is over a quarter of window');

export type Manifest = z.infer<typeof manifestSchema>;
export type Decoding = Manifest['decoding'];

/** The name by which suggestions and exports cite a model. */
export const modelName = ({ name, version }: Manifest): string => `${name}@${version}`;
