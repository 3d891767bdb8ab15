import { plainText } from '../../core/marks/plain';
import { typeset } from '../../core/marks/typeset';
import type { PlacedRemark } from '../../core/spans/placing';
import type { Passage } from '../../core/text/book';
import type { Writer } from './writer';

/** The words that a note is about or, for one on a gap, those before it. */
const headOf = ({ units }: Passage, { from, to, replaced }: PlacedRemark): string =>
  replaced || units.slice(from < to ? from : Math.max(to - 4, 0), to).join('');

/** A paragraph to a line, with its notes in their brackets. Collation notes follow the text. */
export const writeTxt: Writer = async function* ({ paragraphs, style }) {
  const collation: string[] = [];
  for await (const proofs of paragraphs) {
    const text = plainText(typeset(proofs, style));
    if (text) yield `${text}\n`;
    for (const { passage, remarks } of proofs)
      for (const remark of remarks)
        if ('collation' in remark && remark.collation && !remark.unfinished)
          collation.push(`${remark.lemma || headOf(passage, remark)}\u3000${remark.collation}\n`);
  }
  if (collation.length > 0) yield `\n校勘記\n${collation.join('')}`;
};
