// Between gaps and the screen. A sheet's element has `data-sheet`; in it, each run of text has
// `data-from`, its first unit, and each mark has `data-gap`.
import type { Place } from '../../core/text/book';
import { marksAt, type Proof } from '../../core/marks/proof';
import { sides } from '../../core/marks/typeset';
import { app } from '../shell/app.svelte';
import type { View } from './view.svelte';

const partsOf = (sheet: number, selector: string): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(`[data-sheet="${sheet}"] > ${selector}`),
];

/** The range of units `from` to `to`, if they are on screen. */
export function rangeOf(
  { index, passage: { units } }: Proof,
  from: number,
  to: number,
): Range | undefined {
  const runs = partsOf(index, '[data-from]');
  const point = (unit: number, gap: number): [Node, number] | undefined => {
    const run = runs.findLast(({ dataset }) => Number(dataset.from) <= unit);
    return run?.firstChild
      ? [
          run.firstChild,
          Math.min(
            units.slice(Number(run.dataset.from), gap).join('').length,
            run.textContent.length,
          ),
        ]
      : undefined;
  };
  const [start, end] = [point(from, from), point(to - 1, to)];
  if (!start || !end) return undefined;
  const range = new Range();
  range.setStart(...start);
  range.setEnd(...end);
  return range;
}

/** Around the gap's marks, or a line with no width where it has none. */
export function caretBox(proof: Proof, gap: number): DOMRect | undefined {
  const [closing, opening] = sides(marksAt(proof, gap));
  const boxes = partsOf(proof.index, `.mark[data-gap="${gap}"]`).map((mark) =>
    mark.getBoundingClientRect(),
  );
  const { vertical } = app.preferences;
  if (closing.length + opening.length > 0 && boxes[0]) {
    // A gap's marks may be parted by a note or a line end. The first stretch of them stands for all.
    const joined = boxes.filter(
      (box, nth) =>
        nth === 0 ||
        (vertical
          ? Math.abs(box.top - boxes[nth - 1]!.bottom)
          : Math.abs(box.left - boxes[nth - 1]!.right)) < 2,
    );
    return new DOMRect(
      boxes[0].x,
      boxes[0].y,
      joined.at(-1)!.right - boxes[0].x,
      joined.at(-1)!.bottom - boxes[0].y,
    );
  }
  const unit = Math.max(gap - 1, 0);
  const box = [...(rangeOf(proof, unit, unit + 1)?.getClientRects() ?? [])].findLast(
    ({ width, height }) => width * height > 0,
  );
  if (!box) return undefined;
  return vertical
    ? new DOMRect(box.x, gap > 0 ? box.bottom : box.top, box.width, 0)
    : new DOMRect(gap > 0 ? box.right : box.left, box.y, 0, box.height);
}

export function placeAtPoint(leaves: View, x: number, y: number): Place | undefined {
  const range = document.caretRangeFromPoint(x, y);
  const node = range?.startContainer;
  const part =
    document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-gap]') ??
    (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>(
      '[data-from], [data-gap]',
    );
  const proof =
    part && leaves.proofAt(Number(part.closest<HTMLElement>('[data-sheet]')?.dataset.sheet));
  if (!part || !proof) return undefined;
  let gap = Number(part.dataset.gap ?? part.dataset.from);
  for (
    let offset = 0;
    part.dataset.from && offset < range!.startOffset && gap < proof.passage.units.length;
  )
    offset += proof.passage.units[gap++]!.length;
  return { passage: proof.index, gap };
}

/** Tells of each of a sheet's gaps whether it is in view, to within a run of text. */
export function isOnScreen({ index }: Proof): (gap: number) => boolean {
  const view = document.querySelector('.pages')!.getBoundingClientRect();
  const runs = partsOf(index, '[data-from]').map((run) => {
    const { top, right, bottom, left } = run.getBoundingClientRect();
    return {
      from: Number(run.dataset.from),
      seen: bottom > view.top && top < view.bottom && right > view.left && left < view.right,
    };
  });
  return (gap) => runs.findLast(({ from }) => from < Math.max(gap, 1))?.seen ?? false;
}
