// The errors of the system and of libraries that a scholar may meet, as phrases that can be translated.
import type { ZodError } from 'zod';
import { phrase, verbatim, type Phrase } from './phrase';

/** The failures of the system and of SQLite, by code and in their own words. */
export const SYSTEM_CAUSES: Partial<Record<string, Phrase>> = {
  DISCONNECTED: phrase('the process stopped'),
  EACCES: phrase('permission denied'),
  EBUSY: phrase('resource busy or locked'),
  EEXIST: phrase('file already exists'),
  EFBIG: phrase('file too large'),
  EIO: phrase('i/o error'),
  EISDIR: phrase('illegal operation on a directory'),
  ELOOP: phrase('too many symbolic links encountered'),
  EMFILE: phrase('too many open files'),
  ENAMETOOLONG: phrase('name too long'),
  ENOENT: phrase('no such file or directory'),
  ENOSPC: phrase('no space left on device'),
  ENOTDIR: phrase('not a directory'),
  ENOTEMPTY: phrase('directory not empty'),
  EPERM: phrase('operation not permitted'),
  EROFS: phrase('read-only file system'),
  SQLITE_BUSY: phrase('database is locked'),
  SQLITE_CANTOPEN: phrase('unable to open database file'),
  SQLITE_CORRUPT: phrase('database disk image is malformed'),
  SQLITE_FULL: phrase('database or disk is full'),
  SQLITE_IOERR: phrase('disk I/O error'),
  SQLITE_NOTADB: phrase('file is not a database'),
  SQLITE_READONLY: phrase('attempt to write a readonly database'),
};

const isZodError = (error: unknown): error is ZodError =>
  error instanceof Error && error.name === 'ZodError';

/** The first thing that a schema found wrong, in zod's words. Its own message is all of them, as JSON. */
export function firstIssueOf({ issues }: ZodError): Phrase {
  const { path, message } = issues[0]!;
  return verbatim(path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

function invalid(error: ZodError): Phrase {
  const issue = error.issues[0]!;
  if (issue.code === 'too_small' && issue.origin === 'string' && issue.minimum === 1)
    return phrase('a required field is empty');
  if (issue.code === 'too_big' && issue.origin === 'string')
    return phrase('the text is over the limit of {0} characters', Number(issue.maximum));
  return phrase('a value is not valid ({0})', firstIssueOf(error));
}

export function knownCause(error: unknown): Phrase | undefined {
  if (isZodError(error)) return invalid(error);
  const code = String((error as { code?: unknown } | null)?.code);
  if (code === 'CSV_QUOTE_NOT_CLOSED') return phrase('a quote is never closed');
  return SYSTEM_CAUSES[/^SQLITE_[A-Z]+/.exec(code)?.[0] ?? code];
}

/** The XML parser's errors have no codes, so the common ones are known by their words. */
export function xmlCause(words: string): Phrase {
  const unclosed = /^unclosed tag: (.*)/.exec(words);
  if (unclosed) return phrase('unclosed tag: {0}', unclosed[1]!);
  const common = [
    phrase('unexpected close tag.'),
    phrase('undefined entity.'),
    phrase('disallowed character.'),
    phrase('text data outside of root node.'),
  ];
  return common.find(({ code }) => code === words) ?? verbatim(words);
}
