<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { locale, percent, t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import { choosePass } from './keys';
  import { PASS_TITLES } from './review.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { review } = $derived(editor);
  const { reading } = $derived(app.preferences);
</script>

<div class="passes">
  <div role="group" aria-label={t('Passes of the review')}>
    {#each review.passes as pass (pass)}
      <button
        class="quiet"
        aria-pressed={review.pass === pass}
        onclick={() => choosePass(editor, pass)}
      >
        {t(PASS_TITLES[pass])}<span class="count">
          {review.left(pass).toLocaleString(locale())}
        </span>
      </button>
    {/each}
    <kbd title={t('Next pass')}>M</kbd>
  </div>
  <div class="faint">
    <label>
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
      <span class="share">{percent(reading)}</span>
    </label>
    {#if editor.view.total.breaks.gaps > 0}
      <span class="expected">
        {t('Break errors expected to remain: about {0}', review.errorsLeft)}
      </span>
    {/if}
  </div>
</div>

<style>
  div,
  label {
    display: flex;
    gap: 0 6px;
    align-items: center;
    white-space: nowrap;
  }
  div {
    flex-wrap: wrap;
  }
  .passes {
    column-gap: 32px;
    padding: 0 2px 6px;
    font-variant-numeric: tabular-nums;
  }
  button.quiet {
    padding: 3px 8px;
  }
  .count {
    font-size: 12px;
  }
  input {
    width: 120px;
  }
  .share {
    width: 3em;
  }
</style>
