// A book in simplified script, for writing only.
import type { Proof } from '../../core/marks/proof';
import { respeltNote } from '../../core/text/respelling';
import { simplify } from '../../core/text/simplify';
import { unitsOf } from '../../core/text/units';
import type { Edition } from './writer';

const simplifyText = (text: string): string => simplify(unitsOf(text)).join('');

function simplifyProof(proof: Proof): Proof {
  const remarks = proof.remarks.map((remark) => ({
    ...remark,
    ...('reading' in remark && { reading: simplifyText(remark.reading) }),
    ...(remark.replaced && { replaced: simplifyText(remark.replaced) }),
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
  return { ...edition, title: simplifyText(edition.title), paragraphs: paragraphs() };
}
