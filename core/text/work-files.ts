// Which of a folder's files are books, and how much of them the editor holds.
import { phrase, type Phrase } from '../messages/phrase';
import { Refusal } from '../messages/refusal';

const BOOK = /\.(txt|text|md|markdown|xml|docx|x?html?|epub|wiki|wikitext|mediawiki)$/i;
const CORPUS = /\.(jsonl?|ndjson|csv|tsv|xlsx)$/i;
// Hidden files, a repository's own papers, Word's lock files, Windows's own, and what a batch left.
const NO_TEXT =
  /(^|\/)\.|(^|\/)((readme|licen[cs]e|copying|changelog)\b|~\$|judou-(manifest|summary)|thumbs\.db|desktop\.ini)[^/]*$/i;
const PACKED = /\.(docx|epub|xlsx|judou)$/i;

/** Of a path within a folder, with `/`. Tables and JSON are books only where a field is named. */
export const isBookPath = (path: string, withField = false): boolean =>
  !NO_TEXT.test(path) && (BOOK.test(path) || (withField && CORPUS.test(path)));

const NAMED = 5;

/** Tells of the files that a folder's book is without, but for those that no one takes for its text. */
export function leftOutOf(paths: readonly string[]): Phrase | undefined {
  const others = paths.filter((path) => !isBookPath(path) && !NO_TEXT.test(path));
  if (others.length === 0) return undefined;
  const names = others.slice(0, NAMED).join(', ') + (others.length > NAMED ? ', …' : '');
  return phrase('left out of the book, as files of other kinds ({0}): {1}', others.length, names);
}

/** The editor keeps a whole book in memory. `docs/reference/reading.md` states these, and what they cost. */
const MOST_MEGABYTES = 64;
const MOST_MILLIONS = 10;
const MOST_LINES = 500_000;

/** Looks only at sizes, so nothing need be read. An archive's size may be that of its pictures. */
export function refuseIfTooLargeToEdit(files: readonly { name: string; size: number }[]): void {
  const bytes = files.reduce((sum, { name, size }) => sum + (PACKED.test(name) ? 0 : size), 0);
  if (bytes > MOST_MEGABYTES * 2 ** 20)
    throw new Refusal(
      '{0}: the book is over the editor’s limit of {1} MB; divide it, or punctuate it in a batch',
      files[0]!.name,
      MOST_MEGABYTES,
    );
}

/** A line costs as much as dozens of characters. Tags, and the layout after them, cost nothing. */
export function refuseIfTooLongToEdit(files: readonly { name: string; source: string }[]): void {
  let [characters, lines] = [0, 0];
  for (const { source } of files) {
    const text = source.replace(/<[^<>]{1,2000}>[ \t\r\n]*/g, '');
    characters += text.length;
    const lineEnd = /[^\r\n][\r\n]/g;
    while (lineEnd.test(text)) lines++;
  }
  if (lines > MOST_LINES)
    throw new Refusal(
      '{0}: the book is over the editor’s limit of {1} lines; divide it, or punctuate it in a batch',
      files[0]!.name,
      MOST_LINES,
    );
  if (characters > MOST_MILLIONS * 1e6)
    throw new Refusal(
      '{0}: the book is over the editor’s limit of {1} million characters; divide it, or punctuate it in a batch',
      files[0]!.name,
      MOST_MILLIONS,
    );
}

/** A book file or a Word document may be a colleague's work on a book that the library has. */
export const mayHoldWork = (name: string): boolean => /\.(judou|docx)$/i.test(name);
