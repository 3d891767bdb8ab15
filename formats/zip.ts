import { unzipSync, zipSync, type Unzipped } from 'fflate';
import { messageOf, Refusal } from '../core/messages/refusal';
import { inMegabytes, LARGEST_UNPACKED } from './limits';

export const isZip = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';

/** `what` names the kind of file, for the message if it is damaged. */
export function unzip(
  name: string,
  bytes: Uint8Array,
  what: string,
  limit = LARGEST_UNPACKED,
): Unzipped {
  let unpacked = 0;
  let parts: Unzipped;
  try {
    parts = unzipSync(bytes, {
      filter: ({ originalSize }) => (unpacked += originalSize) <= limit,
    });
  } catch (error) {
    throw new Refusal(`${name}: the ${what} is damaged (${messageOf(error)})`);
  }
  if (unpacked > limit)
    throw new Refusal(
      `${name}: it unpacks to ${inMegabytes(unpacked)}, and the limit is ${inMegabytes(limit)}`,
    );
  return parts;
}

/** A fixed date makes the archive a function of its contents. */
export const zip = (parts: Record<string, Uint8Array>): Uint8Array =>
  zipSync(parts, { mtime: '2000-01-01T12:00:00' });
