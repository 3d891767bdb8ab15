import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { spell } from '../core/messages/phrase';
import { messageOf, Refusal } from '../core/messages/refusal';
import type { Stretch } from '../core/text/address';
import { download } from '../engine/api/checked';
import { Document } from '../engine/document/document';
import {
  DECISIONS_HEADER,
  decisionsOf,
  goldOf,
  lessonsOf,
  namedPassagesOf,
  type Period,
} from '../engine/document/training-data';
import { editionOf, leftOutBy, snapshotOf, workIn } from '../engine/jobs/exporting';
import { filesIn, rangeOver, stemOf, type Range } from '../engine/jobs/range';
import { BOOK_EXTENSION, exportBookFile } from '../engine/library/book-file';
import { libraryIn, type Database } from '../engine/library/database';
import { readingLibrary, type LibraryCopy } from '../engine/library/reading';
import { readPreferences } from '../engine/library/preferences';
import { indexBeside } from '../engine/library/references';
import { BookStore, type BookCard } from '../engine/library/books';
import { upgrade } from '../engine/library/upgrade';
import { ModelRegistry } from '../engine/models/registry';
import { homeFolder } from '../engine/paths';
import { extensionOf, LINED_TARGETS, type Target } from '../formats/targets';
import {
  choice,
  usingProcessor,
  warnOfLines,
  warnOfNameless,
  withDevice,
  withWriting,
  writingOf,
  type DeviceFlags,
  type WritingFlags,
} from './options';
import { deliver, isFolder, say, sayWhatIsSetAside, STANDARD, table, WrongCall } from './terminal';

/** What each export can be written as, its default first. */
const FORMS = {
  gold: ['jsonl', 'txt'],
  decisions: ['jsonl', 'csv'],
  lessons: ['jsonl'],
  names: ['jsonl'],
  book: ['same'],
} as const;

type Flags = WritingFlags &
  DeviceFlags &
  Period & {
    what: 'text' | keyof typeof FORMS;
    suggestions: boolean;
    list?: boolean;
    volumes?: Stretch;
    library?: string;
  };
type Pieces = Iterable<string | Uint8Array> | AsyncIterable<Uint8Array | string>;

function day(typed: string): string {
  if (!z.iso.date().safeParse(typed).success)
    throw new InvalidArgumentError('Give a date as YYYY-MM-DD.');
  return typed;
}

function numbers(typed: string): Stretch {
  const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(typed) ?? [];
  if (from === undefined || Number(from) > Number(to))
    throw new InvalidArgumentError('Give one 卷 as 3, or several as 3-5.');
  return { from: Number(from), to: Number(to) };
}

function rangeNumbered(
  { state, record }: Pick<Document, 'state' | 'record'>,
  wanted: Stretch,
): Range {
  const { all } = state.volumes;
  const first = all.find(({ number }) => number === wanted.from);
  const last = all.findLast(({ number }) => number === wanted.to);
  if (first && last) return rangeOver(state, { from: first.from, to: last.to });
  throw new Refusal(
    `${record.title}: it has no 卷 ${first ? wanted.to : wanted.from}; they run from ${all[0]!.number} (${all[0]!.title}) to ${all.at(-1)!.number} (${all.at(-1)!.title})`,
  );
}

/** By number, title or file name. With no names, every book. */
function booksNamed(db: Database, path: string, names: readonly string[]): BookCard[] {
  const store = new BookStore(db);
  const cards = store
    .cards()
    .filter(({ removedAt }) => !removedAt)
    .sort((a, b) => a.id - b.id);
  if (cards.length === 0) throw new Refusal(`${path}: the library has no books`);
  if (names.length === 0) return cards;
  return names.flatMap((name) => {
    const found = cards.filter(
      ({ id, title }) =>
        String(id) === name ||
        title === name ||
        store.files(id).some((file) => file.name === name.replace(/^.*[\\/]/, '')),
    );
    if (found.length === 0)
      throw new Refusal(
        `${name}: the library has no such book; judou export --list shows those it has`,
      );
    return found;
  });
}

/** Lists the work that had to move when a book came from an earlier release. */
function sayDisplaced(db: Database, id: number): void {
  upgrade(db, id);
  const { title, displaced } = new BookStore(db).record(id);
  for (const { fate, span, marks, before, after } of displaced) {
    const [what, where] = [span ? `a ${span.kind}` : 'a decision', `${before}[${marks}]${after}`];
    say(
      `${title}: ${what} on what is no longer text ${fate === 'moved' ? 'went to' : 'found no place at'} ${where}`,
    );
  }
}

async function* textOf(
  db: Database,
  id: number,
  { models, index }: { models: ModelRegistry; index: string },
  flags: Flags,
  command: Command,
): AsyncGenerator<Uint8Array> {
  const snapshot = snapshotOf(db, id);
  const { settings, title } = snapshot.record;
  const { suggestions, to, marks } = flags;
  const range = flags.volumes && rangeNumbered(snapshot, flags.volumes);
  if (range) say(`${title}: ${range.title}`);
  const model = settings.model ?? readPreferences(db).model;
  const punctuator = suggestions
    ? await models.usable(model, (error) => say(messageOf(error)))
    : undefined;
  if (punctuator) warnOfNameless(flags, punctuator);
  const leftOut = leftOutBy(to, snapshot.state);
  if (leftOut) say(`${title}: ${spell(leftOut)}`);
  const { comments, names } = workIn(snapshot.state);
  const holdsComments = to === 'jsonl' || (flags.comments && LINED_TARGETS.includes(to));
  if (comments > 0 && !holdsComments)
    say(`${title}: ${comments} comments are left out; --comments puts them in docx, html and tei`);
  if (flags.nameIndex && !flags.names && names === 0)
    say(`${title}: no name is underlined, so there is no index; --names adds the suggested ones`);
  if (to !== 'same') sayWhatIsSetAside(title, snapshot.record.setAside);
  const isAsked = command.getOptionValueSource('quotes') !== 'default';
  const writing = writingOf({ ...flags, quotes: isAsked ? flags.quotes : settings.quotes });
  // The source's own format keeps the source's own marks.
  const throughout = to !== 'same' && (isAsked || marks !== 'all');
  let failure: unknown;
  yield* editionOf(snapshot, { ...writing, style: { ...writing.style, throughout } }, punctuator, {
    index,
    range,
    failed: (error) => (failure = error),
  });
  if (failure) say(`${title}: marks were suggested without the references (${messageOf(failure)})`);
}

