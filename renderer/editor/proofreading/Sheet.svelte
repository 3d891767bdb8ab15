<!-- One image of a scan, with the cursor's column and character drawn on it and kept in view. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { heightOf, widthOf, type Box } from '../../../core/scans/picture';
  import type { Address } from '../../../core/text/address';
  import type { Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { PlaceOnScan } from './proofreading.svelte';
  import { scrollFor } from './scrolling';

  interface Props {
    url: string;
    number: number;
    /** What was read on it, if the book was read from it. */
    page: Result<'scannedPage'> | undefined;
    /** Given when the cursor is on this page. */
    place: PlaceOnScan | undefined;
    shaded: ReadonlySet<Address>;
    zoom: number;
    /** With the nearest character, if the page has any. */
    onpress: (at: Address | undefined) => unknown;
  }

  /** A half-leaf takes this share of the frame's height. */
  const FILL = 0.94;
  /** In a lower frame it keeps this height in pixels, to stay legible, and scrolls. */
  const LEGIBLE = 520;

  const { url, number, page, place, shaded, zoom, onpress }: Props = $props();
  let frame: HTMLElement | undefined;
  let [frameWidth, frameHeight] = $state([0, 0]);
  const half = $derived(place?.half);
  /** In pixels of the screen to each of the image. */
  const scale = $derived.by(() => {
    if (!page?.width) return undefined;
    if (!half) return zoom * Math.min(frameWidth / page.width, frameHeight / page.height);
    const legible = Math.min(LEGIBLE / heightOf(half), (FILL * frameWidth) / widthOf(half));
    return zoom * Math.max((FILL * frameHeight) / heightOf(half), legible);
  });

  const sides = (box: Box) => ({
    ...{ x: box[0], y: box[1] },
    ...{ width: widthOf(box), height: heightOf(box) },
  });

  function bringIntoView(): void {
    const { box, column } = place ?? {};
    if (!frame || !scale || !column || !half) return;
    const along = (axis: 0 | 1, of: Box) => ({ from: scale * of[axis], to: scale * of[axis + 2]! });
    const margin = (scale * widthOf(column)) / 2;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame;
    frame.scrollTo(
      scrollFor({ start: scrollLeft, size: clientWidth, margin }, along(0, half), along(0, column)),
      scrollFor(
        { start: scrollTop, size: clientHeight, margin },
        along(1, half),
        along(1, box ?? column),
      ),
    );
  }

  // The sheet must have its new size before the frame can scroll to a place on it.
  $effect(() => {
    void [place, scale, frameWidth, frameHeight];
    void tick().then(bringIntoView);
  });

  function onmousedown(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0) return;
    event.preventDefault();
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top].map((side) => side / (scale ?? 1));
    const distance = (box: Box): number =>
      Math.hypot(Math.max(box[0] - x!, x! - box[2], 0), Math.max(box[1] - y!, y! - box[3], 0));
    const [nearest] = [...(page?.characters ?? [])].sort(
      (a, b) => distance(a.box) - distance(b.box),
    );
    onpress(nearest?.at);
  }
</script>

<!-- The keyboard moves the cursor in the text, and the scan follows. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="frame"
  role="group"
  aria-label={t('Page {0}', number)}
  tabindex="0"
  bind:this={frame}
  bind:offsetWidth={frameWidth}
  bind:offsetHeight={frameHeight}
>
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <div
    class="sheet"
    data-page={number}
    style:width={page && scale ? `${page.width * scale}px` : `${100 * zoom}%`}
    style:height={page && scale ? `${page.height * scale}px` : undefined}
    {onmousedown}
  >
    <img src={url} alt="" draggable="false" />
    {#if page && scale}
      <svg viewBox="0 0 {page.width} {page.height}" aria-hidden="true">
        {#if place?.column}<rect class="column" {...sides(place.column)} />{/if}
        {#each page.asides as { nth, box } (nth)}<rect class="aside" {...sides(box)} />{/each}
        {#each page.characters.filter(({ at }) => shaded.has(at)) as { at, box } (at)}
          <rect class="doubt" {...sides(box)} />
        {/each}
        {#if place?.box}<rect class="here" rx="3" {...sides(place.box)} />{/if}
      </svg>
    {/if}
  </div>
</div>

<style>
  .frame {
    flex: 1 1 0;
    min-height: 160px;
    overflow: auto;
    border: 1px solid var(--rule);
    outline-offset: -2px;
    background: var(--wash);
  }
  .sheet {
    position: relative;
    margin-inline: auto;
    cursor: pointer;
  }
  img,
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  svg {
    position: absolute;
    inset: 0;
  }
  /* A scan is light in either theme, so these are the light theme's inks. */
  rect {
    fill: none;
    vector-effect: non-scaling-stroke;
  }
  .column {
    fill: rgb(63 95 134 / 0.1);
  }
  .aside {
    stroke: #3f5f86;
    stroke-dasharray: 4 3;
  }
  .doubt {
    fill: rgb(236 168 24 / 0.3);
  }
  .here {
    stroke: #b52f17;
    stroke-width: 2;
  }
</style>
