// The source itself, with marks spliced in. This is where the round-trip law is kept.
import { sourceGap, type Extent, type Passage } from '../../core/text/book';
import { marksAt, type Proof } from '../../core/marks/proof';
import { styled, type Style } from '../../core/marks/style';
import { PART_BREAK } from '../read/archive';
import { archiveOf, isArchive } from '../read/format';
import { refuseLongCells } from '../read/xlsx';
import { sides } from '../../core/text/marks';
import type { SourceFile } from '../source';
import { zip, type Zippable } from '../zip';
import type { Edition, Writer } from './writer';

interface Splice extends Extent {
  readonly text: string;
}

/**
 * Where a mark goes that leans on the unit before a gap, or on the next. Word keeps a symbol, a picture
 * or a ruby outside its text, so a mark beside one moves to the text on the gap's other side.
 */
function offsetAt(
  file: SourceFile,
  passage: Passage,
  gap: number,
  closing: boolean,
): number | null {
  const { starts, ends, units } = passage;
  const isMarkup = (unit: number, offset: number, sign: string): boolean =>
    file.format === 'docx' && file.source[offset] === sign && units[unit] !== sign;
  const [end, start] = [ends[gap - 1], starts[gap]];
  const before = end === undefined || isMarkup(gap - 1, end - 1, '>') ? null : end;
  const after = start === undefined || isMarkup(gap, start, '<') ? null : start;
  return closing ? (before ?? after) : (after ?? before);
}

function spliceGap(
  file: SourceFile,
  proof: Proof,
  gap: number,
  style: Style,
  splices: Splice[],
): void {
  const { passage } = proof;
  const marks = styled(marksAt(proof, gap), style);
  const own = sourceGap(passage, gap).marks;
  if (marks.length + own.length === 0) return;

  let next = 0;
  const kept = marks.map(({ mark, origin }) => {
    let at = origin === 'source' ? next : own.length;
    while (at < own.length && own[at]!.mark !== mark) at++;
    if (at < own.length) next = at + 1;
    return own[at];
  });
  const staying = new Set(kept);
  for (const mark of own)
    if (!staying.has(mark)) splices.push({ start: mark.start, end: mark.end, text: '' });

  const closing = sides(marks)[0].length;
  marks.forEach(({ mark, origin }, at) => {
    if (kept[at]) return;
    const [before, after] = [
      kept.slice(0, at).findLast(Boolean)?.end,
      kept.slice(at).find(Boolean)?.start,
    ];
    const beside = offsetAt(file, passage, gap, at < closing);
    const offset =
      at < closing
        ? (before ?? (gap > 0 ? (beside ?? after) : (after ?? beside)))
        : (after ?? (gap < passage.units.length ? (beside ?? before) : (before ?? beside)));
    if (typeof offset === 'number') splices.push({ start: offset, end: offset, text: mark });
    // Between two lost characters, only the scholar's own mark is worth adding markup for.
    else if (origin !== 'model' || passage.units[Math.max(gap - 1, 0)] !== '□') {
      const edge = passage.ends[gap - 1] ?? passage.starts[0]!;
      splices.push({ start: edge, end: edge, text: `<w:t>${mark}</w:t>` });
    }
  });
}

/** In these, a footnote may stand far from its paragraph, so no piece is final before the file's end. */
const HAS_FOOTNOTES: readonly SourceFile['format'][] = [
  'markdown',
  'html',
  'epub',
  'docx',
  'wikitext',
];

/** The text of each file in turn, as its index and a piece of it. */
async function* spliced({ files, paragraphs, style }: Edition): AsyncGenerator<[number, string]> {
  let [file, copied] = [0, 0];
  const splices: Splice[] = [];
  const piece = (): string => {
    let text = '';
    for (const splice of splices.splice(0).sort((a, b) => a.start - b.start || a.end - b.end)) {
      text += files[file]!.source.slice(copied, splice.start) + splice.text;
      copied = Math.max(copied, splice.end);
    }
    return text;
  };
  function* finishedBefore(next: number): Generator<[number, string]> {
    for (; file < next; [file, copied] = [file + 1, 0])
      yield [file, piece() + files[file]!.source.slice(copied)];
  }
  for await (const proofs of paragraphs) {
    yield* finishedBefore(proofs[0]!.passage.file);
    for (const proof of proofs.map((edited) => edited.base ?? edited)) {
      const { length } = proof.passage.units;
      for (let gap = 0; length > 0 && gap <= length; gap++)
        spliceGap(files[file]!, proof, gap, style, splices);
    }
    if (!HAS_FOOTNOTES.includes(files[file]!.format)) yield [file, piece()];
  }
  yield* finishedBefore(files.length);
}

function repack(file: SourceFile, text: string): Uint8Array {
  if (!isArchive(file.format)) return Buffer.from(text);
  if (file.format === 'xlsx') refuseLongCells(file.name, text, file.field);
  const { mimetype, ...entries } = archiveOf(file).entries;
  // An EPUB begins with its type, uncompressed.
  const packed: Zippable = { ...(mimetype && { mimetype: [mimetype, { level: 0 }] }), ...entries };
  text.split(PART_BREAK).forEach((part, at) => (packed[file.parts[at]!] = Buffer.from(part)));
  return zip(packed);
}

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
  if (files.length === 1 && !isArchive(files[0]!.format)) {
    for await (const [, text] of spliced(edition)) yield text;
    return;
  }
  const texts = files.map(() => '');
  for await (const [file, text] of spliced(edition)) texts[file] += text;
  const names = distinctNames(files);
  const packed = files.map((file, at) => [names[at]!, repack(file, texts[at]!)] as const);
  yield files.length === 1 ? packed[0]![1] : zip(Object.fromEntries(packed));
};
