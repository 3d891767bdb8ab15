// A TIFF is a chain of directories, one for each image. Following it lists the pages without reading them.

/** Up to `length` bytes of the file from `start`. */
export type ReadAt = (start: number, length: number) => Uint8Array;

const NEW_SUBFILE_TYPE = 254;
/** The bits of that tag which mark a thumbnail and a mask. */
const NOT_A_PAGE = 0b101;
const SHORT = 3;

function readerOf(readAt: ReadAt) {
  const isLittleEndian = readAt(0, 1)[0] === 0x49;
  const numberAt = (start: number, length: number): number => {
    const bytes = Array.from(readAt(start, length));
    if (bytes.length < length) return NaN;
    return (isLittleEndian ? bytes.reverse() : bytes).reduce((sum, byte) => 256 * sum + byte, 0);
  };
  const isBigTiff = numberAt(2, 2) === 43;
  const [countBytes, entryBytes, linkBytes] = isBigTiff ? [8, 20, 8] : [2, 12, 4];
  return { numberAt, countBytes, entryBytes, linkBytes };
}

/** Where the link to each page's directory stands. If the chain breaks, the last leads nowhere. */
export function linksToPages(readAt: ReadAt): number[] {
  const { numberAt, countBytes, entryBytes, linkBytes } = readerOf(readAt);
  const links: number[] = [];
  const seen = new Set([0]);
  for (let link = linkBytes; !seen.has(numberAt(link, linkBytes));) {
    const directory = numberAt(link, linkBytes);
    const count = Number.isSafeInteger(directory) ? numberAt(directory, countBytes) : NaN;
    if (!(count < 2 ** 16)) return [...links, link];
    // Tags are in order, and none comes before this one.
    const tag = directory + countBytes;
    const type =
      numberAt(tag, 2) === NEW_SUBFILE_TYPE
        ? numberAt(tag + 4 + linkBytes, numberAt(tag + 2, 2) === SHORT ? 2 : 4)
        : 0;
    if (!(type & NOT_A_PAGE)) links.push(link);
    seen.add(directory);
    link = tag + entryBytes * count;
  }
  return links.length > 0 ? links : [linkBytes];
}

/** Changes a file's header so that a page comes first. Returns whether there is such a page. */
export function putPageFirst(bytes: Uint8Array, index: number): boolean {
  const readAt: ReadAt = (start, length) => bytes.subarray(start, start + length);
  const { linkBytes } = readerOf(readAt);
  const link = linksToPages(readAt)[index];
  if (link === undefined || link + linkBytes > bytes.length) return false;
  bytes.copyWithin(linkBytes, link, link + linkBytes);
  return true;
}