function dataOf(document: Document, flags: Flags, to: Target, first: boolean): Pieces {
  if (flags.what === 'book') return [exportBookFile(document.db, document.id)];
  if (flags.what === 'lessons') return [lessonsOf(document, flags)];
  if (flags.what === 'names') return [namedPassagesOf(document, flags)];
  if (flags.what === 'decisions')
    return to === 'csv'
      ? [first ? DECISIONS_HEADER : '', ...decisionsOf(document, flags, to)]
      : decisionsOf(document, flags, 'jsonl');
  const gold = goldOf(document, flags, to === 'txt' ? to : 'jsonl');
  if (!gold) say(`${document.record.title}: no passage is wholly confirmed`);
  return [gold];
}

interface Order {
  /** Of the library. */
  readonly path: string;
  readonly names: readonly string[];
  readonly to: Target;
}

async function exportFrom(
  { db, homes }: LibraryCopy,
  { path, names, to }: Order,
  flags: Flags,
  command: Command,
): Promise<void> {
  const books = booksNamed(db, path, names);
  if (flags.list)
    return deliver(
      undefined,
      [],
      [
        table([
          ['title', 'number', 'characters', 'decided'],
          ...books.map(({ title, id, characters, decided }) => [title, id, characters, decided]),
        ]),
      ],
    );

  const { output } = flags;
  const apart = flags.what === 'book' || (flags.what === 'text' && to !== 'txt' && to !== 'jsonl');
  const toFolder =
    output !== undefined &&
    output !== STANDARD &&
    ((await isFolder(output)) || (apart && books.length > 1));
  if (!toFolder && apart && (to !== 'same' || flags.what === 'book') && books.length > 1)
    throw new WrongCall(
      'several books cannot be written as one file; name one, or give -o and a folder',
    );
  await usingProcessor(flags, async (processor) => {
    const [home, ...others] = await homes();
    const models = new ModelRegistry(home, processor, others);
    const piecesOf = (id: number, first: boolean): Pieces => {
      sayDisplaced(db, id);
      return flags.what === 'text'
        ? textOf(db, id, { models, index: indexBeside(path) }, flags, command)
        : dataOf(new Document(db, id), flags, to, first);
    };
    async function* all(): AsyncGenerator<string | Uint8Array> {
      for (const [nth, { id }] of books.entries()) yield* piecesOf(id, nth === 0);
    }
    if (!toFolder) return deliver(output, [path], all());
    for (const { id, title } of books) {
      const range = flags.volumes && rangeNumbered(new Document(db, id), flags.volumes);
      const extension =
        flags.what === 'text'
          ? extensionOf(filesIn(new BookStore(db).files(id), range), to)
          : flags.what === 'book'
            ? BOOK_EXTENSION
            : `.${flags.what}.${to}`;
      const shared = books.some((other) => other.title === title && other.id !== id);
      await deliver(
        join(
          output,
          download(`${stemOf(title, range)}${shared ? `-${id}` : ''}${extension}`, '').name,
        ),
        [path],
        piecesOf(id, true),
      );
    }
  });
}

export const exportCommand = (): Command =>
  withDevice(
    withWriting(
      new Command('export')
        .description('write out books of the library, or what was decided in them')
        .argument('[books...]', 'numbers, titles or file names; all of them if none'),
    ),
  )
    .addOption(
      choice(
        '--what <what>',
        'gold: confirmed passages; lessons: partly confirmed ones too; names: passages with decided names; book: a file for a colleague',
        ['text', ...Object.keys(FORMS)],
      ),
    )
    .option('--no-suggestions', "the source's marks and your own, without the model's")
    .option('--comments', 'your private comments and queries too, in DOCX, HTML and TEI')
    .option('--volumes <range>', 'only these 卷, such as 3 or 3-5', numbers)
    .option('--since <date>', 'only what was decided on or after this day', day)
    .option('--until <date>', 'only what was decided on or before this day', day)
    .option('--list', "list the library's books")
    .option('--library <file>', 'another library, such as a backup; it is never changed')
    .action(async (names: string[], flags: Flags, command: Command) => {
      const forms: readonly Target[] | undefined =
        flags.what === 'text' ? undefined : FORMS[flags.what];
      const to = forms && flags.to === 'same' ? forms[0]! : flags.to;
      if (forms && !forms.includes(to))
        throw new WrongCall(`--what ${flags.what} can be written as ${forms.join(' or ')}`);
      if (flags.names && !flags.suggestions)
        throw new WrongCall('--names adds suggested names, so it cannot go with --no-suggestions');
      if (flags.volumes && flags.what !== 'text')
        throw new WrongCall(`--volumes is for the text, so it cannot go with --what ${flags.what}`);
      if (flags.what === 'text') warnOfLines(flags);
      const path = flags.library ?? libraryIn(homeFolder());
      await readingLibrary(path, (copy) => exportFrom(copy, { path, names, to }, flags, command));
    });
