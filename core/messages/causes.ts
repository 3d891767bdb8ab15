import { phrase, type Phrase } from './phrase';

/** The failures of the system and of SQLite that a scholar may meet, by code and in their own words. */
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
