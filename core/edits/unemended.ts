// A passage's marks, names and remarks as they fall on its base text, for the formats that keep that.
import { dealtMarks, mergedMarks } from '../marks/merging';
import {
  LABELS,
  marksAt,
  sourceMarksAt,
  type Decision,
  type PlacedMark,
  type Proof,
} from '../marks/proof';
import type { PlacedRemark } from '../spans/placing';
import { anchorsIn, gapsOf, gapsWithin, idAt, isSupplied, type Stretch } from '../text/address';
import type { Passage } from '../text/book';
import { decisionAt } from './edit';
import type { StoredHalves } from './marked-block';

/** Between each two units that both texts have: the gaps of the edited text, and those of the base. */
function* seamsOf(edited: Passage, base: Passage): Generator<[Stretch, Stretch]> {
  for (let [from, first] = [0, 0]; from <= edited.units.length;) {
    let [to, last] = [from, first];
    while (to < edited.units.length && isSupplied(edited.ids[to]!)) to++;
    const next = to < edited.units.length ? edited.ids[to]! : Infinity;
    while (last < base.units.length && base.ids[last]! < next) last++;
    yield [
      { from, to },
      { from: first, to: last },
    ];
    [from, first] = [to + 1, last + 1];
  }
}

function remarkOn(base: Passage, part: PlacedRemark): PlacedRemark[] {
  const { from, to } = gapsWithin(base, part.stored);
  if (part.kind === 'underline' && from >= to) return [];
  const whole = part.stored.kind === 'emendation' && {
    reading: part.unfinished ? '' : part.stored.reading,
  };
  return [{ ...part, ...whole, from: Math.min(from, to), to }];
}

/** Marks within supplied words are left out, and those within deleted words are as they were. */
export function unemended(proof: Proof, base: Passage, halves: Pick<StoredHalves, 'at'>): Proof {
  const { passage, suggestion } = proof;
  const decisions = new Map<number, Decision>();
  const partial = new Map<number, Decision>();
  const marks = new Map<number, readonly PlacedMark[]>();
  const chances = new Float32Array((base.units.length + 1) * LABELS);
  const dormant: StoredHalves['at'] = (address) =>
    passage.ids.includes(idAt(address)) ? undefined : halves.at(address);

  for (const [edited, own] of seamsOf(passage, base)) {
    const [gap, decision] = [own.from, proof.decisions.get(edited.from)];
    if (edited.from === edited.to && own.from === own.to) {
      if (decision) decisions.set(gap, decision);
      else if (marksAt(proof, edited.from).length > 0) marks.set(gap, marksAt(proof, edited.from));
      if (proof.partial?.has(edited.from)) partial.set(gap, proof.partial.get(edited.from)!);
      const row = edited.from * LABELS;
      if (suggestion) chances.set(suggestion.chances.subarray(row, row + LABELS), gap * LABELS);
      continue;
    }
    // A 、 joins supplied words to their neighbour, and goes with them.
    const shown = gapsOf(edited).map((at) =>
      marksAt(proof, at).filter(
        ({ mark, origin }) => mark !== '、' || origin !== 'model' || edited.from === edited.to,
      ),
    );
    const isLate = proof.remarks.some(
      (part) =>
        'late' in part && part.late && part.from === part.to && gapsOf(edited).includes(part.to),
    );
    const last = own.to - own.from;
    const homes = { closing: isLate ? 0 : last, quote: isLate ? 0 : last, title: last };
    const before = gapsOf(own).map(
      (at) => decisionAt(dormant, base, at)?.marks ?? sourceMarksAt(base, at),
    );
    dealtMarks(mergedMarks(shown, gap === 0), before, homes, gap === 0).forEach((dealt, nth) =>
      decisions.set(gap + nth, { marks: dealt, review: 'unread', answered: null }),
    );
  }

  const names = suggestion?.names
    ?.map((name) => ({ ...name, ...gapsWithin(base, anchorsIn(passage, name)) }))
    .filter(({ from, to }) => from < to);
  return {
    index: proof.index,
    passage: base,
    suggestion: suggestion && { ...suggestion, chances, marks, names },
    decisions,
    partial,
    remarks: proof.remarks
      .filter((part, _, all) => part === all.findLast(({ stored }) => stored === part.stored))
      .flatMap((part) => remarkOn(base, part)),
    rejectedNames: proof.rejectedNames?.map((name) => gapsWithin(base, anchorsIn(passage, name))),
  };
}
