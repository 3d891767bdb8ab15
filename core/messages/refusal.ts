/** A value in a message. One that is itself a refusal is translated with it. */
export type Value = string | number | Refusal;

/**
 * Something that the user can put right. Its message names the file and the cause. Its code is
 * that message's English, in which `{0}`, `{1}` and so on stand for the values.
 */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly values: readonly Value[];

  constructor(
    readonly code: string,
    ...values: Value[]
  ) {
    super(code.replace(/\{(\d)\}/g, (slot, nth: string) => messageOf(values[Number(nth)] ?? slot)));
    this.values = values;
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
