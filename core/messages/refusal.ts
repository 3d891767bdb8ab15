import { SYSTEM_CAUSES } from './causes';
import { phrase, spell, type Phrase, type Value } from './phrase';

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

const systemCause = (error: unknown): Phrase | undefined => {
  const code = String((error as { code?: unknown } | null)?.code);
  return SYSTEM_CAUSES[/^SQLITE_[A-Z]+/.exec(code)?.[0] ?? code];
};

/** An error as a value in another message. A library's own words stay as they are. */
export const causeOf = (error: unknown): Value =>
  error instanceof Refusal
    ? phrase(error.code, ...error.values)
    : (systemCause(error) ?? messageOf(error));

/** Any error, as it is told to a window. */
export function phraseOf(error: unknown): Phrase {
  const cause = causeOf(error);
  return typeof cause === 'object' ? cause : phrase('unexpected error: {0}', cause);
}
