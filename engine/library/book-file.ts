// A book with all its decisions, as one zip archive. `docs/reference/files.md` describes it.
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { ACTIONS } from '../../core/edits/edit';
import type { Turns } from '../../core/merging/exchange';
import { phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import { signed, type Author } from '../../core/spans/authorship';
import type { AuthorId } from '../../core/spans/span';
import type { Block } from '../../core/text/blocks';
import type { Passage } from '../../core/text/book';
import { REASONS, type SetAside } from '../../core/text/set-aside';
import { inMegabytes, LARGEST_FILE } from '../../formats/limits';
import { LINE_MODES } from '../../formats/read/lines';
import { FORMATS, openSource, type SourceFile } from '../../formats/source';
import { partText, unzip, zip } from '../../formats/zip';
import {
  address,
  authorId,
  bookSettings,
  decisionFields,
  editorial,
  index,
  span,
  type BookSettings,
} from '../../rpc/schemas';
import { sha256 } from '../files';
import { AuthorStore } from './authors';
import { BookStore, fingerprintOf } from './books';
import type { Database } from './database';
import { exchange } from './exchange-schema';
import { ExchangeStore } from './exchanges';
import { Journal, type SignedEdit } from './journal';
import { ScannedPageStore, unpackPage } from './scanned-pages';
import { blocksIn } from './stored-text';
import { TextStore } from './texts';
import { upgrade } from './upgrade';
import { WitnessStore, type WitnessFiles } from './witnesses';

export const BOOK_EXTENSION = '.judou';
const BOOK_FORMAT = 3;
const CONTENTS = 'book.json';
/** Format 1 held its edits as one text, which could be as long as a string can be. */
const LARGEST_CONTENTS = 2 ** 29;
/** A part of the edits ends once it is this long, and a longer edit goes on in the next line. */
const [PART_LENGTH, CHANGES_A_LINE] = [2 ** 23, 10_000];

// An earlier format's `halved` is read by the upgrade.
const decision = decisionFields.extend({ halved: z.literal(true).optional() });
const spanChanges = z.array(z.object({ before: span.nullable(), after: span.nullable() }));
const edit = z.object({
  action: z.enum(ACTIONS),
  madeAt: z.iso.datetime(),
  gaps: z.array(
    z.object({
      address,
      before: decision.nullable(),
      after: decision.nullable(),
      context: z.object({ before: z.string(), after: z.string() }).nullish(),
    }),
  ),
});
const line = edit.extend({
  uid: z.string().min(1).optional(),
  author: z.string().nullish(),
  spans: spanChanges,
  editorial: z.object({ before: editorial, after: editorial }).optional(),
  exchange: exchange.optional(),
  more: z.literal(true).optional(),
});

const described = z.object({
  name: z.string(),
  format: z.enum(FORMATS),
  encoding: z.string(),
  lines: z.enum(LINE_MODES),
  field: z.string(),
  parts: z.array(z.string()).readonly().optional(),
});
const common = { title: z.string(), settings: bookSettings, files: z.array(described).min(1) };
const inParts = {
  ...common,
  parts: index,
  witnesses: z.array(z.object({ fingerprint: z.string(), files: common.files })).default([]),
};
const contents = z.discriminatedUnion('format', [
  z.object({
    format: z.literal(1),
    ...common,
    edits: z.array(edit.extend({ annotations: spanChanges })),
  }),
  z.object({ format: z.literal(2), ...inParts }),
  z.object({
    format: z.literal(3),
    ...inParts,
    uid: z.string().min(1),
    author: authorId.nullable().default(null),
    authors: z.array(z.object({ id: authorId, name: z.string(), namedAt: z.string() })).default([]),
    turns: z.array(z.tuple([z.string(), index])).default([]),
    textParts: index.min(1),
    scannedPages: index.default(0),
    setAside: z.partialRecord(z.enum(REASONS), index).default({}),
  }),
]);

const partName = (nth: number): string => `edits/${nth}.jsonl.gz`;
const pageName = (nth: number): string => `scan/${nth}.json.gz`;
const textName = (nth: number): string => `text/${nth}.jsonl.gz`;

function* partsOf(edits: Iterable<SignedEdit>): Generator<string> {
  let part = '';
  for (const { gaps, spans, exchange, ...rest } of edits)
    for (let at = 0; at < Math.max(gaps.length, spans.length, 1); at += CHANGES_A_LINE) {
      const end = at + CHANGES_A_LINE;
      const more = end < Math.max(gaps.length, spans.length) || undefined;
      const changes = { gaps: gaps.slice(at, end), spans: spans.slice(at, end) };
      part += `${JSON.stringify({ ...rest, ...changes, ...(more ? { more } : { exchange }) })}\n`;
      if (part.length < PART_LENGTH) continue;
      yield part;
      part = '';
    }
  if (part) yield part;
}

const linesIn = (part: Uint8Array): string[] =>
  gunzipSync(part, { maxOutputLength: LARGEST_FILE }).toString().trimEnd().split('\n');

/** A higher level takes twice as long, to save a tenth. */
const packEdits = (part: string): Uint8Array => gzipSync(part, { level: 3 });

function archiveOf(title: string, entries: readonly (readonly [string, Uint8Array])[]): Uint8Array {
  const bytes = zip(
    Object.fromEntries(
      entries.map(([path, part]) => [path, path.endsWith('.gz') ? [part, { level: 0 }] : part]),
    ),
  );
  const unpacked = entries.reduce((sum, [, { length }]) => sum + length, 0);
  if (bytes.length > LARGEST_FILE || unpacked > LARGEST_CONTENTS)
    throw new Refusal(
      '{0}: the book is too large for a book file, whose limit is {1}',
      title,
      inMegabytes(LARGEST_FILE),
    );
  return bytes;
}

const witnessEntries = (
  witnesses: readonly (readonly [string, readonly SourceFile[]])[],
  first = 0,
) =>
  witnesses.flatMap(([, own], nth) =>
    own.map(({ bytes }, at) => [`witnesses/${first + nth}/${at}`, bytes] as const),
  );

const describedWitness = ([fingerprint, own]: readonly [string, readonly SourceFile[]]) => ({
  fingerprint,
  files: own.map((file) => described.parse(file)),
});

/** It is refused, rather than written, if it could not be opened again. */
export function exportBookFile(db: Database, id: number): Uint8Array {
  const store = new BookStore(db);
  upgrade(db, id);
  const text = new TextStore(db, id).parts();
  const scanned = new ScannedPageStore(db, id).packed();
  const known = new AuthorStore(db).all();
  // A file names its sender and those whose work it holds, and none of the library's other colleagues.
  const authors = new Set(known.slice(0, 1));
  function packed(part: string): Uint8Array {
    for (const author of known)
      if (part.includes(`"author":${JSON.stringify(author.id)}`)) authors.add(author);
    return packEdits(part);
  }
  const [{ uid, title, settings, setAside }, files, parts, turns] = db.transaction(() => {
    const record = store.record(id);
    const edits = new Journal(db, id, record.revision).edits();
    const turns = [...new ExchangeStore(db, id).turns()];
    return [record, store.sources(id), Array.from(partsOf(edits), packed), turns] as const;
  })();
  const witnesses = [...new WitnessStore(db, id).all()];
  const json = {
    ...{ format: BOOK_FORMAT, uid, title, setAside, settings: { ...settings, model: null } },
    ...{ author: known[0]!.id, authors: [...authors], turns },
    ...{
      files: files.map((file) => described.parse(file)),
      textParts: text.length,
      scannedPages: scanned.length,
      parts: parts.length,
    },
    witnesses: witnesses.map(describedWitness),
  };
  const entries = [
    [CONTENTS, Buffer.from(JSON.stringify(json))] as const,
    ...files.map(({ bytes }, at) => [`files/${at}`, bytes] as const),
    ...text.map((part, at) => [textName(at), part] as const),
    ...scanned.map((page, at) => [pageName(at), page] as const),
    ...witnessEntries(witnesses),
    ...parts.map((part, at) => [partName(at), part] as const),
  ];
  return archiveOf(title, entries);
}

/** A book file of this format, which has been read, with one more edit and what that edit names. */
export function withEdit(
  { name, bytes }: { name: string; bytes: Uint8Array },
  added: SignedEdit,
  named: Pick<BookFile, 'authors' | 'witnesses'>,
): Uint8Array {
  const parts = unzip(name, bytes, phrase('book file'), LARGEST_CONTENTS);
  const old = contents.def.options[2].parse(JSON.parse(partText(parts[CONTENTS]!)));
  const witnesses = [...named.witnesses].filter(
    ([fingerprint]) => !old.witnesses.some((own) => own.fingerprint === fingerprint),
  );
  const byTime = [...named.authors, ...old.authors].sort((a, b) =>
    a.namedAt.localeCompare(b.namedAt),
  );
  const edits = Array.from(partsOf([added]), packEdits);
  const json = {
    ...old,
    parts: old.parts + edits.length,
    authors: [...new Map(byTime.map((author) => [author.id, author])).values()],
    witnesses: [...old.witnesses, ...witnesses.map(describedWitness)],
  };
  return archiveOf(old.title, [
    ...Object.entries({ ...parts, [CONTENTS]: Buffer.from(JSON.stringify(json)) }),
    ...witnessEntries(witnesses, old.witnesses.length),
    ...edits.map((part, at) => [partName(old.parts + at), part] as const),
  ]);
}

export interface BookFile {
  readonly uid: string;
  readonly title: string;
  /** Who exported it, where that is known. */
  readonly author: AuthorId | null;
  /** That author, and those whose work it holds. */
  readonly authors: readonly Author[];
  /** Formats 1 and 2 have none. */
  readonly text: readonly Block[] | undefined;
  /** Of the text as it was stored. */
  readonly textHash: string;
  /** What was read on each page of its scan. */
  readonly scanned: readonly Uint8Array[];
  readonly setAside: SetAside | undefined;
  readonly settings: BookSettings;
  readonly files: readonly SourceFile[];
  readonly witnesses: WitnessFiles;
  /** They are read as they are asked for, and a damaged one is refused then. */
  readonly done: Iterable<SignedEdit>;
  /** Of the edits that were ever undone. */
  readonly turns: Turns;
}

/** Where a file that was read `earlier` has the same text, the two share it. */
export function readBookFile(name: string, bytes: Uint8Array, earlier?: BookFile): BookFile {
  const parts = unzip(name, bytes, phrase('book file'), LARGEST_CONTENTS);
  function reading<T>(part: string, read: (held: Uint8Array) => T): T {
    try {
      return read(parts[part]!);
    } catch {
      throw new Refusal(
        '{0}: the book file is damaged: its {1} is missing or malformed',
        name,
        part,
      );
    }
  }
  const json = reading(CONTENTS, (held) =>
    z.looseObject({ format: index }).parse(JSON.parse(partText(held))),
  );
  if (json.format > BOOK_FORMAT)
    throw new Refusal('{0}: the book was saved by a newer release of Judou', name);
  const book = reading(CONTENTS, () => contents.parse(json));
  const filesIn = (folder: string, all: typeof book.files): SourceFile[] =>
    all.map((file, at) => {
      const own = parts[`${folder}/${at}`];
      if (!own) throw new Refusal('{0}: the book file is damaged: it lacks {1}', name, file.name);
      return openSource(file.name.replace(/^.*[\\/]/s, ''), own, file);
    });

  const files = filesIn('files', book.files);
  const witnesses = new Map(
    (book.format === 1 ? [] : book.witnesses).map((own, nth) => [
      own.fingerprint,
      filesIn(`witnesses/${nth}`, own.files),
    ]),
  );

  const textParts = Array.from(
    { length: book.format === 3 ? Math.min(book.textParts, Object.keys(parts).length) : 0 },
    (_, nth) => parts[textName(nth)]!,
  );
  const textHash = reading(textName(0), () => sha256(Buffer.concat(textParts)));

  function textOf(): readonly Block[] {
    return reading(textName(0), () => {
      const shared = earlier?.textHash === textHash ? earlier.text : undefined;
      const blocks = shared ?? blocksIn(textParts, { checked: true });
      const fits = ({ file, ends }: Passage): boolean => ends.at(-1)! <= files[file]!.source.length;
      if (!blocks.flat().every(fits)) throw new RangeError('the text lies outside its files');
      return blocks;
    });
  }

  const scannedOf = (count: number): Uint8Array[] =>
    Array.from({ length: Math.min(count, Object.keys(parts).length) }, (_, nth) =>
      reading(pageName(nth), (held) => (unpackPage(held, { checked: true }), held)),
    );

  function* edits(): Generator<
    Omit<SignedEdit, 'uid' | 'author'> & Pick<z.infer<typeof line>, 'uid' | 'author'>
  > {
    if (book.format === 1)
      return yield* book.edits.map(({ annotations, ...rest }) => ({ ...rest, spans: annotations }));
    const quickLine = z.compile(line);
    let begun: z.infer<typeof line>[] = [];
    for (let nth = 0; nth < book.parts; nth++)
      for (const text of reading(partName(nth), linesIn)) {
        // A line at a time, so that what a merge does not keep is soon freed.
        const own = reading(partName(nth), () => quickLine.parse(JSON.parse(text)));
        begun.push(own);
        if (own.more) continue;
        const cited = [own.editorial?.before, own.editorial?.after].flatMap(
          (side) => side?.witnesses ?? [],
        );
        const lost = cited.find(({ fingerprint }) => !witnesses.has(fingerprint));
        if (lost) throw new Refusal('{0}: the book file is damaged: it lacks {1}', name, lost.name);
        const [gaps, spans] = [
          begun.flatMap(({ gaps }) => gaps),
          begun.flatMap(({ spans }) => spans),
        ];
        const { uid, author, action, madeAt, exchange } = own;
        yield { uid, author, action, madeAt, gaps, spans, editorial: own.editorial, exchange };
        begun = [];
      }
  }
  /** An edit of an earlier format gets the id that the library's migration gives it. */
  function* identified(): Generator<SignedEdit> {
    const counts = new Map<string, number>();
    const uidFor = (made: string): string =>
      `${made} ${counts.set(made, (counts.get(made) ?? 0) + 1).get(made)}`;
    for (const one of edits()) {
      const author = one.author ?? null;
      const spans = one.spans.map(({ before, after }) => ({
        before: before && signed(before, author),
        after: after && signed(after, author),
      }));
      yield { ...one, uid: one.uid ?? uidFor(`${one.madeAt} ${one.action}`), author, spans };
    }
  }
  return {
    uid: book.format === 3 ? book.uid : fingerprintOf(files),
    title: book.title,
    author: book.format === 3 ? book.author : null,
    authors: book.format === 3 ? book.authors : [],
    setAside: book.format === 3 ? book.setAside : undefined,
    text: book.format === 3 ? textOf() : undefined,
    textHash,
    scanned: book.format === 3 ? scannedOf(book.scannedPages) : [],
    settings: { ...book.settings, model: null },
    files,
    witnesses,
    done: identified(),
    turns: new Map(book.format === 3 ? book.turns : []),
  };
}
