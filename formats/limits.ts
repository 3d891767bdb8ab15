// Each is well above any real book. `docs/reference/reading.md` states them.
import { Refusal } from '../core/messages/refusal';

export const LARGEST_FILE = 256 * 2 ** 20;
export const LARGEST_UNPACKED = 256 * 2 ** 20;
export const DEEPEST_XML = 256;
/** Old pages leave tags open by the hundred. */
export const DEEPEST_HTML = 4096;
export const MOST_MARKDOWN_SIGNS = 4000;
export const MOST_MARKS_IN_A_ROW = 1000;

export const inMegabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

export const tooDeep = (name: string, limit: number): Refusal =>
  new Refusal('{0}: its elements are nested more than {1} deep', name, limit);
