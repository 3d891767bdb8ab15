<script lang="ts">
  import { doubtsLeft } from '../../core/review/tally';
  import { END } from '../../core/text/address';
  import { app } from '../shell/app.svelte';
  import type { EditorState } from './state.svelte';

  /** A stretch with this share of doubtful gaps takes the deepest shade, or with twice the budget. */
  const WORST = 0.1;

  const { editor }: { editor: EditorState } = $props();
  const { parts, stride, chunks } = $derived(editor.view);
  const { pass, depth, shaded } = $derived(editor.review);
  const worst = $derived(pass === 'breaks' ? 2 * app.preferences.reading || WORST : WORST);
  const here = $derived(Math.floor(editor.view.indexOf(editor.cursor) / stride));

  const doubtsIn = (nth: number): number =>
    pass === 'characters'
      ? editor.proofreading.within({
          from: chunks[nth * stride]?.first ?? END,
          to: chunks[(nth + 1) * stride]?.first ?? END,
        })
      : doubtsLeft(parts[nth]!, pass, depth);
</script>

<!-- The keyboard has the outline and the doubt keys for what this does. -->
<div class={['strip', { across: app.preferences.vertical }]} aria-hidden="true">
  {#each parts as part, nth (nth)}
    {const { gaps, decided } = $derived(part)}
    {const doubtful = $derived(shaded.length > 0 ? doubtsIn(nth) : 0)}
    <!-- svelte-ignore a11y_no_static_element_interactions, a11y_click_events_have_key_events -->
    <div
      class={{ here: nth === here }}
      style:flex-grow={gaps + 1}
      style:--shade={Math.min(doubtful / (gaps || 1) / worst, 1).toFixed(2)}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => editor.goTo(chunks[nth * stride]!.first)}
    >
      <span style:block-size="{Math.round((100 * decided) / (gaps || 1))}%"></span>
    </div>
  {/each}
</div>

<style>
  .strip {
    display: flex;
    flex: none;
    flex-direction: column;
    inline-size: 14px;
    background: var(--wash);
    contain: strict;
    cursor: pointer;
  }
  .across {
    writing-mode: vertical-rl;
  }
  .strip > div {
    flex-basis: 0;
    background: rgb(var(--doubt) / calc(0.45 * var(--shade) * var(--shade)));
  }
  .here:not(:only-child) {
    box-shadow: inset 0 0 0 1px var(--faint);
  }
  span {
    display: block;
    inline-size: 5px;
    background: var(--vermilion);
  }
</style>
