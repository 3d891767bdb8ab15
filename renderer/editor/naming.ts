// Which name the deciding keys act on. `core/edits/naming.ts` has what they do to it.
import { nameAt, namesOf, type ShownName } from '../../core/marks/names';
import { addressOn, type Segment } from '../../core/structure/segments';
import type { Address, Stretch } from '../../core/text/address';
import type { EditorState } from './state.svelte';

export interface Aim {
  readonly name: ShownName;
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

const stretchOf = (segment: Segment, { stored, from, to }: ShownName): Stretch<Address> =>
  stored
    ? { from: stored.from, to: stored.to }
    : { from: addressOn(segment, from), to: addressOn(segment, to) };

/**
 * The name that is selected. With no selection, a gap that has a mark or a doubt keeps the keys for
 * itself, and any other gives them to the name that it touches. None while names are off.
 */
export function aimedName(editor: EditorState): Aim | undefined {
  const { spot, selected, selection, cursor } = editor;
  const [first] = selected;
  const segment = first?.segment ?? spot?.segment;
  if (!spot || !segment || (!first && editor.review.isMarked(segment, spot.gap))) return undefined;
  const names = namesIn(editor, segment);
  const name = first
    ? names.find((one) => one.from === first.from && stretchOf(segment, one).to === selection.to)
    : nameAt(names, spot.gap);
  if (!name) return undefined;
  const isAtStart = first ? cursor === selection.from : spot.gap === name.from;
  const text = segment.passage.units.slice(name.from, name.to).join('');
  return { name, text, stretch: stretchOf(segment, name), end: isAtStart ? 'from' : 'to' };
}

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
