// A book's names as an index lists them: those that are decided, and those suggested so far.
import type { Proof } from '../../core/marks/proof';
import { namesOf, type ShownName } from '../../core/marks/names';
import { resolved } from '../../core/text/entities';
import type { Document } from './document';

export interface IndexEntry {
  readonly text: string;
  readonly count: number;
  readonly confirmed: number;
}

type Found = readonly (ShownName & { readonly text: string })[];

/** A proof never changes, so an edit costs only the passages that it touched. */
const remembered = new WeakMap<Proof, { naming: boolean; found: Found }>();

function namesIn({ state: { naming } }: Document, proof: Proof): Found {
  const old = remembered.get(proof);
  if (old?.naming === naming) return old.found;
  const { units } = proof.passage;
  const found = namesOf(proof, naming).map((name) => ({
    ...name,
    text: units.slice(name.from, name.to).map(resolved).join(''),
  }));
  remembered.set(proof, { naming, found });
  return found;
}

/** The commonest first, and then in the order in which they first appear. */
export function indexOfNames(document: Document): IndexEntry[] {
  const entries = new Map<string, { text: string; count: number; confirmed: number }>();
  for (const { proofs } of document.state.blocks)
    for (const proof of proofs)
      for (const { text, state } of namesIn(document, proof)) {
        if (!entries.has(text)) entries.set(text, { text, count: 0, confirmed: 0 });
        const entry = entries.get(text)!;
        entry.count++;
        entry.confirmed += Number(state === 'confirmed');
      }
  return [...entries.values()].sort((a, b) => b.count - a.count);
}

/** Every place of one name, in the order of the source. */
export const placesOfName = (document: Document, text: string) =>
  document.state.blocks.flatMap(({ proofs }) =>
    proofs
      .flatMap((proof) =>
        namesIn(document, proof).flatMap((name) => (name.text === text ? { proof, name } : [])),
      )
      .sort((a, b) => a.proof.passage.ids[a.name.from]! - b.proof.passage.ids[b.name.from]!),
  );
