// Reads the names of a corpus line: `spans` of code points, and the types that are `labelled` in full.
import { z } from 'zod';
import { Refusal } from '../../core/messages/refusal';
import type { Extent } from '../../core/text/book';

/** The types of span that take a 專名線. */
const NAMES = ['name', 'person', 'place', 'state', 'era'];

const claim = z.object({ labelled: z.array(z.string()).refine((types) => types.includes('name')) });
const offset = z.int().nonnegative();
const spansSchema = z.object({ spans: z.array(z.tuple([offset, offset, z.string()])) });

/** Undefined unless the line says that it has every name of `text`. `where` names the line. */
export function namesIn(where: string, line: string, text: string): Extent[] | undefined {
  if (!line.includes('"labelled"')) return undefined;
  const record: unknown = JSON.parse(line.trim());
  if (!claim.safeParse(record).success) return undefined;
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1)! + character.length);
  const spans = spansSchema.safeParse(record).data?.spans;
  if (!spans || spans.some(([from, to]) => from >= to || to >= offsets.length))
    throw new Refusal('{0}: "spans" must list [from, to, type], each within the text', where);
  return spans
    .filter(([, , type]) => NAMES.includes(type))
    .map(([from, to]) => ({ start: offsets[from]!, end: offsets[to]! }));
}
