import type { Passage, PassageKind } from '../../core/text/book';
import { STOPS, stopOf, type Mark } from '../../core/marks/marks';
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
import type { Remark, Stretch } from '../../core/spans/span';
import type { Edition, Writer } from './writer';

/** A line of `--to jsonl`. Every `at` counts the code points of `text` before it. */
export interface PassageRecord {
  readonly file: string;
  readonly id: number;
  readonly page: string | null;
  readonly kind: PassageKind;
  readonly parent: { readonly id: number; readonly at: number } | null;
  readonly model: string | null;
  readonly text: string;
  readonly marks: readonly (PlacedMark & { readonly at: number })[];
  readonly doubts: readonly {
    readonly at: number;
    readonly mark: Mark;
    readonly confidence: number;
  }[];
  /** Only where the model knows names. */
  readonly names?: readonly (SuggestedName & { readonly origin: 'model' })[];
  /** Only where the scholar made some. */
  readonly remarks?: readonly (Remark & Stretch)[];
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

/** `proofs` is a paragraph followed by its notes. */
export function recordsOf(
  files: Edition['files'],
  proofs: readonly Proof[],
  style: Style,
): PassageRecord[] {
  const offsets = proofs.map(({ passage }) => offsetsOf(passage));
  return proofs.map((proof, nth) => {
    const { index, passage, suggestion } = proof;
    const marks: PassageRecord['marks'][number][] = [];
    const doubts: PassageRecord['doubts'][number][] = [];
    offsets[nth]!.forEach((at, gap) => {
      const here = marksAt(proof, gap);
      for (const { mark, confidence, origin } of styled(here, style))
        marks.push({ at, mark, confidence, origin });
      if (!suggestion || stopOf(here) || stopCertaintyAt(proof, gap) >= DOUBTFUL_BELOW) return;
      const label = likeliestStop(suggestion.chances, gap);
      const mark = style.marks === 'judou' ? '。' : STOPS[label - 1]!;
      doubts.push({ at, mark, confidence: roundChance(suggestion.chances[gap * LABELS + label]!) });
    });
    const { parent } = passage;
    const remarks = proof.remarks.map(({ stored, from, to }) => ({
      ...(stored as Remark),
      from: offsets[nth]![from]!,
      to: offsets[nth]![to]!,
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
      text: passage.units.join(''),
      marks,
      doubts,
      ...(suggestion?.names && {
        names: suggestion.names.map(({ from, to, confidence }) => ({
          from: offsets[nth]![from]!,
          to: offsets[nth]![to]!,
          confidence,
          origin: 'model' as const,
        })),
      }),
      ...(remarks.length > 0 && { remarks }),
    };
  });
}

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const writeJsonl: Writer = async function* ({ files, paragraphs, style }) {
  for await (const proofs of paragraphs) yield jsonLines(recordsOf(files, proofs, style));
};
