// A case is the punctuated text itself.
import { BookState } from '../../core/edits/book-state';
import { addressOf } from '../../core/text/address';
import { blocksOf } from '../../core/text/blocks';
import { UNEDITED } from '../../core/editions/editorial';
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

/** A book in no library. Its marks are the source's, or with `suggesting` a model's. */
export function stateOf(text, suggesting = false) {
  const passages = passagesOf(suggesting ? bare(text) : text, 'a.txt', {
    encoding: 'UTF-8',
    lines: 'paragraphs',
  });
  const state = BookState.open(blocksOf(passages), {
    halves: { at: () => undefined, within: () => new Map() },
    spans: [],
    editorial: UNEDITED,
  });
  if (!suggesting) return state;
  const lines = text.split('\n');
  return state.withBlocks(
    state.blocks.map((block, at) => [
      at,
      block.with([{ ...block.proofs[0], suggestion: suggested(lines[at]).suggestion }]),
    ]),
  );
}

/** The gaps around some text. With `…` in it, its two ends may be in different passages. */
export function stretchIn(state, text) {
  const [from, to] = [text.split('…')[0], text.split('…').at(-1)].map((part, isEnd) => {
    for (const passage of state.blocks.flatMap(({ passages }) => passages)) {
      const whole = passage.units.join('');
      const offset = whole.indexOf(part) + isEnd * part.length;
      if (whole.includes(part)) return addressOf(passage, [...whole.slice(0, offset)].length);
    }
    throw new Error(`no passage has ${part}`);
  });
  return { from, to };
}

/** Numbers from 0 to 1 that depend on the seed alone. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
