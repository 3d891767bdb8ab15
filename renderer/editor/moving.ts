// Where each key takes the cursor.
import { isAnswered } from '../../core/marks/proof';
import { doubtsIn, type Pass } from '../../core/review/passes';
import { choiceAt } from '../../core/review/readings';
import { addressOn, type Segment } from '../../core/structure/segments';
import type { Address } from '../../core/text/address';
import { app } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { locale, t } from '../shell/words';
import { addressAtPoint, caretBox } from './geometry';
import { nameEnding, select } from './naming';
import { PASS_TITLES } from './review/review.svelte';
import type { EditorState } from './state.svelte';

type Direction = 1 | -1;
export type Test = (segment: Segment, gap: number) => boolean;

const anyGap: Test = () => true;

/** The nearest gap that passes the test in the chunk at an address: `beyond` it, or from the chunk's edge. */
async function within(
  editor: EditorState,
  at: Address,
  step: Direction,
  test: Test,
  beyond = false,
): Promise<Address | undefined> {
  if (!editor.view.spotAt(at)) await editor.hold(at, editor.anchor);
  const { view } = editor;
  const [spots, start] = [view.spotsOf(view.chunkOf(at)), beyond ? view.spotAt(at) : undefined];
  let nth = start
    ? spots.findIndex(({ segment, gap }) => segment === start.segment && gap === start.gap) + step
    : step > 0
      ? 0
      : spots.length - 1;
  while (spots[nth] && !test(spots[nth]!.segment, spots[nth]!.gap)) nth += step;
  return spots[nth] && addressOn(spots[nth]!.segment, spots[nth]!.gap);
}

/** The nearest gap beyond `from` that passes the test, in its chunk or the next, or else where that begins. */
async function nearest(
  editor: EditorState,
  step: Direction,
  test: Test,
  from: Address,
): Promise<Address | undefined> {
  const next = editor.view.chunks[editor.view.indexOf(from) + step]?.first;
  const found = await within(editor, from, step, test, true);
  if (found !== undefined || next === undefined) return found;
  return (await within(editor, next, step, test)) ?? within(editor, next, step, anyGap);
}

export async function seek(
  editor: EditorState,
  step: Direction,
  test = anyGap,
  from = editor.cursor,
): Promise<void> {
  await editor.moveTo((await nearest(editor, step, test, from)) ?? from);
}

/** The doubts of a pass. A choice between readings is met once, at its first gap. */
function doubtsOf({ review: { bounds } }: EditorState, pass: Pass): Test {
  const known = new Map<Segment, number[]>();
  return (segment, gap) => {
    if (!known.has(segment)) known.set(segment, doubtsIn(segment, pass, bounds));
    if (!known.get(segment)!.includes(gap)) return false;
    return pass !== 'breaks' || choiceAt(segment, gap, bounds.depth)?.gaps[1] !== gap;
  };
}

/** A name is met selected, which gives it the deciding keys. */
async function meet(editor: EditorState, doubt: Address): Promise<void> {
  await editor.moveTo(doubt);
  const { spot, review } = editor;
  const name =
    spot && review.pass === 'names' && nameEnding(editor, spot.segment, spot.gap, () => true);
  if (name) await select(editor, name);
}

export function sayDone({ review }: EditorState): void {
  const others = review.passes
    .filter((pass) => pass !== review.pass && review.left(pass) > 0)
    .map((pass) => t('{0} ({1})', t(PASS_TITLES[pass]), review.left(pass)));
  app.say(
    others.length === 0
      ? t('No doubtful gap is left.')
      : t(
          '{0}: this pass is done. M goes on to the next. Still to read: {1}.',
          t(PASS_TITLES[review.pass]),
          new Intl.ListFormat(locale()).format(others),
        ),
  );
}

/** Goes round the book if need be, waiting for the model where it has not yet been. */
export async function seekDoubt(editor: EditorState, step: Direction): Promise<void> {
  const { id, cursor, spot, review } = editor;
  const { pass } = review;
  if (pass === 'characters') return editor.proofreading.seek(step);
  if (!spot || !isAnswered(spot.segment, spot.segment.passage.units.length))
    await engine.caughtUp(id, cursor);
  let found = await within(editor, cursor, step, doubtsOf(editor, pass), true);
  // A chunk's suggestions may be made again as it comes into view, and lose the doubt that was found.
  for (let [chunk, tries] = [cursor, 0]; found === undefined && tries < 5; tries++) {
    const { bounds } = review;
    const next = await app.attempt(
      () => engine.chunkWithDoubt(id, chunk, step, pass, bounds),
      'Looking for a doubtful gap',
    );
    if (next === undefined) return;
    // The search brings the tallies up to date, and the budget may then reach further.
    if (next === null && review.depth <= bounds.depth) break;
    if (next === null) continue;
    await editor.hold((chunk = next));
    await engine.caughtUp(id, chunk);
    found = await within(editor, chunk, step, doubtsOf(editor, pass));
  }
  if (found !== undefined) await meet(editor, found);
  else sayDone(editor);
}

/** A selection in the main text passes over notes, and runs on into the next paragraph. */
export async function extend(editor: EditorState, step: Direction): Promise<void> {
  const own = editor.spot!.segment;
  const isLevel: Test = ({ key, passage }) =>
    own.passage.kind === 'note' ? key === own.key : passage.kind !== 'note';
  const address = await nearest(editor, step, isLevel, editor.cursor);
  if (address !== undefined) await editor.moveTo(address, true);
}

/** Moves by lines or columns, keeping its place along them. */
export async function byLines(
  editor: EditorState,
  lines: number,
  extending = false,
): Promise<void> {
  const pages = document.querySelector('.pages')!;
  const { size, leading, vertical } = app.preferences;
  const distance = (nth: number): number => nth * size * leading * (vertical ? -1 : 1);
  // Headings are set further apart than lines.
  for (const reach of [lines, lines + Math.sign(lines) * 0.6]) {
    const [box, view] = [caretBox(editor.spot!), pages.getBoundingClientRect()];
    if (!box) return;
    const middle = (): [number, number] => {
      const { x, y, width, height } = caretBox(editor.spot!)!;
      return [
        x + width / 2 + (vertical ? distance(reach) : 0),
        y + height / 2 + (vertical ? 0 : distance(reach)),
      ];
    };
    const [x, y] = middle();
    if (x < view.left || x > view.right || y < view.top || y > view.bottom)
      pages.scrollBy(
        vertical ? x - view.x - view.width / 2 : 0,
        vertical ? 0 : y - view.y - view.height / 2,
      );
    const address = addressAtPoint(editor.view, ...middle());
    if (address !== undefined && address !== editor.cursor)
      return editor.moveTo(address, extending);
  }
}

export function byScreens(editor: EditorState, step: Direction): Promise<void> {
  const { clientWidth, clientHeight } = document.querySelector('.pages')!;
  const { size, leading, vertical } = app.preferences;
  return byLines(
    editor,
    step * Math.max(Math.floor((vertical ? clientWidth : clientHeight) / (size * leading)) - 2, 1),
  );
}

export async function toEdge(editor: EditorState, step: Direction): Promise<void> {
  const address = await within(
    editor,
    editor.view.chunks.at(step > 0 ? -1 : 0)!.first,
    -step as Direction,
    anyGap,
  );
  if (address !== undefined) await editor.moveTo(address);
}
