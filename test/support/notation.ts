// A case is the punctuated text itself.
import { emptyLedger, decisionsIn, editOf, enter } from '../../core/edits/edit';
import { excerpt, spell } from '../../core/marks/excerpt';
import { freshProof, LABELS, marksAt, sourceMarksAt } from '../../core/marks/proof';
import { openSource, readBook } from '../../formats/source';

export const bare = (text) => text.replace(/[，。、；：？！「」『』“”‘’《》〈〉]/g, '');

export const passagesOf = (text, name = 'a.txt', options = {}) =>
  readBook([openSource(name, Buffer.from(text), options)]).passages;
export const passageOf = (text) =>
  passagesOf(text, 'a.txt', { encoding: 'UTF-8', lines: 'paragraphs' })[0];

/** Each passage's units, a heading after # and a note after +. */
export const outline = (passages) =>
  passages.map(
    ({ kind, units }) => ({ heading: '#', note: '+', paragraph: '' })[kind] + units.join(''),
  );

/** The bare text, with these marks as a model's suggestions. */
export function suggested(text) {
  const [marked, passage] = [passageOf(text), passageOf(bare(text))];
  const marks = new Map(
    [...marked.gaps.keys()].map((gap) => [
      gap,
      sourceMarksAt(marked, gap).map((placed) => ({
        ...placed,
        origin: 'model' as const,
        confidence: 0.9,
      })),
    ]),
  );
  return freshProof(0, passage, {
    model: 'test@1',
    marks,
    chances: new Float32Array((passage.units.length + 1) * LABELS),
  });
}

export function shown(proof) {
  const size = proof.passage.units.length;
  return spell(marksAt(proof, 0)) + excerpt(proof, 0, size) + spell(marksAt(proof, size));
}

/** The proof once a patch on these gaps is entered. */
export function ruled(proof, gaps) {
  const ledger = emptyLedger();
  enter(ledger, editOf(ledger, { action: 'mark', gaps }));
  return {
    ...proof,
    decisions: new Map([...proof.decisions, ...decisionsIn(ledger, proof.passage)]),
  };
}

/** Numbers from 0 to 1 that depend on the seed alone. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
