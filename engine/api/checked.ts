import { z } from 'zod';

type Arguments<S extends readonly z.ZodType[]> = { [K in keyof S]: z.output<S[K]> };

/** A function of the API. Its arguments come from a window, and are checked before it runs. */
export function checked<const S extends readonly z.ZodType[], R>(
  schemas: S,
  run: (...args: Arguments<S>) => R,
): (...args: Arguments<S>) => Promise<Awaited<R>> {
  return async (...args): Promise<Awaited<R>> =>
    await run(...(schemas.map((schema, at) => schema.parse(args[at])) as Arguments<S>));
}

/** A file that the scholar gave the window. The engine never opens a path that a window names. */
export const upload = z.object({
  name: z.string().min(1),
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  encoding: z.string().optional(),
});
export const uploads = z.array(upload).min(1);

/** A file for the window to offer for saving. */
export interface Download {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export const download = (name: string, content: Uint8Array | string): Download => ({
  name: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_'),
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content),
});
