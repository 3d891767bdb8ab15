<script lang="ts">
  import { STOPS } from '../../core/text/marks';
  import { offerAt } from '../../core/marks/proof';
  import { app } from '../shell/app.svelte';
  import { percent, t } from '../shell/words';
  import type { EditorState } from './state.svelte';
  import { caretBox, rangeOf } from './geometry';
  import Readings from './review/Readings.svelte';

  const MARGIN = 14;

  const { editor }: { editor: EditorState } = $props();
  let caret: HTMLElement;
  let rival = $state<HTMLElement>();
  let shown: unknown;
  const { choice } = $derived(editor.review);

  const alternatives = $derived.by(() => {
    const { spot } = editor;
    const chances =
      spot &&
      spot.gap > 0 &&
      editor.step === 'punctuation' &&
      editor.review.pass !== 'pairs' &&
      editor.selected.length === 0 &&
      editor.review.isDoubtful(spot.segment, spot.gap)
        ? (offerAt(spot.segment, spot.gap)?.chances ?? [])
        : [];
    return chances
      .map((chance, label) => ({ chance, stop: STOPS[label - 1] ?? t('none') }))
      .filter(({ chance }) => chance >= 0.05)
      .sort((a, b) => b.chance - a.chance)
      .slice(0, 3);
  });

  /** The readings are centred on the caret, as far as the page has room. */
  function keepInside(box: DOMRect): void {
    const readings = caret.querySelector<HTMLElement>('.readings');
    if (!readings) return;
    const view = caret.closest('.pages')!.getBoundingClientRect();
    const [middle, size, first, last] = app.preferences.vertical
      ? [box.y + box.height / 2, readings.offsetHeight, view.top, view.bottom]
      : [box.x + box.width / 2, readings.offsetWidth, view.left, view.right];
    const start = Math.max(Math.min(middle - size / 2, last - size - MARGIN), first + MARGIN);
    readings.style.setProperty('--shift', `${start - middle}px`);
  }

  function place(): void {
    const { spot, moves, selected } = editor;
    const ranges = selected.flatMap(({ segment, from, to }) => rangeOf(segment, from, to) ?? []);
    // A character that is being proofread is boxed, as it is on the scan.
    const character = editor.proofreading.aim && ranges[0];
    const box = character ? character.getBoundingClientRect() : spot && caretBox(spot);
    if (!spot || !box || !caret?.isConnected) return;
    const { x, y } = caret.parentElement!.getBoundingClientRect();
    const fit = (element: HTMLElement, around: DOMRect): unknown =>
      Object.assign(element.style, {
        translate: `${around.x - x}px ${around.y - y}px`,
        width: `${around.width}px`,
        height: `${around.height}px`,
      });
    const gap = choice?.gaps.find((one) => one !== spot.gap);
    const other = gap !== undefined && caretBox({ ...spot, gap });
    fit(caret, box);
    if (rival && other) fit(rival, other);
    if (choice) keepInside(box);
    if (ranges.length > 0 && !character) CSS.highlights.set('selected', new Highlight(...ranges));
    else CSS.highlights.delete('selected');
    // New suggestions must not pull back a page that the scholar has scrolled away.
    if (shown !== moves) {
      const view = caret.closest('.pages')!.getBoundingClientRect();
      const far =
        box.bottom < view.top ||
        box.top > view.bottom ||
        box.right < view.left ||
        box.left > view.right;
      caret.scrollIntoView({ block: far ? 'center' : 'nearest', inline: 'nearest' });
    }
    shown = moves;
  }

  $effect(() => {
    // Whatever moves text in this chunk moves the caret.
    const { view, cursor, settings } = editor;
    void [
      view.loaded.get(view.chunkOf(cursor))?.keys.map((key) => view.segments.get(key)),
      app.preferences,
      settings,
    ];
    place();
  });

  $effect(() => {
    const observer = new ResizeObserver(() => place());
    observer.observe(caret.parentElement!);
    document.fonts.addEventListener('loadingdone', place);
    return () => (observer.disconnect(), document.fonts.removeEventListener('loadingdone', place));
  });
</script>

{#if choice}<div class="rival" bind:this={rival}></div>{/if}
<div
  class="caret"
  bind:this={caret}
  data-segment-at={editor.spot?.segment.key}
  data-at={editor.spot?.gap}
  aria-hidden="true"
>
  {#if choice && editor.spot}
    <Readings {editor} {choice} segment={editor.spot.segment} />
  {:else if alternatives.length > 0 && !editor.merging.takesKeys}
    <div class="alternatives">
      {#each alternatives as { stop, chance } (stop)}<span>
          <b class="han">{stop}</b>{percent(chance)}
        </span>{/each}
    </div>
  {/if}
</div>

<style>
  /* In a layer of its own, it moves without the text being painted again. */
  .caret,
  .rival {
    position: absolute;
    top: 0;
    left: 0;
    will-change: translate;
    border-radius: 3px;
    box-shadow: 0 0 0 1.2px var(--vermilion);
    pointer-events: none;
    scroll-margin-block: calc(2.5 * var(--line));
  }
  .rival {
    outline: 1px dashed var(--vermilion);
    box-shadow: none;
  }
  .alternatives {
    position: absolute;
    z-index: 1;
    inset-block-start: calc(100% + 1px);
    inset-inline-start: 50%;
    display: flex;
    gap: 8px;
    padding-inline: 6px;
    border-radius: 4px;
    background: var(--ink);
    color: var(--paper);
    font:
      11px/16px system-ui,
      sans-serif;
    translate: -50% 0;
    white-space: nowrap;
  }
  :global(.vertical) .alternatives {
    translate: 0 -50%;
  }
  b {
    margin-inline-end: 4px;
    font-size: 12px;
  }
</style>
