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

<style>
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
