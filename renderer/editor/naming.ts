// Which name the deciding keys act on. `core/edits/naming.ts` has what they do to it.
import { nameAt, namesOf, type ShownName } from '../../core/marks/names';
import { marksAt } from '../../core/marks/proof';
import { addressOn, type Segment } from '../../core/structure/segments';
import type { Address, Stretch } from '../../core/text/address';
import type { EditorState } from './state.svelte';

type Line = Pick<ShownName, 'from' | 'to' | 'stored'>;

export interface Aim<T extends Line = ShownName> {
  readonly name: T;
  readonly text: string;
  readonly stretch: Stretch<Address>;
  /** The end that the cursor is at, or the last from within. */
  readonly end: 'from' | 'to';
}

const shown = new WeakMap<Segment, ShownName[]>();

function namesIn({ naming }: EditorState, segment: Segment): readonly ShownName[] {
  if (!naming) return [];
  if (!shown.has(segment)) shown.set(segment, namesOf(segment));
  return shown.get(segment)!;
}

const stretchOf = (segment: Segment, { stored, from, to }: Line): Stretch<Address> =>
  stored
    ? { from: stored.from, to: stored.to }
    : { from: addressOn(segment, from), to: addressOn(segment, to) };

/** The line that is selected or, with no selection, that the cursor touches at a gap that is not `taken`. */
function aimAmong<T extends Line>(
  { spot, selected, selection, cursor }: EditorState,
  linesIn: (segment: Segment) => readonly T[],
  taken: (segment: Segment, gap: number) => boolean,
): Aim<T> | undefined {
  const [first] = selected;
  const segment = first?.segment ?? spot?.segment;
  if (!spot || !segment || (!first && taken(segment, spot.gap))) return undefined;
  const lines = linesIn(segment);
  const name = first
    ? lines.find((one) => one.from === first.from && stretchOf(segment, one).to === selection.to)
    : nameAt(lines, spot.gap);
  if (!name) return undefined;
  const isAtStart = first ? cursor === selection.from : spot.gap === name.from;
  const text = segment.passage.units.slice(name.from, name.to).join('');
  return { name, text, stretch: stretchOf(segment, name), end: isAtStart ? 'from' : 'to' };
}

/**
 * The name that is selected. With no selection, a gap that has a mark or a doubt keeps the keys for
 * itself, and any other gives them to the name that it touches. None while names are off.
 */
export const aimedName = (editor: EditorState): Aim | undefined =>
  aimAmong(editor, (segment) => namesIn(editor, segment), editor.review.isMarked);

/** What the moving keys act on: a name, or any underline of the scholar's, whether or not names are on. */
export const aimedLine = (editor: EditorState): Aim<Line> | undefined =>
  aimAmong<Line>(
    editor,
    (segment) =>
      [
        ...segment.remarks.filter(({ kind }) => kind === 'underline'),
        ...namesIn(editor, segment),
      ].sort((a, b) => a.from - b.from),
    (segment, gap) => marksAt(segment, gap).length > 0,
  );

/** The name that ends at a gap, if it passes the test. */
export function nameEnding(
  editor: EditorState,
  segment: Segment,
  gap: number,
  test: (name: ShownName) => boolean,
): Stretch<Address> | undefined {
  const name = namesIn(editor, segment).find(({ to }) => to === gap);
  return name && test(name) ? stretchOf(segment, name) : undefined;
}

/** Selects a stretch, with the cursor at one of its ends. */
export async function select(
  editor: EditorState,
  stretch: Stretch<Address>,
  end: Aim['end'] = 'to',
): Promise<void> {
  await editor.moveTo(stretch[end === 'to' ? 'from' : 'to']);
  await editor.moveTo(stretch[end], true);
}
