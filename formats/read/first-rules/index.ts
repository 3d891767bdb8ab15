// How release 0.1 read a file. A scholar's decisions are addressed by the units and paragraphs that
// were found when the book was added, so nothing in this folder may change what it finds.
import { titlesVolume } from '../../../core/structure/outline';
import type { Reading } from '../../../core/text/assemble';
import { mainText } from '../../../core/text/pieces';
import type { SourceFile } from '../../source';
import { readCorpus } from '../corpus';
import { readMarkdown } from '../markdown';
import { csvRows, jsonlRows } from '../rows';
import { readDocx, unpack } from './docx';
import { readMandoku } from './mandoku';
import { readPlain } from './plain';
import { readTei } from './tei';

function read(file: SourceFile): Reading {
  const { name, bytes, source, format, lines, field } = file;
  if (format === 'mandoku') return readMandoku(source, lines);
  if (format === 'markdown') return readMarkdown(source, lines, false);
  if (format === 'tei') return readTei(name, source);
  if (format === 'docx') return readDocx(name, source, unpack(bytes));
  if (format !== 'jsonl' && format !== 'csv') return readPlain(source, lines);
  const rows = format === 'csv' ? csvRows : jsonlRows;
  return readCorpus(name, source, rows(name, source), field, false);
}

/** Levels move no unit, so these books have them too: a 卷, and all else below it. */
export function readByFirstRules(file: SourceFile): Reading {
  const { title, paragraphs } = read(file);
  const levelled = paragraphs.map((one) =>
    one.kind === 'heading'
      ? { ...one, level: one.level ?? (titlesVolume(mainText(file.source, one.pieces)) ? 1 : 2) }
      : one,
  );
  return { title, paragraphs: levelled };
}
