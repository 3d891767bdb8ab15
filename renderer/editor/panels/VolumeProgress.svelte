<script lang="ts">
  import { STAGES, type Stage } from '../../../core/spans/span';
  import type { Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import { setStage } from '../deciding';
  import { STAGE_TITLES } from '../stages';
  import type { EditorState } from '../state.svelte';

  const { editor, volume }: { editor: EditorState; volume: Result<'volumes'>[number] } = $props();
  const { title, from, stage, queries, decided, characters } = $derived(volume);
  /** It is 100 only when nothing is left. */
  const done = $derived(characters > 0 ? Math.floor((100 * decided) / characters) : 100);

  /** The box shows a stage only once it is saved. */
  function choose(box: HTMLSelectElement): void {
    const chosen = box.value as Stage;
    box.value = stage;
    // The next key would choose another stage.
    focusText();
    void setStage(editor, chosen, from);
  }
</script>

<div class="row faint" role="group" aria-label={title}>
  <span class="bar" style:--done="{done}%"></span>
  <span class="figure" title={t('Gaps decided')}>{done}%</span>
  <span class="grow problem">{queries > 0 ? t('Queries: {0}', queries) : ''}</span>
  <select
    class={stage}
    aria-label={t('Stage of the 卷')}
    value={stage}
    onchange={({ currentTarget }) => choose(currentTarget)}
  >
    {#each STAGES as one (one)}<option value={one}>{t(STAGE_TITLES[one])}</option>{/each}
  </select>
</div>

<style>
  .row {
    gap: 6px;
    padding: 2px 0 5px 4px;
    font-size: 12px;
    font-weight: 400;
    white-space: nowrap;
  }
  .bar {
    flex: 0 1 44px;
    height: 3px;
    background: linear-gradient(to right, var(--jade) var(--done), var(--rule) var(--done));
  }
  .figure {
    min-width: 3em;
    font-variant-numeric: tabular-nums;
  }
  select {
    width: auto;
    min-height: 0;
    padding: 1px 2px;
    border-color: transparent;
    background: none;
    color: inherit;
    font-size: inherit;
    text-align-last: end;
  }
  select.final {
    color: var(--vermilion);
    font-weight: 600;
  }
</style>
