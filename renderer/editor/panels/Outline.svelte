<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  // It is read again whenever the text is divided anew.
  const outline = $derived(editor.view.chunks && engine.outline(editor.id));
</script>

<button onclick={() => (app.dialog = 'page')}>{t('Go to page…')}</button>
{#await outline then { headings }}
  {const current = $derived(headings.findLast(({ address }) => address <= editor.cursor))}
  <ul class="places han">
    {#each headings as heading (heading)}
      <li class={{ volume: heading.volume }}>
        <button aria-current={heading === current} onclick={() => editor.goTo(heading.address)}>
          {heading.text}
        </button>
      </li>
    {:else}
      <li class="faint">{t('This book has no headings.')}</li>
    {/each}
  </ul>
{/await}

<style>
  li {
    padding-left: 1em;
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
    font-size: 15px;
  }
  .volume {
    padding-left: 0;
    font-weight: 700;
  }
</style>
