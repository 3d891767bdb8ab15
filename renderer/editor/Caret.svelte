<script lang="ts">
  import { STOPS } from '../../core/marks/marks';
  import { offerAt } from '../../core/marks/proof';
  import { app } from '../shell/app.svelte';
  import { percent, t } from '../shell/words';
  import type { EditorState } from './state.svelte';
  import { caretBox, rangeOf } from './geometry';
  import { isDoubtful } from './moving';

  const { editor }: { editor: EditorState } = $props();
  let caret: HTMLElement;
  let shown: unknown;

  const alternatives = $derived.by(() => {
    const { spot } = editor;
    const chances =
      spot && spot.gap > 0 && isDoubtful(spot.segment, spot.gap)
        ? (offerAt(spot.segment, spot.gap)?.chances ?? [])
        : [];
    return chances
      .map((chance, label) => ({ chance, stop: STOPS[label - 1] ?? t('none') }))
      .filter(({ chance }) => chance >= 0.05)
      .sort((a, b) => b.chance - a.chance)
      .slice(0, 3);
  });

  function place(): void {
    const { spot, moves, selected } = editor;
    const box = spot && caretBox(spot);
    if (!box || !caret?.isConnected) return;
    const { x, y } = caret.parentElement!.getBoundingClientRect();
    Object.assign(caret.style, {
      translate: `${box.x - x}px ${box.y - y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    const ranges = selected.flatMap(({ segment, from, to }) => rangeOf(segment, from, to) ?? []);
    if (ranges.length > 0) CSS.highlights.set('selected', new Highlight(...ranges));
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

<div
  class="caret"
  bind:this={caret}
  data-segment-at={editor.spot?.segment.key}
  data-at={editor.spot?.gap}
  aria-hidden="true"
>
  {#if alternatives.length > 0}
    <div class="alternatives">
      {#each alternatives as { stop, chance } (stop)}<span>
          <b class="han">{stop}</b>{percent(chance)}
        </span>{/each}
    </div>
  {/if}
</div>

<style>
  /* In a layer of its own, it moves without the text being painted again. */
  .caret {
    position: absolute;
    top: 0;
    left: 0;
    will-change: translate;
    border-radius: 3px;
    box-shadow: 0 0 0 1.2px var(--vermilion);
    pointer-events: none;
    scroll-margin-block: calc(2.5 * var(--line));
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
