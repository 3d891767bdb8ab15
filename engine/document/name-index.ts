// A book's names as an index lists them: those that are decided, and those suggested so far.
import type { Proof } from '../../core/marks/proof';
import { namesOf, type ShownName } from '../../core/marks/names';
import { resolved } from '../../core/text/entities';
import { bySpelling } from '../../core/text/spellings';
import type { Document } from './document';

export interface IndexEntry {
  /** The commonest of its spellings. */
  readonly text: string;
  /** Those that differ from it only in the forms of their characters. */
  readonly others: readonly string[];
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
  const { blocks, fold } = document.state;
  const names = blocks.flatMap(({ proofs }) => proofs.flatMap((proof) => namesIn(document, proof)));
  return bySpelling(names, fold)
    .map(({ spellings: [text, ...others], places }) => ({
      text: text!,
      others,
      count: places.length,
      confirmed: places.filter(({ state }) => state === 'confirmed').length,
    }))
    .sort((a, b) => b.count - a.count);
}

/** Every place of one name, in any of its spellings, in the order of the source. */
export function placesOfName(document: Document, text: string) {
  const { blocks, fold } = document.state;
  const all = blocks.flatMap(({ proofs }) =>
    proofs.flatMap((proof) =>
      namesIn(document, proof).map((name) => ({ proof, name, text: name.text })),
    ),
  );
  const idOf = ({ proof, name }: (typeof all)[number]): number => proof.passage.ids[name.from]!;
  const entry = bySpelling(all, fold).find(({ spellings }) => spellings.includes(text));
  return [...(entry?.places ?? [])].sort((a, b) => idOf(a) - idOf(b));
}
