<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { percent, t } from '../../shell/words';
  import CommandButton from '../CommandButton.svelte';
  import { focusText } from '../commands';
  import { choosePass } from '../review/keys';
  import { PASS_TITLES } from '../review/review.svelte';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { reading } = $derived(app.preferences);
</script>

<div role="group" aria-label={t('Passes of the review')}>
  {#each editor.review.passes.filter((pass) => pass !== 'names') as pass (pass)}
    <button
      class="quiet"
      title="{t('Next pass')} (M)"
      aria-pressed={editor.review.pass === pass}
      onclick={() => choosePass(editor, pass)}
    >
      {t(PASS_TITLES[pass])}
    </button>
  {/each}
</div>
<CommandButton {editor} name="Review mode" pressed={editor.reviewing} />
{#if editor.reviewing && editor.review.pass === 'breaks'}
  <label class="faint">
    {t('Gaps to read')}
    <input
      type="range"
      min="0.01"
      max="0.4"
      step="0.01"
      aria-valuetext={percent(reading)}
      bind:value={() => reading, (value) => app.prefer({ reading: value })}
      onmousedown={(event) => event.stopPropagation()}
      onmouseup={focusText}
    />
    {percent(reading)}
  </label>
{/if}

<style>
  div,
  label {
    display: flex;
    align-items: center;
  }
  div {
    gap: 2px;
    margin-right: 4px;
    padding-right: 8px;
    border-right: 1px solid var(--rule);
  }
  label {
    gap: 6px;
    margin-left: 8px;
    font-variant-numeric: tabular-nums;
  }
  input {
    width: 100px;
  }
</style>
