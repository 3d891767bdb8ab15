// Each is well above any real book. `docs/formats.md` states them.
export const LARGEST_FILE = 256 * 2 ** 20;
export const LARGEST_UNPACKED = 256 * 2 ** 20;
export const DEEPEST_XML = 256;

export const inMegabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;
