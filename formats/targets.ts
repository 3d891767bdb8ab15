import type { SourceFile } from './source';
import { writeCsv } from './write/csv';
import { writeDocx } from './write/docx';
import { writeHtml } from './write/html';
import { writeJsonl } from './write/jsonl';
import { writeSame } from './write/same';
import { writeTei } from './write/tei';
import { writeTxt } from './write/txt';
import type { Writer } from './write/writer';

export const TARGETS = ['same', 'txt', 'jsonl', 'docx', 'html', 'tei', 'csv'] as const;
export type Target = (typeof TARGETS)[number];

/** The formats that draw 專名線 and 書名線. */
export const LINED_TARGETS: readonly Target[] = ['docx', 'html', 'tei'];

export const WRITERS: Record<Target, Writer> = {
  same: writeSame,
  txt: writeTxt,
  jsonl: writeJsonl,
  docx: writeDocx,
  html: writeHtml,
  tei: writeTei,
  csv: writeCsv,
};

const EXTENSION = /\.[A-Za-z\d]+$/;

export const withoutExtension = (name: string): string => name.replace(EXTENSION, '');

/** The name of what is written from the file called `name`. */
export const outputName = (name: string, target: Target): string =>
  target === 'same' ? name : `${withoutExtension(name)}.${target === 'tei' ? 'xml' : target}`;

/** The extension, with its dot, of what is written from a book's files. */
export function extensionOf(files: readonly Pick<SourceFile, 'name'>[], target: Target): string {
  if (target !== 'same') return outputName('', target);
  return files.length > 1 ? '.zip' : (EXTENSION.exec(files[0]!.name)?.[0] ?? '.txt');
}
