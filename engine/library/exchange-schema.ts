// An edit's exchange as a book file has it, checked where it enters.
import { z } from 'zod';
import { ACTIONS } from '../../core/edits/edit';
import {
  isDecision,
  isHalf,
  isSetting,
  isSpan,
  type Key,
  type Value,
} from '../../core/merging/cells';
import type { Exchange } from '../../core/merging/exchange';
import { keyOf } from '../../core/spans/span';
import { STANDARDS } from '../../core/text/forms';
import {
  address,
  authorId,
  decisionFields,
  formPair,
  index,
  reply,
  span,
  witness,
} from '../../rpc/schemas';

const key = z.union([address, z.string().regex(/^(@|[a-z]+:\d+:\d+($|#))/)]);

const value = z.union([
  decisionFields,
  span,
  z.object({ reply }),
  z.object({ resolved: z.literal(true) }),
  z.object({ witness }),
  z.object({ pair: formPair }),
  z.object({ regularised: formPair }),
  z.object({ standard: z.enum(STANDARDS) }),
]);

function belongsAt(at: Key, held: Value): boolean {
  if (isDecision(held) || isHalf(at)) return isDecision(held) && isHalf(at);
  if (isSpan(held)) return keyOf(held) === at;
  return 'reply' in held || 'resolved' in held ? at.includes('#') : isSetting(at);
}

const stamp = z.object({
  uid: z.string().min(1),
  author: authorId.nullable(),
  madeAt: z.string(),
  action: z.enum(ACTIONS),
  size: index,
});

const cell = z
  .object({ key, value: value.nullable(), by: stamp.nullable() })
  .refine((one) => !one.value || belongsAt(one.key, one.value));

const stamped = z.array(z.tuple([key, z.int().min(-1)]));

export const exchange: z.ZodType<Exchange> = z.object({
  intake: z
    .object({
      file: z.string(),
      sender: authorId.nullable(),
      heard: z.array(z.tuple([z.string(), index])),
      stamps: z.array(stamp),
      taken: z.array(stamped.min(1)),
      renewed: stamped,
    })
    .optional(),
  raised: z
    .array(z.object({ id: index, against: authorId.nullable(), cells: z.array(cell).min(1) }))
    .optional(),
  closed: z.array(index).optional(),
  decided: z.array(key).optional(),
});
