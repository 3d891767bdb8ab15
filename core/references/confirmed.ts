// What a book of the library lends to the others: the stretches in which the scholar confirmed every gap.
import { spell } from '../marks/excerpt';
import type { Proof } from '../marks/proof';
import { gapsOf } from '../text/address';
import { resolved } from '../text/entities';
import { PARAGRAPH_END } from './shelf';
import { sectionOf, type Piece } from './texts';

/** A mark confirmed here and there says nothing of the words around it. */
const SHORTEST = 4;

export function* confirmedPiecesOf(proofs: Iterable<Proof>, work: string): Generator<Piece> {
  let section: string | null = null;
  for (const { passage, decisions } of proofs) {
    const { kind, level, units } = passage;
    if (kind === 'heading') {
      if (level !== null) section = sectionOf(passage, work);
      continue;
    }
    const isConfirmed = (gap: number): boolean => decisions.get(gap)?.review === 'confirmed';
    const marksAt = (gap: number): string =>
      (isConfirmed(gap) ? spell(decisions.get(gap)!.marks) : '') +
      (gap === units.length ? PARAGRAPH_END : '');
    for (let from = 0, to = 0; from < units.length; from = ++to) {
      while (isConfirmed(to + 1)) to++;
      if (to - from < SHORTEST) continue;
      yield {
        ...{ work, section, punctuated: true },
        units: units.slice(from, to).map(resolved),
        marks: gapsOf({ from, to }).map(marksAt),
      };
    }
  }
}
