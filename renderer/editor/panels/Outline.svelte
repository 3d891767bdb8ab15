<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Names from './Names.svelte';

  const { editor }: { editor: EditorState } = $props();
  let naming = $state(false);
  // It is read again whenever the text is divided anew.
  const outline = $derived(editor.view.chunks && engine.outline(editor.id));
</script>

<div class="row">
  <button aria-pressed={!naming} onclick={() => (naming = false)}>{t('Headings')}</button>
  <button aria-pressed={naming} onclick={() => (naming = true)}>{t('Index of names')}</button>
</div>
{#if naming}<Names {editor} />{:else}
  <button onclick={() => (app.dialog = 'page')}>{t('Go to page…')}</button>
  {#await outline then { headings }}
    {const current = $derived(headings.findLast(({ address }) => address <= editor.cursor))}
    <ul class="places han">
      {#each headings as heading (heading)}
        <li
          class={{ top: heading.level === 1 }}
          aria-level={heading.level}
          style:--level={heading.level}
        >
          <button aria-current={heading === current} onclick={() => editor.goTo(heading.address)}>
            {heading.text}
          </button>
        </li>
      {:else}
        <li class="faint">{t('This book has no headings.')}</li>
      {/each}
    </ul>
  {/await}
{/if}

<style>
  .row button {
    flex: 1;
    justify-content: center;
    border-width: 0 0 2px;
    border-radius: 0;
    background: none;
    color: var(--faint);
  }
  .row button[aria-pressed='true'] {
    border-color: var(--vermilion);
    color: var(--ink);
  }
  li {
    padding-left: calc((min(var(--level, 1), 5) - 1) * 1em);
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
    font-size: 15px;
  }
  .top {
    font-weight: 700;
  }
</style>
