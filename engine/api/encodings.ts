import { Refusal } from '../../core/messages/refusal';
import { ENCODINGS } from '../../core/text/encodings';
import { decode, UnknownEncoding } from '../../formats/read/decode';
import { openSource } from '../../formats/source';
import type { Upload } from '../models/registry';

const PREVIEWED = 120;

/** What the scholar is asked when a file's encoding cannot be told. */
export interface EncodingQuestion {
  readonly file: string;
  /** The places, among those given, of every file that the answer is for. */
  readonly undecided: readonly number[];
  /** Likeliest first. The preview is null where the file is not valid in that encoding. */
  readonly choices: readonly { readonly encoding: string; readonly preview: string | null }[];
}

function textIn({ name, bytes }: Upload, encoding: string): string | null {
  try {
    return decode(name, bytes, encoding).source;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** From the line in doubt, and past plain ASCII, since every encoding agrees on that. */
function previewOf(source: string, line: number): string {
  const rest = source
    .split(/\r\n?|\n/)
    .slice(line - 1)
    .join('\n');
  const first = Math.max(rest.search(/[^\0-\x7f]/), 0);
  const start = Math.max(rest.lastIndexOf('\n', first) + 1, first - 10);
  return Array.from(rest.slice(start, start + 2 * PREVIEWED))
    .slice(0, PREVIEWED)
    .join('');
}

function doubtAbout({ name, bytes }: Upload): UnknownEncoding | undefined {
  try {
    openSource(name, bytes);
  } catch (error) {
    if (error instanceof UnknownEncoding) return error;
  }
  return undefined;
}

/** About the first of these files whose encoding cannot be told. Null if no choice would help. */
export function encodingQuestion(files: readonly Upload[]): EncodingQuestion | null {
  const doubts = files.map(doubtAbout);
  const undecided = doubts.flatMap((doubt, at) => (doubt ? at : []));
  const [file, doubt] = [files[undecided[0] ?? -1], doubts[undecided[0] ?? -1]];
  if (!file || !doubt) return null;
  const twins = textIn(file, 'CP950') === textIn(file, 'Big5');
  const choices = [...new Set([...doubt.candidates, ...ENCODINGS])]
    .filter((encoding) => !(twins && encoding === 'CP950'))
    .map((encoding) => {
      const text = textIn(file, encoding);
      return { encoding, preview: text && previewOf(text, doubt.line) };
    });
  const helps = choices.some(({ preview }) => preview !== null);
  return helps ? { file: file.name, undecided, choices } : null;
}
