import { firstWhere } from '../../core/text/address';
import type { Passage, PassageKind, SourceGap } from '../../core/text/book';
import type { Layer } from '../../core/text/layers';
import { STOPS, stopOf, type Mark } from '../../core/text/marks';
import {
  DOUBTFUL_BELOW,
  LABELS,
  likeliestStop,
  marksAt,
  roundChance,
  stopCertaintyAt,
  type PlacedMark,
  type Proof,
  type SuggestedName,
} from '../../core/marks/proof';
import { styled, type Style } from '../../core/marks/style';
import { paragraphStarts } from '../../core/structure/paragraph-starts';
import { spansOfParts } from '../read/archive';
import type { SourceFile } from '../source';
import { namesOf } from '../../core/marks/names';
import { contentOf } from '../../core/spans/placing';
import type { AuthorId } from '../../core/spans/span';
import type { Remark } from '../../core/spans/span';
import type { Stretch } from '../../core/text/address';
import type { Edition, Writer } from './writer';

/** A line of `--to jsonl`. Every `at` counts the code points of `text` before it. */
export interface PassageRecord {
  readonly file: string;
  readonly id: number;
  readonly page: string | null;
  readonly kind: PassageKind;
  readonly level: number | null;
  readonly verse: boolean;
  readonly layer?: Layer;
  /** Of a 詞. */
  readonly tune?: string;
  /** The probability that `kind` is right, where it was a guess. */
  readonly certainty?: number;
  /** From its first character to its last, in code points of the decoded file or archive `part`. */
  readonly source: { readonly start: number; readonly end: number; readonly part?: string };
  /** The head of CBETA's line on which it begins. */
  readonly line?: string;
  readonly pages: readonly { readonly at: number; readonly page: string }[];
  readonly lines?: readonly { readonly at: number; readonly line: string }[];
  readonly spaces: readonly { readonly at: number; readonly text: string }[];
  /** Where the layout ends a line of verse, a stanza or a part of a commentary. */
  readonly pauses?: readonly { readonly at: number; readonly pause: SourceGap['pause'] }[];
  /** Where paragraphs are suggested to begin, in a long one. */
  readonly paragraphs?: readonly number[];
  readonly parent: { readonly id: number; readonly at: number } | null;
  readonly model: string | null;
  readonly text: string;
  readonly marks: readonly (PlacedMark & { readonly at: number })[];
  readonly doubts: readonly {
    readonly at: number;
    readonly mark: Mark;
    readonly confidence: number;
  }[];
  /** Where the model knows names, or the scholar has some. A confirmed one is the scholar's. */
  readonly names?: readonly (SuggestedName & { readonly origin: 'model' | 'scholar' })[];
  /** Only where the scholar made some. */
  readonly remarks?: readonly (Remark & Stretch & { readonly author?: string })[];
  /** Where emendations or regularised forms changed the wording. All the rest is of the base text. */
  readonly edited?: Pick<PassageRecord, 'text' | 'marks' | 'names'>;
}

/** For each gap, the code points before it. */
function offsetsOf({ units }: Passage): Uint32Array {
  const offsets = new Uint32Array(units.length + 1);
  units.forEach(
    (unit, at) =>
      (offsets[at + 1] = offsets[at]! + (unit.length === 1 ? 1 : Array.from(unit).length)),
  );
  return offsets;
}

/** Where a file's surrogate pairs and parts begin. */
const landmarks = new WeakMap<SourceFile, { pairs: number[]; parts: number[] }>();

function placeIn(file: SourceFile, { starts, ends }: Passage): PassageRecord['source'] {
  if (!landmarks.has(file))
    landmarks.set(file, {
      pairs: Array.from(file.source.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index),
      parts: Array.from(spansOfParts(file.source), ({ start }) => start),
    });
  const { pairs, parts } = landmarks.get(file)!;
  const points = (offset: number): number =>
    offset - firstWhere(pairs.length, (at) => pairs[at]! >= offset);
  const part = firstWhere(parts.length, (at) => parts[at]! > starts[0]!) - 1;
  const [start, end] = [starts[0]!, ends.at(-1)!].map((at) => points(at) - points(parts[part]!));
  return { start: start!, end: end!, part: file.parts[part] };
}

