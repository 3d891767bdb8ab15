// A book in simplified script, for writing only.
import { unitsOf } from '../../core/editions/draft';
import type { Proof } from '../../core/marks/proof';
import { simplify } from '../../core/text/simplify';
import type { Edition } from './writer';

const simplifyText = (text: string): string => simplify(unitsOf(text)).join('');

/** Quoted readings keep their script where simplifying would make two of them one: 「後」原作「后」. */
function simplifyNote(note: string): string {
  const parts = note.split(/([「“][^」”]*[」”])/);
  const quoted = new Set(parts.filter((_, nth) => nth % 2));
  const merges = new Set([...quoted].map(simplifyText)).size < quoted.size;
  return parts.map((part, nth) => (merges && nth % 2 ? part : simplifyText(part))).join('');
}

function simplifyProof(proof: Proof): Proof {
  const remarks = proof.remarks.map((remark) => ({
    ...remark,
    ...('reading' in remark && { reading: simplifyText(remark.reading) }),
    ...('collation' in remark && { collation: simplifyNote(remark.collation) }),
    ...('lemma' in remark && remark.lemma && { lemma: simplifyText(remark.lemma) }),
  }));
  return { ...proof, remarks, passage: { ...proof.passage, units: simplify(proof.passage.units) } };
}

export function inSimplified(edition: Edition): Edition {
  async function* paragraphs(): AsyncGenerator<Proof[]> {
    for await (const proofs of edition.paragraphs) yield proofs.map(simplifyProof);
  }
  return { ...edition, title: simplifyText(edition.title), paragraphs: paragraphs() };
}
