import AdmZip from 'adm-zip';
import { zipSync, type Unzipped, type Zippable } from 'fflate';
import type { Phrase } from '../core/messages/phrase';
import { messageOf, Refusal } from '../core/messages/refusal';
import { inMegabytes, LARGEST_UNPACKED } from './limits';

export const isZip = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';

/** Checks each part's checksum. `what` names the kind of file, for the message if it is damaged. */
export function unzip(
  name: string,
  bytes: Uint8Array,
  what: Phrase,
  limit = LARGEST_UNPACKED,
): Unzipped {
  let unpacked: number;
  try {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const entries = new AdmZip(buffer, { noSort: true }).getEntries();
    if (entries.some(({ entryName }) => /\p{Cc}/u.test(entryName)))
      throw new Error('bad part name');
    unpacked = entries.reduce((sum, { header }) => sum + header.size, 0);
    if (unpacked <= limit)
      return Object.fromEntries(
        entries.map((entry) => [entry.entryName, entry.getData() as Buffer<ArrayBuffer>]),
      );
  } catch (error) {
    const cause = messageOf(error).replace(/^ADM-ZIP: | *\{0\}/g, '');
    throw new Refusal('{0}: the {1} is damaged ({2})', name, what, cause);
  }
  throw new Refusal(
    '{0}: it unpacks to {1}, and the limit is {2}',
    name,
    inMegabytes(unpacked),
    inMegabytes(limit),
  );
}

/** A fixed date makes the archive a function of its contents. */
export const zip = (parts: Zippable): Uint8Array =>
  zipSync(parts, { mtime: '2000-01-01T12:00:00' });
