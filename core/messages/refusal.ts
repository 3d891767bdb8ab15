import { knownCause } from './causes';
import { isVerbatim, phrase, spell, verbatim, type Phrase, type Value } from './phrase';

export type { Phrase, Value };

/** Something that the user can put right. Its message names the file and the cause. */
export class Refusal extends Error implements Phrase {
  override name = 'Refusal';
  readonly values: readonly Value[];

  constructor(
    readonly code: string,
    ...values: Value[]
  ) {
    super(spell({ code, values }));
    this.values = values;
  }

  static from({ code, values }: Phrase): Refusal {
    return new Refusal(code, ...values);
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** An error as a value in another message. One that has no translation is verbatim. */
export const causeOf = (error: unknown): Phrase =>
  error instanceof Refusal
    ? phrase(error.code, ...error.values)
    : (knownCause(error) ?? verbatim(messageOf(error)));

/** Any error, as it is told to a window. */
export function phraseOf(error: unknown): Phrase {
  const cause = causeOf(error);
  return isVerbatim(cause) ? phrase('unexpected error: {0}', cause) : cause;
}
