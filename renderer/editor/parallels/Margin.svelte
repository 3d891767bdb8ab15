<!-- A rule beside each stretch of a chunk that stands in another book. It is measured once the keys rest. -->
<script lang="ts">
  import type { Address, Stretch } from '../../../core/text/address';
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { t } from '../../shell/words';
  import { rangeOf } from '../geometry';
  import type { EditorState } from '../state.svelte';

  const REST_MS = 150;

  const { editor, chunk }: { editor: EditorState; chunk: Address } = $props();
  const contents = $derived(editor.view.loaded.get(chunk));
  const version = $derived(app.references.version);
  let stretches = $state.raw<readonly Stretch<Address>[]>([]);
  let rules = $state.raw<{ stretch: Stretch<Address>; start: number; size: number }[]>([]);
  let margin = $state<HTMLElement>();

  $effect(() => {
    void [contents, version];
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await engine.quotedStretches(editor.id, chunk).catch(() => []);
      if (isWanted && found.length + stretches.length > 0) stretches = found;
    }, REST_MS);
    return () => ((isWanted = false), clearTimeout(timer));
  });

  function measure(frame: DOMRect): void {
    rules = stretches.flatMap((stretch) => {
      const [part] = editor.view.partsOf(stretch);
      const box = part && rangeOf(part.segment, part.from, part.to)?.getBoundingClientRect();
      if (!box) return [];
      return app.preferences.vertical
        ? { stretch, start: frame.right - box.right, size: box.width }
        : { stretch, start: box.top - frame.top, size: box.height };
    });
  }

  $effect(() => {
    const page = margin?.parentElement;
    if (!page) return;
    void [stretches, contents?.keys.map((key) => editor.view.segments.get(key)), app.preferences];
    let timer: ReturnType<typeof setTimeout> | undefined;
    // It reports once when it begins to watch.
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(() => measure(page.getBoundingClientRect()), REST_MS);
    });
    observer.observe(page);
    return () => (observer.disconnect(), clearTimeout(timer));
  });
</script>

{#if stretches.length > 0}<div bind:this={margin}>
    {#each rules as { stretch, start, size }, nth (nth)}<button
        class="quoted"
        tabindex="-1"
        title={t('Another book has this passage')}
        aria-label={t('Another book has this passage')}
        style:inset-block-start="{start}px"
        style:block-size="{size}px"
        onmousedown={(event) => (event.preventDefault(), event.stopPropagation())}
        onclick={() => editor.parallels.open(stretch)}
      ></button>{/each}
  </div>{/if}

<style>
  div {
    position: absolute;
    inset-block-start: 0;
    inset-inline-end: -24px;
    inline-size: 18px;
  }
  .quoted,
  .quoted:hover:enabled {
    position: absolute;
    inset-inline: 0;
    padding: 0;
    border: 0;
    background: none;
    writing-mode: inherit;
  }
  .quoted::before {
    position: absolute;
    inset-block: 0;
    inset-inline: 6px;
    border: 1px solid;
    border-inline-start: 0;
    color: var(--jade);
    content: '';
    opacity: 0.6;
  }
  .quoted:hover::before {
    opacity: 1;
  }
</style>
