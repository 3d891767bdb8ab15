/** What the engine says, by its code: in traditional characters, then in simplified. */
export const engineMessages: Partial<Record<string, readonly [string, string]>> = {};
