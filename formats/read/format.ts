// Tells a file's format, and finds the text in those that are archives.
import { phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import { unzip, type Unzipped } from '../zip';
import { entryAt, mainPartOf, type Archive } from './archive';
import { notePartsOf } from './docx';
import { CONTAINER, epubParts } from './epub';
import { isMandoku } from './mandoku';
import { xlsxArchive } from './xlsx';

export const FORMATS = [
  'plain',
  'mandoku',
  'markdown',
  'tei',
  'docx',
  'jsonl',
  'csv',
  'html',
  'epub',
  'wikitext',
  'json',
  'xlsx',
] as const;
export type Format = (typeof FORMATS)[number];

const DOCUMENT_PART = 'word/document.xml';

export const ARCHIVE_NAME = /\.(docx|epub|xlsx)$/i;

export const isArchive = (format: Format): boolean => ARCHIVE_NAME.test(`.${format}`);

const PAGE = /^\s*(<\?xml[^<>]*>\s*)?(<!--[^]*?-->\s*)?<(!DOCTYPE html|html|head|body)[\s>]/i;
const FRAGMENT = /<\/(p|div|h[1-6]|span|td|li|a|b|font)>|<br *\/?>/i;
const WIKI =
  /\{\{[^{}\n]{1,40}[|\n}]|\[\[[^[\]\n]{1,200}\]\]|^==[^=\n].{0,200}==[ \t]*\r?$|-\{[^{}\n]{1,80}\}-|<\/(ref|poem|onlyinclude)>/m;
const JSON_VALUE = /^(\[[\s[]*)?\{\s*"[^"\n]*"\s*:|^\[[\s[]*"[^\n]*"\s*[,\]]/;
const RECORD_A_LINE = /^\s*\{.*\}[ \t]*[\r\n]\s*\{/;
const OPENING = 1 << 16;

export function formatOf(name: string, source: string): Format {
  const opening = source.trimStart().slice(0, OPENING);
  if (/\.(x?html?)$/i.test(name) || PAGE.test(opening)) return 'html';
  if (/\.xml$/i.test(name) || /^\s*(<\?xml|<!DOCTYPE TEI|<TEI[\s>])/.test(source)) return 'tei';
  if (/\.(md|markdown)$/i.test(name)) return 'markdown';
  if (/\.(wiki|wikitext|mediawiki)$/i.test(name)) return 'wikitext';
  if (/\.(jsonl|ndjson)$/i.test(name)) return 'jsonl';
  if (/\.json$/i.test(name)) return RECORD_A_LINE.test(source) ? 'jsonl' : 'json';
  if (/^\s*\{[ \t]*"/.test(opening)) return 'jsonl';
  if (/\.[ct]sv$/i.test(name)) return 'csv';
  if (JSON_VALUE.test(opening)) return 'json';
  if (isMandoku(source)) return 'mandoku';
  if (WIKI.test(opening)) return 'wikitext';
  return FRAGMENT.test(opening) ? 'html' : 'plain';
}

function archiveIn(name: string, entries: Unzipped, field: string): Archive & { format: Format } {
  if (Object.hasOwn(entries, CONTAINER))
    return { format: 'epub', entries, parts: epubParts(name, entries) };
  const main = mainPartOf(name, entries) ?? DOCUMENT_PART;
  if (/workbook[^/]*\.xml$/i.test(main))
    return { format: 'xlsx', ...xlsxArchive(name, entries, entryAt(name, entries, main), field) };
  if (/^ppt\/|\.bin$/.test(main) || (main === DOCUMENT_PART && !entries[main]))
    throw new Refusal(
      '{0}: it is a zip archive but not a Word document, a workbook or an EPUB',
      name,
    );
  const body = entryAt(name, entries, main);
  return { format: 'docx', entries, parts: [body, ...notePartsOf(name, entries, body)] };
}

export function archiveOf(file: {
  name: string;
  bytes: Uint8Array;
  field: string;
}): Archive & { format: Format } {
  const { name, bytes, field } = file;
  return archiveIn(
    name,
    unzip(name, bytes, phrase(/\.docx$/i.test(name) ? 'Word document' : 'archive')),
    field,
  );
}
