/** Something that the user can put right. Its message names the file and the cause. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
