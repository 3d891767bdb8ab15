// A book in simplified script, for writing only.
import type { Proof } from '../../core/marks/proof';
import type { PlacedRemark } from '../../core/spans/placing';
import type { Passage } from '../../core/text/book';
import { respeltNote, type FormPair } from '../../core/text/respelling';
import { simplify } from '../../core/text/simplify';
import { unitsOf } from '../../core/text/units';
import type { Edition } from './writer';

const simplifyText = (text: string): string => simplify(unitsOf(text)).join('');

/** Where an emendation's two sides would become one, the characters that it changed keep their old form. */
function replacedIn({ from, to, replaced = '' }: PlacedRemark, { units }: Passage): string {
  const [old, reading] = [unitsOf(replaced), units.slice(from, to)];
  const simplified = simplify(old);
  if (simplified.join('') !== simplify(reading).join('')) return simplified.join('');
  return old.map((unit, at) => (unit === reading[at] ? simplified[at] : unit)).join('');
}

function simplifyProof(proof: Proof): Proof {
  const remarks = proof.remarks.map((remark) => ({
    ...remark,
    ...('reading' in remark && { reading: simplifyText(remark.reading) }),
    ...(remark.replaced && { replaced: replacedIn(remark, proof.passage) }),
    ...('collation' in remark && { collation: respeltNote(remark.collation, simplifyText) }),
    ...('lemma' in remark && remark.lemma && { lemma: simplifyText(remark.lemma) }),
  }));
  const passage = { ...proof.passage, units: simplify(proof.passage.units) };
  return { ...proof, remarks, passage, base: proof.base && simplifyProof(proof.base) };
}

export function inSimplified(edition: Edition): Edition {
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    for await (const proofs of edition.paragraphs) yield proofs.map(simplifyProof);
  }
  const pairs = edition.pairs?.map(([a, b]): FormPair => [simplifyText(a), simplifyText(b)]);
  return { ...edition, pairs, title: simplifyText(edition.title), paragraphs: paragraphs() };
}
