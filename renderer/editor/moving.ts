// Where each key takes the cursor.
import type { Place } from '../../core/text/book';
import { certaintyAt, marksAt, type Proof } from '../../core/marks/proof';
import { samePlace } from '../../core/text/reading-order';
import { app } from '../shell/app.svelte';
import { engine } from '../shell/engine';
import { t } from '../shell/words';
import type { EditorState } from './state.svelte';
import { caretBox, placeAtPoint } from './geometry';

type Step = 1 | -1;
type Test = (proof: Proof, gap: number) => boolean;

export const isDoubtful: Test = (proof, gap) => certaintyAt(proof, gap) < app.preferences.threshold;
export const isMarked: Test = (proof, gap) =>
  marksAt(proof, gap).length > 0 || isDoubtful(proof, gap);

/** The nearest gap of one leaf that passes the test: beyond `start`, or from the leaf's edge. */
async function within(
  { leaves, cursor }: EditorState,
  leaf: number,
  step: Step,
  test: Test,
  start?: Place,
): Promise<Place | undefined> {
  if (!leaves.loaded.has(leaf)) await leaves.hold([leaf, leaves.leafOf(cursor.passage)]);
  if (!leaves.loaded.has(leaf)) return undefined;
  const order = leaves.orderOf(leaf);
  let at = start
    ? order.findIndex((place) => samePlace(place, start)) + step
    : step > 0
      ? 0
      : order.length - 1;
  while (order[at] && !test(leaves.proofAt(order[at]!.passage)!, order[at]!.gap)) at += step;
  return order[at];
}

/** Moves to the nearest gap that passes the test, on this leaf or the next. */
export async function seek(
  editor: EditorState,
  step: Step,
  test: Test = () => true,
): Promise<void> {
  const leaf = editor.leaves.leafOf(editor.cursor.passage);
  const next = editor.leaves.opened.leaves[leaf + step] ? leaf + step : undefined;
  const place =
    (await within(editor, leaf, step, test, editor.cursor)) ??
    (next === undefined
      ? undefined
      : ((await within(editor, next, step, test)) ??
        (await within(editor, next, step, () => true))));
  if (place) await editor.moveTo(place);
}

/** Goes round the book if need be, waiting for the model where it has not yet been. */
export async function seekDoubt(editor: EditorState, step: Step): Promise<void> {
  const here = editor.leaves.leafOf(editor.cursor.passage);
  if (!editor.proof?.suggestion) await engine.caughtUp(editor.id);
  let place = await within(editor, here, step, isDoubtful, editor.cursor);
  // A leaf's suggestions may be made again as it comes into view, and lose the doubt that was found.
  for (let [leaf, tries] = [here, 0]; !place && tries < 5; tries++) {
    const found = await app.attempt(
      () => engine.leafWithDoubt(editor.id, leaf, step),
      'Looking for a doubtful gap',
    );
    if (found === undefined) return;
    if (found === null) break;
    await editor.leaves.hold([(leaf = found), here]);
    await engine.caughtUp(editor.id);
    place = await within(editor, found, step, isDoubtful);
  }
  if (place) await editor.moveTo(place);
  else app.say(t('No doubtful gap is left.'));
}

export async function extend(editor: EditorState, step: Step): Promise<void> {
  const gap = editor.cursor.gap + step;
  if (gap >= 0 && gap <= editor.proof!.passage.units.length)
    await editor.moveTo({ ...editor.cursor, gap }, true);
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
    const [box, view] = [caretBox(editor.proof!, editor.cursor.gap), pages.getBoundingClientRect()];
    if (!box) return;
    const middle = (): [number, number] => {
      const { x, y, width, height } = caretBox(editor.proof!, editor.cursor.gap)!;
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
    const place = placeAtPoint(editor.leaves, ...middle());
    if (place && !samePlace(place, editor.cursor)) return editor.moveTo(place, extending);
  }
}

export function byScreens(editor: EditorState, step: Step): Promise<void> {
  const { clientWidth, clientHeight } = document.querySelector('.pages')!;
  const { size, leading, vertical } = app.preferences;
  return byLines(
    editor,
    step * Math.max(Math.floor((vertical ? clientWidth : clientHeight) / (size * leading)) - 2, 1),
  );
}

export async function toEdge(editor: EditorState, step: Step): Promise<void> {
  const place = await within(
    editor,
    step > 0 ? editor.leaves.opened.leaves.length - 1 : 0,
    -step as Step,
    () => true,
  );
  if (place) await editor.moveTo(place);
}
