// A book as plain lists. No character of its text comes twice, so each names its own place.
import { isOpener, isStop, pairKind } from '../../../core/text/marks';
import { marksAt } from '../../../core/marks/proof';
import { namesOf } from '../../../core/marks/names';
import { bare } from '../../support/notation';

export const LINES = [
  '孔子曰天地玄黃（宇宙洪荒）日月盈昃辰宿列張',
  '寒來暑往，“秋收冬藏”。閏餘成歲（律呂【調陽雲】騰致）雨',
  '詩謂露結為霜金生《麗水》玉出崑岡',
  '「劍號巨闕」珠稱夜光果珍李柰',
];
export const PLAYED = [...bare(LINES.join('')).replace(/[（）【】]/g, '')];

/** An item of a passage is a character, or a note. */
export const textOf = (items) => items.filter((item) => typeof item === 'string');

export const spelt = (items) =>
  items.map((item) => (Array.isArray(item) ? `(${spelt(item)})` : item)).join('');

/** The list of items that a character is in, and the list that holds that, if it is a note. */
export function holderOf(book, character) {
  const search = (items, parent) =>
    items.includes(character)
      ? { items, parent }
      : items
          .filter(Array.isArray)
          .map((note) => search(note, items))
          .find(Boolean);
  const paragraph = book.paragraphs.findIndex(({ items }) => search(items, null));
  return { paragraph, ...search(book.paragraphs[paragraph].items, null) };
}

/** The paragraphs of the engine's book, as the naive one keeps them. */
export const paragraphsIn = (state) =>
  state.blocks.map(({ passages }) => {
    const itemsOf = ({ units, gaps }) =>
      [...units, undefined].flatMap((unit, gap) => [
        ...(gaps.get(gap)?.notes ?? []).map((note) => itemsOf(passages[note])),
        ...(unit ? [unit] : []),
      ]);
    return { heading: passages[0].kind === 'heading', items: itemsOf(passages[0]) };
  });

/** The marks beside each character that has any, as `甲>` for those after it and `<甲` before it. */
export function marksIn(state, suggested) {
  const found = new Map();
  for (const whole of state.blocks.flatMap(({ proofs }) => proofs)) {
    const proof = suggested ? whole : { ...whole, suggestion: null };
    const { units } = proof.passage;
    for (let gap = 0; gap <= units.length; gap++)
      for (const { mark } of marksAt(proof, gap)) {
        const side = isOpener(mark) ? `<${units[gap]}` : `${units[gap - 1]}>`;
        found.set(side, [...(found.get(side) ?? []), mark]);
      }
  }
  return found;
}

export const stopsOf = (marks = []) => marks.filter(isStop).join('');
/** Whatever their shapes and their order. */
export const endsOf = (marks = []) => marks.map(pairKind).filter(Boolean).sort();

/** Each remark as what it says and the characters that it holds, or the side of one that it is at. */
export function remarksIn(state, order) {
  const held = new Map();
  for (const { passage, remarks } of state.blocks.flatMap(({ proofs }) => proofs))
    for (const { stored, from, to } of remarks) {
      const { units } = passage;
      const at = stored.from % 2 ? `<${units[from]}` : `${units[from - 1]}>`;
      held.set(stored, [
        ...(held.get(stored) ?? []),
        ...(from < to ? units.slice(from, to) : [at]),
      ]);
    }
  return Array.from(held, ([{ kind, line, text, collation }, characters]) => ({
    kind,
    says: line ?? text ?? collation,
    on: characters.sort((a, b) => order.indexOf(a) - order.indexOf(b)),
  }));
}

/** The names that are shown whole in one passage, each with its characters. */
export const namesIn = (state) =>
  state.blocks
    .flatMap(({ proofs }) => proofs)
    .flatMap((proof) =>
      namesOf(proof, state.naming)
        .filter(
          ({ stored }) =>
            !stored || state.locate(stored.from).proof === state.locate(stored.to).proof,
        )
        .map(({ from, to, state: look }) => ({ look, on: proof.passage.units.slice(from, to) })),
    );

const CLOSER = { '「': '」', '『': '』', '“': '」', '‘': '』', '《': '》', '〈': '〉' };

/** An opener at a paragraph's head may begin a quotation, or take up the one that is open. */
export function nests(marks, open = []) {
  if (marks.length === 0) return open.length === 0;
  const [{ mark, isHead }, ...rest] = marks;
  if (!isOpener(mark))
    return (
      open.at(-1) === ({ '”': '」', '’': '』' }[mark] ?? mark) && nests(rest, open.slice(0, -1))
    );
  return (
    nests(rest, [...open, CLOSER[mark]]) ||
    (isHead && open.at(-1) === CLOSER[mark] && nests(rest, open))
  );
}

/** Whether every pair closes inside the one around it: through the main text, and in each note. */
export function isWellNested({ paragraphs }, marks) {
  const endsIn = (items) =>
    textOf(items).flatMap((character, at) =>
      [...(marks.get(`<${character}`) ?? []), ...(marks.get(`${character}>`) ?? [])]
        .filter(pairKind)
        .map((mark, nth) => ({ mark, isHead: at + nth === 0 })),
    );
  const notesIn = (items) =>
    items.filter(Array.isArray).flatMap((note) => [note, ...notesIn(note)]);
  return (
    nests(paragraphs.flatMap(({ items }) => endsIn(items))) &&
    paragraphs.flatMap(({ items }) => notesIn(items)).every((note) => nests(endsIn(note)))
  );
}
