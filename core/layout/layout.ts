// Makes the edited text from the base text, in this order: supplied units are put in, the text is
// divided, replaced units are changed, deleted ones are taken out, and forms are regularised.
import { unfinished, type PlacedRemark } from '../spans/placing';
import { isDivision, isEmendation, type Span } from '../spans/span';
import { sealed } from '../structure/cutting';
import { divide } from '../structure/divide';
import { firstWhere, idAt, isSupplied } from '../text/address';
import { SHORT } from '../text/assemble';
import { firstAddress, lastAddress, type Block } from '../text/blocks';
import { sourceGap, type Passage } from '../text/book';
import { lazy } from '../text/forms';
import type { Respelling } from '../text/respelling';
import { emend, type Emended } from './emending';
import { asDeleted, asNeverSupplied, without } from './removing';

/** One block of the edited text. */
export interface EditedBlock {
  readonly passages: Block;
  /** For each passage, the parts of the emendations in it, in order. */
  readonly emendations: readonly (readonly PlacedRemark[])[];
  /** The same passages with the base text's units. */
  base(): Block;
}

/** True of the spans that bear on the edited text. */
export const shapesText = (span: Span): boolean => isDivision(span) || isEmendation(span);

/** `passage` has its supplied units, and all of the base text's. */
function emendationsIn(passage: Passage, { rewordings }: Emended, forms: Respelling) {
  const parts: PlacedRemark[] = [];
  let open: { from: number; reading: string; replaced: string } | undefined;
  let gap = 0;
  passage.ids.forEach((id, at) => {
    const rewording = rewordings.get(id);
    if (!rewording) return void gap++;
    const { emendation: stored, unit, isLast } = rewording;
    open ??= { from: gap, reading: '', replaced: '' };
    if (!isSupplied(id)) open.replaced += passage.units[at]!;
    if (unit !== null) [open.reading, gap] = [open.reading + forms.unit(unit), gap + 1];
    const next = rewordings.get(passage.ids[at + 1]!);
    // A note is no part of the reading that it interrupts.
    const isInterrupted = open.reading && next?.unit && sourceGap(passage, at + 1).notes.length > 0;
    if (next?.emendation === stored && !isInterrupted) return;
    const part = {
      ...stored,
      ...open,
      replaced: forms.apart(open.replaced, open.reading),
      to: gap,
      stored,
    };
    parts.push(isLast ? part : unfinished(part));
    open = undefined;
  });
  return parts;
}

function respelt(passage: Passage, spell: (unit: string, at: number) => string): Passage {
  const isSame = passage.units.every((unit, at) => spell(unit, at) === unit);
  return isSame ? passage : { ...passage, units: passage.units.map(spell) };
}

/** A note may have grown too long to be sealed, or short enough. */
function resealed(passage: Passage, { gaps, units }: Passage): Passage {
  const wasShort = Boolean(gaps.get(0)?.sealed && gaps.get(units.length)?.sealed);
  const isShort = passage.units.length <= SHORT;
  return passage.kind === 'note' && isShort !== wasShort ? sealed(passage, isShort) : passage;
}

function emendedLayout(block: Block, emended: Emended, forms: Respelling): EditedBlock {
  const { rewordings } = emended;
  const base = lazy(() => without(block, isSupplied, asNeverSupplied));
  const passages = without(block, (id) => rewordings.get(id)?.unit === null, asDeleted).map(
    (passage, index) => {
      const spell = (unit: string, at: number): string =>
        forms.unit(rewordings.get(passage.ids[at]!)?.unit ?? unit);
      return resealed(respelt(passage, spell), block[index]!);
    },
  );
  const emendations = block.map((passage) => emendationsIn(passage, emended, forms));
  return { passages, emendations, base };
}

function unemendedLayout(block: Block, forms: Respelling): EditedBlock {
  const passages = forms.isEmpty ? block : block.map((passage) => respelt(passage, forms.unit));
  return { passages, emendations: [], base: () => block };
}

/** `spans` are in reading order, and all that shape the text lie wholly in these blocks. */
export function layOut(
  base: readonly Block[],
  spans: readonly Span[],
  forms: Respelling,
): EditedBlock[] {
  const divisions = spans.filter(isDivision);
  const emended = emend(base, spans.filter(isEmendation), divisions);
  const ids = Float64Array.from(emended.rewordings.keys()).sort();
  const isEmended = (block: Block): boolean => {
    const first = idAt(firstAddress(block));
    return ids[firstWhere(ids.length, (nth) => ids[nth]! >= first)]! <= idAt(lastAddress(block));
  };
  return divide(emended.blocks, divisions).map((block) =>
    isEmended(block) ? emendedLayout(block, emended, forms) : unemendedLayout(block, forms),
  );
}
