import { plainText } from '../../core/marks/plain';
import { typeset } from '../../core/marks/typeset';
import type { Writer } from './writer';

/** A paragraph to a line, with its notes in their brackets. Collation notes follow the text. */
export const writeTxt: Writer = async function* ({ paragraphs, style }) {
  const collation: string[] = [];
  for await (const proofs of paragraphs) {
    yield `${plainText(typeset(proofs, style))}\n`;
    for (const { passage, remarks } of proofs)
      for (const remark of remarks)
        if ('collation' in remark && remark.collation && !remark.unfinished)
          collation.push(
            `${remark.lemma || passage.units.slice(remark.from, remark.to).join('') || ('reading' in remark ? remark.reading : passage.units.slice(Math.max(remark.to - 4, 0), remark.to).join(''))}\u3000${remark.collation}\n`,
          );
  }
  if (collation.length > 0) yield `\n校勘記\n${collation.join('')}`;
};
