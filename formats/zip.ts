import AdmZip from 'adm-zip';
import { verbatim, type Phrase } from '../core/messages/phrase';
import { messageOf, Refusal } from '../core/messages/refusal';
import { inMegabytes, LARGEST_UNPACKED } from './limits';

/** An archive's parts, by their paths. */
export type Unzipped = Record<string, Uint8Array>;

/** A part with `level: 0` is stored uncompressed. */
export type Zippable = Record<string, Uint8Array | [Uint8Array, { level: 0 }]>;

const STORED = 0;
/** Version 2.0 of the format, on Unix. adm-zip would name the system that it runs on. */
const MADE_BY = 0x0314;

const bufferOf = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** A part as UTF-8 text, without its byte-order mark. */
export const partText = (part: Uint8Array): string => new TextDecoder().decode(part);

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
    const entries = new AdmZip(bufferOf(bytes), { noSort: true }).getEntries();
    if (entries.some(({ entryName }) => /\p{Cc}/u.test(entryName)))
      throw new Error('bad part name');
    unpacked = entries.reduce((sum, { header }) => sum + header.size, 0);
    if (unpacked <= limit)
      return Object.fromEntries(entries.map((entry) => [entry.entryName, entry.getData()]));
  } catch (error) {
    const cause = verbatim(messageOf(error).replace(/^ADM-ZIP: | *\{0\}/g, ''));
    throw new Refusal('{0}: the {1} is damaged ({2})', name, what, cause);
  }
  throw new Refusal(
    '{0}: it unpacks to {1}, and the limit is {2}',
    name,
    inMegabytes(unpacked),
    inMegabytes(limit),
  );
}

/** Parts keep their order, and a fixed date makes the archive a function of its contents. */
export function zip(parts: Zippable): Uint8Array {
  const archive = new AdmZip({ noSort: true });
  for (const [path, part] of Object.entries(parts)) {
    const isStored = Array.isArray(part);
    const { header } = archive.addFile(path, bufferOf(isStored ? part[0] : part));
    header.time = new Date(2000, 0, 1, 12);
    header.made = MADE_BY;
    if (isStored) header.method = STORED;
  }
  return new Uint8Array(archive.toBuffer());
}
