// Follows a TIFF's chain of directories, so that a folder of large files is listed without reading them.
import { readRange } from '../files';

const NEW_SUBFILE_TYPE = 254;
/** The bits of that tag which mark a thumbnail and a mask. */
const NOT_A_PAGE = 0b101;
const SHORT = 3;

/** The index of each image that is a page. Where the chain breaks, the last is one that cannot be read. */
export async function pagesOfTiff(path: string): Promise<number[]> {
  const bytesAt = async (start: number, length: number): Promise<DataView> =>
    new DataView((await readRange(path, start, length)).bytes.buffer);
  const header = await bytesAt(0, 16);
  const little = header.getUint8(0) === 0x49;
  const numberAt = (view: DataView, at: number, bytes: number): number =>
    bytes === 8
      ? Number(view.getBigUint64(at, little))
      : view[bytes === 4 ? 'getUint32' : 'getUint16'](at, little);
  const isBigTiff = numberAt(header, 2, 2) === 43;
  const [countBytes, entryBytes, offsetBytes] = isBigTiff ? [8, 20, 8] : [2, 12, 4];

  const pages: number[] = [];
  const seen = new Set<number>();
  try {
    let offset = numberAt(header, offsetBytes, offsetBytes);
    while (offset !== 0 && !seen.has(offset)) {
      const directory = await bytesAt(offset, countBytes + entryBytes);
      // Tags are in order, and none comes before this one.
      const hasType = numberAt(directory, countBytes, 2) === NEW_SUBFILE_TYPE;
      const typeBytes = numberAt(directory, countBytes + 2, 2) === SHORT ? 2 : 4;
      const type = hasType ? numberAt(directory, countBytes + 4 + offsetBytes, typeBytes) : 0;
      if (!(type & NOT_A_PAGE)) pages.push(seen.size);
      seen.add(offset);
      const end = offset + countBytes + entryBytes * numberAt(directory, 0, countBytes);
      offset = numberAt(await bytesAt(end, offsetBytes), 0, offsetBytes);
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    pages.push(seen.size);
  }
  return pages.length > 0 ? pages : [0];
}