/** What the source has between a passage's characters. */
function layoutOf(
  passage: Passage,
  offsets: Uint32Array,
): Pick<PassageRecord, 'pages' | 'lines' | 'spaces' | 'pauses'> {
  const gaps = [...passage.gaps]
    .sort(([a], [b]) => a - b)
    .map(([gap, held]) => ({ at: offsets[gap]!, held }));
  const lines = gaps.flatMap(({ at, held: { line } }) => (line ? { at, line } : []));
  const pauses = gaps.flatMap(({ at, held: { pause } }) => (pause ? { at, pause } : []));
  return {
    pages: gaps.flatMap(({ at, held: { page } }) => (page ? { at, page } : [])),
    spaces: gaps.flatMap(({ at, held }) => {
      const text = held.between.replace(/\S/g, '');
      return text ? { at, text } : [];
    }),
    ...(lines.length > 0 && { lines }),
    ...(pauses.length > 0 && { pauses }),
  };
}

/** A passage's text, with its marks and names. */
function wordingOf(proof: Proof, offsets: Uint32Array, style: Style) {
  const marks: PassageRecord['marks'][number][] = [];
  offsets.forEach((at, gap) => {
    for (const { mark, confidence, origin } of styled(marksAt(proof, gap), style))
      marks.push({ at, mark, confidence, origin });
  });
  const names = namesOf(proof).map(({ from, to, confidence, state }) => ({
    from: offsets[from]!,
    to: offsets[to]!,
    confidence,
    origin: state === 'confirmed' ? ('scholar' as const) : ('model' as const),
  }));
  const hasNames = proof.suggestion?.names ?? names[0];
  return { text: proof.passage.units.join(''), marks, names: hasNames && names };
}

function doubtsOf(proof: Proof, offsets: Uint32Array, style: Style): PassageRecord['doubts'] {
  const { suggestion } = proof;
  const doubts: PassageRecord['doubts'][number][] = [];
  offsets.forEach((at, gap) => {
    if (!suggestion || stopCertaintyAt(proof, gap) >= DOUBTFUL_BELOW) return;
    if (stopOf(marksAt(proof, gap))) return;
    const label = likeliestStop(suggestion.chances, gap);
    const mark = style.marks === 'judou' ? '。' : STOPS[label - 1]!;
    doubts.push({ at, mark, confidence: roundChance(suggestion.chances[gap * LABELS + label]!) });
  });
  return doubts;
}

/** `edited` is a paragraph followed by its notes. */
export function recordsOf(
  files: Edition['files'],
  edited: readonly Proof[],
  style: Style,
  authors?: Edition['authors'],
): PassageRecord[] {
  const signedBy = (author: AuthorId | null | undefined): { author?: string } =>
    author && authors?.has(author) ? { author: authors.get(author) } : {};
  const proofs = edited.map((proof) => proof.base ?? proof);
  const offsets = proofs.map(({ passage }) => offsetsOf(passage));
  return proofs.map((proof, nth) => {
    const { index, passage, suggestion } = proof;
    const { text, marks, names } = wordingOf(proof, offsets[nth]!, style);
    const own = edited[nth]!;
    const isReworded = own.base && own.passage.units.join('') !== text;
    const { parent, level, verse, layer, tune, certainty, line } = passage;
    const starts = paragraphStarts(proof).map((gap) => offsets[nth]![gap]!);
    const remarks = proof.remarks.map((part) => ({
      ...contentOf(part),
      ...signedBy(part.stored.author),
      ...(part.kind === 'comment' &&
        part.replies && {
          replies: part.replies.map(({ id, author, madeAt, text }) => ({
            id,
            text,
            madeAt,
            ...signedBy(author),
          })),
        }),
      from: offsets[nth]![part.from]!,
      to: offsets[nth]![part.to]!,
    }));
    return {
      file: files[passage.file]!.name,
      id: index,
      page: passage.page,
      kind: passage.kind,
      parent: parent && {
        id: parent.passage,
        at: offsets[parent.passage - proofs[0]!.index]![parent.gap]!,
      },
      model: suggestion?.model ?? null,
      text,
      marks,
      doubts: doubtsOf(proof, offsets[nth]!, style),
      ...(names && { names }),
      ...(remarks.length > 0 && { remarks }),
      ...(isReworded && { edited: wordingOf(own, offsetsOf(own.passage), style) }),
      level,
      verse,
      layer,
      tune,
      certainty,
      source: placeIn(files[passage.file]!, passage),
      line,
      ...layoutOf(passage, offsets[nth]!),
      ...(starts.length > 0 && { paragraphs: starts }),
    };
  });
}

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const writeJsonl: Writer = async function* ({ files, paragraphs, style, authors }) {
  for await (const proofs of paragraphs) yield jsonLines(recordsOf(files, proofs, style, authors));
};
