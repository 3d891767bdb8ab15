// Tells a batch's own outputs, which it may replace, from everything else in its folder.
import { readFile, stat } from 'node:fs/promises';
import { Refusal } from '../../../core/messages/refusal';
import { isZip } from '../../../formats/zip';
import { hashOfFile, naming } from '../../files';
import type { FileRecord } from './manifest';

/** A file in the output folder that was left alone, because replacing it might lose someone's work. */
export class Occupied extends Refusal {}

/** What lies where an output is to go. */
export interface Occupant {
  readonly hash: string;
  /** The run that made the file, as far as is known. Undefined if the file differs from any. */
  readonly record?: FileRecord;
  /** Why it is not to be replaced unasked. Undefined if nothing would be lost. */
  readonly objection?: Occupied;
}

/** A record with no hash was made within this time after its output's last byte was written. */
const RECORDED_WITHIN_MS = 10_000;

/** Two runs of release 0.1 on one folder could leave a stretch of NULs in a text. */
const hasHole = (bytes: Buffer): boolean => !isZip(bytes) && bytes.includes(Buffer.alloc(8));

/** Looks at the place of the output of `source`, given that output's records. Undefined if it is free. */
export async function occupantOf(
  path: string,
  source: string,
  records: readonly FileRecord[],
): Promise<Occupant | undefined> {
  const about = await stat(path).catch(() => undefined);
  if (!about) return undefined;
  if (!about.isFile()) throw new Refusal('{0}: it is not a file, so it cannot be replaced', path);
  const hash = await hashOfFile(path);
  const [latest] = records;
  if (!latest)
    return {
      hash,
      objection: new Occupied('{0}: the batch did not write this file, so it is left alone', path),
    };
  const record = records.find(({ file, outputSha256 }) => file === source && outputSha256 === hash);
  if (record || about.size === 0) return { hash, record };
  if (latest.file !== source)
    return {
      hash,
      objection: new Occupied(
        '{0}: it is the output of {1}, so it is left alone',
        path,
        latest.file,
      ),
    };
  if (latest.outputSha256)
    return {
      hash,
      objection: new Occupied(
        '{0}: it was changed after it was written, so it is left alone',
        path,
      ),
    };

  // With no hash, only the time says that a file is untouched, and copying a folder changes that.
  const age = Date.parse(latest.time) - Math.floor(about.mtimeMs);
  const whole = !hasHole(await readFile(path).catch(naming(path)));
  if (age >= 0 && age < RECORDED_WITHIN_MS)
    return { hash, record: whole ? { ...latest, outputSha256: hash } : undefined };
  return {
    hash,
    record: whole ? latest : undefined,
    objection: new Occupied('{0}: it may have been changed by hand, so it is left alone', path),
  };
}
