import { Refusal } from '../../core/messages/refusal';
import { decode, ENCODINGS, UnknownEncoding } from '../../formats/read/decode';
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

/** From the first line that is not plain ASCII, since every encoding agrees on those. */
function previewOf({ name, bytes }: Upload, encoding: string): string | null {
  try {
    const { source } = decode(name, bytes, encoding);
    const first = Math.max(source.search(/[^\0-\x7f]/), 0);
    const start = Math.max(source.lastIndexOf('\n', first) + 1, first - 10);
    return Array.from(source.slice(start, start + 2 * PREVIEWED))
      .slice(0, PREVIEWED)
      .join('');
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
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
  const choices = [...new Set([...doubt.candidates, ...ENCODINGS])].map((encoding) => ({
    encoding,
    preview: previewOf(file, encoding),
  }));
  const helps = choices.some(({ preview }) => preview !== null);
  return helps ? { file: file.name, undecided, choices } : null;
}
