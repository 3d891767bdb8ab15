// A file that holds someone's work on a book, made ready to be merged into our copy of it.
import { basename } from 'node:path';
import { Revision } from '../../core/edits/carry';
import { contextOf } from '../../core/marks/excerpt';
import { addressOfKey, isDecision, type Key } from '../../core/merging/cells';
import { cellIn, copyOf, type Copy } from '../../core/merging/copy';
import { amended } from '../../core/merging/markup';
import { merge, type Merged, type Options } from '../../core/merging/merge';
import { movedCopy } from '../../core/merging/moving';
import { phrase, type Phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import type { Author } from '../../core/spans/authorship';
import { passagesOf, type Block } from '../../core/text/blocks';
import { mayHoldWork } from '../../core/text/work-files';
import { Document } from '../document/document';
import { BOOK_EXTENSION, exportBookFile, readBookFile, type BookFile } from '../library/book-file';
import { fingerprintOf } from '../library/books';
import { migrate } from '../library/database';
import { connect } from '../library/sqlite';
import type { WitnessFiles } from '../library/witnesses';
import type { Upload } from '../models/registry';
import { refuseIfUnrelated } from '../pipelines/editions';
import { readReturned, type Returned } from './word';

/** Our side of a merge. */
export interface Ours {
  /** For a refusal. */
  readonly name: string;
  readonly copy: Copy;
  /** The names of its source's files, in order. */
  readonly files: readonly string[];
}

/** A merge that is worked out, with what must be kept along with it. */
export interface Plan extends Merged {
  readonly authors: readonly Author[];
  readonly witnesses: WitnessFiles;
  readonly unplaced: readonly Phrase[];
  /** Their source is not ours, so their work was carried over to ours. */
  readonly isCarried: boolean;
}

export interface Incoming extends Pick<Returned, 'uid' | 'title'> {
  /** Of its source's files, where it has them. */
  readonly fingerprint?: string;
  planFor(ours: Ours, options?: Pick<Options, 'isGuarded'>): Plan;
}

const isSameText = (a: readonly Block[], b: readonly Block[]): boolean => {
  const [ours, theirs] = [a.flat(), b.flat()];
  return (
    ours.length === theirs.length &&
    ours.every(({ units, ids, kind }, at) => {
      const other = theirs[at]!;
      return (
        kind === other.kind &&
        units.length === other.units.length &&
        units.every((unit, nth) => unit === other.units[nth] && ids[nth] === other.ids[nth])
      );
    })
  );
};

/** A book file of an earlier format has no addresses until it has been through a library. */
export async function inPresentFormat(
  file: Upload,
  earlier?: BookFile,
): Promise<[Upload, BookFile]> {
  const read = readBookFile(file.name, file.bytes, earlier);
  if (read.text) return [file, read];
  const db = await connect(':memory:');
  try {
    migrate(db);
    const bytes = exportBookFile(db, Document.create(db, { ...read, imported: true }).id);
    return [
      { ...file, bytes },
      { ...readBookFile(file.name, bytes), author: null },
    ];
  } finally {
    db.close();
  }
}

export const copyIn = ({ text, done, turns, settings }: BookFile): Copy =>
  copyOf({ base: text!, edits: done, turns, redo: settings.existing === 'redo' });

function unplacedIn(theirs: Copy, keys: readonly Key[]): Phrase[] {
  const { state } = theirs;
  const lines = keys.flatMap((key) => {
    const { value } = cellIn(theirs, key);
    if (isDecision(value) && value.marks.length === 0 && !value.answered?.marks.length) return [];
    const { proof, gap } = state.locate(state.nearest(addressOfKey(key)!))!;
    const { before, after } = contextOf(proof, gap);
    return `${before}‸${after}`;
  });
  return [...new Set(lines)].map((text) =>
    phrase('Your text has no place for the change at {0}', text),
  );
}

function fromBookFile(name: string, file: BookFile): Incoming {
  const { uid, title, author: sender, authors, witnesses } = file;
  // Its edits can be read only once, and need not be if the library has no copy of it.
  let read: Copy | undefined;

  function carriedTo(copy: Copy, { name: ours, copy: own, files }: Ours) {
    const places = file.files.map((one) => files.indexOf(one.name));
    const order = places.includes(-1) ? [...places.keys()] : places;
    const revised = passagesOf(own.state.base.blocks);
    const revision = new Revision(copy.state, revised, order, own.state.fold.keyOf);
    refuseIfUnrelated(revision.alignment, name, ours);
    return movedCopy(copy, own, revision);
  }

  return {
    ...{ uid, title, fingerprint: fingerprintOf(file.files) },
    planFor(ours, options) {
      const copy = (read ??= copyIn(file));
      const isCarried = !isSameText(ours.copy.state.base.blocks, file.text!);
      const { theirs, unplaced } = isCarried
        ? carriedTo(copy, ours)
        : { theirs: copy, unplaced: [] };
      return {
        ...merge(ours.copy, theirs, { ...options, file: basename(name), sender }),
        ...{ authors, witnesses, isCarried, unplaced: unplacedIn(copy, unplaced) },
      };
    },
  };
}

const fromReturned = (name: string, returned: Returned): Incoming => ({
  uid: returned.uid,
  title: returned.title,
  planFor({ copy }, options) {
    const { authors, changes, unplaced } = returned.against(copy.state);
    const { theirs, contested } = amended(copy, changes);
    const sender = changes[0]?.author ?? null;
    return {
      ...merge(copy, theirs, { ...options, file: basename(name), sender, contested }),
      ...{ authors, witnesses: new Map(), isCarried: false, unplaced },
    };
  },
});

/** Undefined for a file of a kind that holds nobody's changes. */
export async function incomingOf(file: Upload, ours?: BookFile): Promise<Incoming | undefined> {
  if (file.name.toLowerCase().endsWith(BOOK_EXTENSION))
    return fromBookFile(file.name, (await inPresentFormat(file, ours))[1]);
  const returned = mayHoldWork(file.name) ? readReturned(file) : undefined;
  return returned && fromReturned(file.name, returned);
}

/** The same where the scholar named the file for a merge. */
export async function requireIncoming(file: Upload, ours?: BookFile): Promise<Incoming> {
  const incoming = await incomingOf(file, ours);
  if (incoming) return incoming;
  throw new Refusal(
    '{0}: only a book file, or a Word export of the book, can be merged',
    file.name,
  );
}
