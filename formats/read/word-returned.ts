// A Word document that Judou exported, as it comes back from a reader.
import { cellsOf } from '../../core/markup/cells';
import { changesIn } from '../../core/markup/changes';
import { returnedPassages } from '../../core/markup/passages';
import { guessedPrinted } from '../../core/markup/pieces';
import type { Printed, WordDocument } from '../../core/markup/printed';
import type { Passage } from '../../core/text/book';
import { languageOfText } from '../../core/text/script';
import type { SourceFile } from '../source';
import { recordIn, type Provenance } from '../word-record';
import { WORDS } from '../write/volumes';
import { partText } from '../zip';
import { archiveOf } from './format';
import { propertyOf, readWordDocument } from './word-document';

export interface ReturnedWord {
  /** Of the export. */
  readonly id: string;
  /** Undefined where the document has no record, and what it printed is a guess. */
  readonly book: Provenance | undefined;
  readonly title: string;
  readonly printed: Printed;
  readonly document: WordDocument;
}

/** Every release has written this style, and no other program does. */
const OWN_STYLE = '"Collation 校勘記"';
const EDITORS = Object.values(WORDS).map(({ editor }) => editor);
const SCRIPT_SAMPLE = 20_000;

/** Undefined for any other file, and for one with no record in which nobody has tracked a change or commented. */
export function readReturnedWord(
  file: Pick<SourceFile, 'name' | 'bytes'>,
): ReturnedWord | undefined {
  const { format, entries, parts } = archiveOf({ ...file, field: 'text' });
  if (format !== 'docx') return undefined;
  const record = recordIn(file.name, entries);
  const styles = entries['word/styles.xml'];
  if (!record && !(styles && partText(styles).includes(OWN_STYLE))) return undefined;
  const document = readWordDocument(file.name, entries, parts[0]!);
  const title = propertyOf(entries, 'dc:title') ?? '';
  if (record) return { ...record, title, document };

  const { letters, comments } = document;
  const isTracked = letters.some(({ look }) => look.inserted ?? look.deleted);
  if (!isTracked && comments.every(({ name }) => EDITORS.some((editor) => editor === name)))
    return undefined;
  const language = languageOfText(
    letters
      .slice(0, SCRIPT_SAMPLE)
      .map(({ text }) => text)
      .join(''),
  );
  return {
    ...{
      id: `${title} ${propertyOf(entries, 'dcterms:created')?.slice(0, 16)}`,
      book: undefined,
      title,
      document,
    },
    printed: guessedPrinted(document, { language, editors: EDITORS }),
  };
}

/**
 * The text of an export as it now reads, without its contents and 校勘記, and with its notes and 《》 where
 * the book has them. Undefined unless the files are one document with a record.
 */
export function exportedPassages(files: readonly SourceFile[]): Passage[] | undefined {
  if (files.length > 1 || files[0]!.format !== 'docx') return undefined;
  const { book, printed, document } = readReturnedWord(files[0]!) ?? {};
  if (!book || !printed || !document) return undefined;
  return returnedPassages(printed, changesIn(printed, cellsOf(printed, document)));
}
