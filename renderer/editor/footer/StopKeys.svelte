<script lang="ts">
  import { marksAt, offerAt } from '../../../core/marks/proof';
  import { labelOf, stopOf, STOPS } from '../../../core/text/marks';
  import { singleClick } from '../../shell/single-click';
  import { percent, t } from '../../shell/words';
  import { OTHER_MARKS, STOP_KEYS } from '../commands';
  import { putMark, removeMark } from '../deciding';
  import type { Line } from '../menus/lines';
  import MenuButton from '../menus/MenuButton.svelte';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { spot } = $derived(editor);
  const chances = $derived(spot && offerAt(spot.segment, spot.gap)?.chances);
  const shown = $derived(labelOf(spot && stopOf(marksAt(spot.segment, spot.gap))));
  const others: Line[] = OTHER_MARKS.map(({ mark }) => ({ title: 'Insert {0}', value: mark }));
</script>

{#each [undefined, ...STOPS] as stop, label (label)}
  {const chance = $derived(chances?.[label] ?? 0)}
  <button
    class="stop"
    aria-pressed={shown === label}
    title="{stop ? t('Insert {0}', stop) : t('No stop here')} ({STOP_KEYS[label - 1] ?? '0'})"
    style:--chance={percent(chance)}
    onclick={singleClick(() => (stop ? putMark(editor, stop) : removeMark(editor, 'stop')))}
  >
    <span class={stop ? 'han glyph' : 'faint'} lang={stop && 'zh-Hant'}>
      {stop ?? t('none')}
    </span><span class="chance">{chance >= 0.005 && chance < 0.995 ? percent(chance) : ''}</span>
  </button>
{/each}
<MenuButton {editor} label={t('Other marks')} lines={others} />

<style>
  .stop {
    flex: 0 1 62px;
    justify-content: space-between;
    gap: 0;
    height: 32px;
    padding: 0 5px;
    background:
      linear-gradient(to right, var(--pencil) var(--chance), transparent 0) bottom / 100% 2px
        no-repeat,
      var(--card);
  }
  .stop:first-child {
    flex-basis: 80px;
  }
  .stop[aria-pressed='true'] {
    border-color: var(--ink);
  }
  .glyph {
    font-size: 20px;
    font-weight: 700;
    line-height: 1;
  }
  .chance {
    color: var(--faint);
    font-size: 11px;
  }
  @media (max-width: 1000px) {
    .stop,
    .stop:first-child {
      flex: 1 1 36px;
      justify-content: center;
      padding: 0;
    }
    /* The bar beneath still shows it. */
    .chance {
      display: none;
    }
  }
</style>
