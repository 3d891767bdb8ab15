// The source itself, with marks spliced in. This is where the round-trip law is kept.
import { strToU8 } from 'fflate';
import { sourceGap, type Extent } from '../../core/text/book';
import { marksAt, type Proof } from '../../core/marks/proof';
import { styled, type Style } from '../../core/marks/style';
import { sides } from '../../core/marks/typeset';
import { DOCUMENT_PART, unpack } from '../read/docx';
import type { SourceFile } from '../source';
import { zip } from '../zip';
import type { Edition, Writer } from './writer';

interface Splice extends Extent {
  readonly text: string;
}

function spliceGap(proof: Proof, gap: number, style: Style, splices: Splice[]): void {
  const { starts, ends } = proof.passage;
  const marks = styled(marksAt(proof, gap), style);
  const own = sourceGap(proof.passage, gap).marks;
  if (marks.length + own.length === 0) return;

  let next = 0;
  const kept = marks.map(({ mark, origin }) => {
    const at =
      origin === 'source'
        ? own.findIndex((other, index) => index >= next && other.mark === mark)
        : -1;
    if (at >= 0) next = at + 1;
    return own[at];
  });
  for (const mark of own)
    if (!kept.includes(mark)) splices.push({ start: mark.start, end: mark.end, text: '' });

  const closing = sides(marks)[0].length;
  marks.forEach(({ mark }, at) => {
    if (kept[at]) return;
    const [before, after] = [
      kept.slice(0, at).findLast(Boolean)?.end,
      kept.slice(at).find(Boolean)?.start,
    ];
    const offset =
      at < closing
        ? (before ?? ends[gap - 1] ?? after ?? starts[gap]!)
        : (after ?? starts[gap] ?? before ?? ends[gap - 1]!);
    splices.push({ start: offset, end: offset, text: mark });
  });
}

/** The text of each file in turn, as its index and a piece of it. */
async function* spliced({ files, paragraphs, style }: Edition): AsyncGenerator<[number, string]> {
  let [file, copied] = [0, 0];
  for await (const proofs of paragraphs) {
    for (; file < proofs[0]!.passage.file; [file, copied] = [file + 1, 0])
      yield [file, files[file]!.source.slice(copied)];
    const splices: Splice[] = [];
    for (const proof of proofs)
      for (let gap = 0; gap <= proof.passage.units.length; gap++)
        spliceGap(proof, gap, style, splices);
    const { source } = files[file]!;
    let piece = '';
    for (const { start, end, text } of splices.sort((a, b) => a.start - b.start || a.end - b.end)) {
      piece += source.slice(copied, start) + text;
      copied = Math.max(copied, end);
    }
    yield [file, piece];
  }
  for (; file < files.length; [file, copied] = [file + 1, 0])
    yield [file, files[file]!.source.slice(copied)];
}

const repack = ({ name, bytes, format }: SourceFile, text: string): Uint8Array =>
  format === 'docx'
    ? zip({ ...unpack(name, bytes), [DOCUMENT_PART]: strToU8(text) })
    : strToU8(text);

/** Numbers the later files of a name. Case is set aside, as Windows and macOS do on unpacking. */
function distinctNames(files: readonly SourceFile[]): string[] {
  const taken = new Set<string>();
  return files.map(({ name }) => {
    let free = name;
    for (let nth = 2; taken.has(free.toLowerCase()); nth++)
      free = name.replace(/(?=\.[^.]*$)|$/, `-${nth}`);
    taken.add(free.toLowerCase());
    return free;
  });
}

/** A book of several files comes back as a zip archive of them. */
export const writeSame: Writer = async function* (edition) {
  const { files } = edition;
  if (files.length === 1 && files[0]!.format !== 'docx') {
    for await (const [, text] of spliced(edition)) yield text;
    return;
  }
  const texts = files.map(() => '');
  for await (const [file, text] of spliced(edition)) texts[file] += text;
  const names = distinctNames(files);
  const packed = files.map((file, at) => [names[at]!, repack(file, texts[at]!)] as const);
  yield files.length === 1 ? packed[0]![1] : zip(Object.fromEntries(packed));
};
