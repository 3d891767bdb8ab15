// Between gaps and the screen. A segment's element has `data-segment`, its key; in it, each run of
// text has `data-from`, its first unit, and each mark has `data-gap`.
import { addressOn, type Segment } from '../../core/structure/segments';
import type { Address, Stretch } from '../../core/text/address';
import { app } from '../shell/app.svelte';
import type { Spot, View } from './view.svelte';

const partsOf = (key: Address, selector: string): HTMLElement[] => [
  ...(document
    .querySelector(`[data-segment="${key}"]`)
    ?.querySelectorAll<HTMLElement>(`:scope > ${selector}`) ?? []),
];

/** The range of units `from` to `to`, if they are on screen. */
export function rangeOf(
  { key, passage: { units } }: Segment,
  from: number,
  to: number,
): Range | undefined {
  const runs = partsOf(key, '[data-from]');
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
export function caretBox({ segment, gap }: Spot): DOMRect | undefined {
  const boxes = partsOf(segment.key, `.mark[data-gap="${gap}"]`).map((mark) =>
    mark.getBoundingClientRect(),
  );
  const { vertical } = app.preferences;
  if (boxes[0]) {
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
  // A passage that was deleted whole has only its struck words.
  const beside = rangeOf(segment, unit, unit + 1) ?? partsOf(segment.key, '.struck')[0];
  const box = [...(beside?.getClientRects() ?? [])].findLast(
    ({ width, height }) => width * height > 0,
  );
  if (!box) return undefined;
  return vertical
    ? new DOMRect(box.x, gap > 0 ? box.bottom : box.top, box.width, 0)
    : new DOMRect(gap > 0 ? box.right : box.left, box.y, 0, box.height);
}

/** The segment that an element of the text is a part of. */
const segmentOf = (view: View, part: HTMLElement): Segment | undefined =>
  view.segments.get(
    Number(part.closest<HTMLElement>('[data-segment]')?.dataset.segment) as Address,
  );

/** The gap that lies so many UTF-16 code units into a run of text. */
function gapIn({ passage: { units } }: Segment, run: HTMLElement, offset: number): number {
  let gap = Number(run.dataset.from);
  for (let at = 0; at < offset && gap < units.length;) at += units[gap++]!.length;
  return gap;
}

export function addressAtPoint(view: View, x: number, y: number): Address | undefined {
  const range = document.caretRangeFromPoint(x, y);
  const node = range?.startContainer;
  const part =
    document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-gap]') ??
    (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>(
      '[data-from], [data-gap]',
    );
  const segment = part && segmentOf(view, part);
  if (!part || !segment) return undefined;
  return addressOn(
    segment,
    part.dataset.from ? gapIn(segment, part, range!.startOffset) : Number(part.dataset.gap),
  );
}

/** The text that is on the screen, to within a run of it. */
export function seenStretch(view: View): Stretch<Address> | null {
  const pages = document.querySelector('.pages');
  const frame = pages?.getBoundingClientRect();
  const isSeen = (part: Element): boolean => {
    const { top, right, bottom, left } = part.getBoundingClientRect();
    return bottom > frame!.top && top < frame!.bottom && right > frame!.left && left < frame!.right;
  };
  const runs = [...(pages?.querySelectorAll('div[data-segment]') ?? [])]
    .filter(isSeen)
    .flatMap((paragraph) => [...paragraph.querySelectorAll<HTMLElement>('[data-from]')]);
  const [from, to] = [runs.find(isSeen), runs.findLast(isSeen)].map((run, last) => {
    const segment = run && segmentOf(view, run);
    if (!segment) return undefined;
    // A gap is seen with the unit before it, and a passage's first gap with the one after.
    const gap = gapIn(segment, run, last ? run.textContent.length : 0);
    return addressOn(segment, last || gap === 0 ? gap : gap + 1);
  });
  return from === undefined || to === undefined ? null : { from, to };
}
