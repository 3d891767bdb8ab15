import { plainText } from '../../core/marks/plain';
import { typeset, type Run } from '../../core/marks/typeset';
import { VolumeFinder } from '../../core/structure/volumes';
import { withReferences } from './references';
import { entryNumber, WORDS } from './volumes';
import { languageIn, type Writer } from './writer';

/** A paragraph to a line, with its notes in their brackets. Each 卷 is followed by its 校勘記. */
export const writeTxt: Writer = async function* (edition) {
  const volumes = new VolumeFinder();
  let entries: string[] = [];
  const collation = (): string => `\n${WORDS[languageIn(edition)].collation}\n${entries.join('')}`;

  const numbered = (run: Run): Run => {
    if (run.kind === 'note') return { ...run, runs: run.runs.map(numbered) };
    if (run.kind !== 'reference') return run;
    const number = entryNumber(entries.length + 1);
    entries.push(`${number}${run.entry.lemma}\u3000${run.entry.note}\n`);
    return { kind: 'text', text: number };
  };

  for await (const proofs of edition.paragraphs) {
    if (volumes.place(proofs[0]!.passage).begins && entries.length > 0) {
      yield `${collation()}\n`;
      entries = [];
    }
    const runs = typeset(proofs, edition.style);
    const isRemarked = proofs.some(({ remarks }) => remarks.length > 0);
    const text = plainText(
      isRemarked ? withReferences(runs, edition.style.quotes).map(numbered) : runs,
    );
    if (text) yield `${text}\n`;
  }
  if (entries.length > 0) yield collation();
};
