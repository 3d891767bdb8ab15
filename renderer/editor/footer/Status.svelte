<script lang="ts">
  import { addsNothing } from '../../../core/marks/house-style';
  import { isKindDoubtful } from '../../../core/review/passes';
  import { citedAt } from '../../../core/text/citing';
  import type { Citation } from '../../../engine/api';
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { percent, t } from '../../shell/words';
  import { togglePanel } from '../commands';
  import { aimedName, select } from '../naming';
  import { PASS_TITLES } from '../review/review.svelte';
  import type { EditorState } from '../state.svelte';
  import { startsIn } from '../structure';

  const ASK_MS = 150;

  const { editor }: { editor: EditorState } = $props();
  const { spot, cursor, review } = $derived(editor);
  const { segment, gap } = $derived(spot ?? { segment: undefined, gap: 0 });
  const { total, suggested, flagged } = $derived(editor.view);
  const isPunctuating = $derived(editor.step === 'punctuation');
  const aim = $derived(editor.naming && editor.selected.length === 0 && aimedName(editor));
  const page = $derived(segment && citedAt(segment.passage, gap));
  let precedent = $state.raw<Citation | null>(null);

  $effect(() => {
    const [place, shown] = [cursor, segment];
    precedent = null;
    if (!isPunctuating) return;
    const ask = async (): Promise<unknown> => {
      const found = await engine.precedent(editor.id, place).catch(() => null);
      return editor.cursor === place && segment === shown && (precedent = found);
    };
    const timer = setTimeout(ask, ASK_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="status faint">
  {#if page}<span>{t('Page {0}', page)}</span>{/if}
  {#if aim}
    {const { text, name, stretch } = $derived(aim)}
    <button class="quiet" onclick={() => editor.act(() => select(editor, stretch))}>
      <u class="han">{text}</u>
      {#if name.state !== 'confirmed'}
        {percent(name.confidence)} · {t('Space accepts this name, and X rejects it.')}
      {/if}
    </button>
  {:else if isPunctuating && segment}
    {#if gap === 0 && isKindDoubtful(segment, app.preferences.threshold)}
      <span class="hint">{t('Is this a heading? Space keeps it as it is, and H changes it.')}</span>
    {:else if startsIn(segment).includes(gap)}
      <span class="hint">{t('A paragraph may begin here. S divides it.')}</span>
    {/if}
  {/if}
  {#if precedent}
    {const { address, before, marks, after } = $derived(precedent)}
    <button class="quiet precedent" onclick={() => editor.goTo(address)}>
      {t('Follows your decision at')}
      <span class="han">{before.slice(-5)}<mark>{marks || '‸'}</mark>{after.slice(0, 5)}</span>
    </button>
  {/if}
  <span class="grow"></span>
  {#if flagged.length > 0}
    <button class="quiet problem" onclick={() => editor.goTo(flagged[0]!)}>
      {t('{0} unclosed', flagged.length)}
    </button>
  {/if}
  {#if isPunctuating && addsNothing(editor.settings)}
    <button class="quiet" onclick={() => togglePanel(editor, 'style')}>
      {t('Already punctuated: nothing is added')}
    </button>
  {/if}
  {#if suggested < 1}
    <span class="suggesting">{t('Suggesting: {0}', percent(suggested))}</span>
  {/if}
  {#if editor.reviewing && review.shaded.includes('breaks') && total.breaks.gaps > 0}
    <span class="expected hint">
      {t('Break errors expected to remain: about {0}', review.errorsLeft)}
    </span>
  {/if}
  {#if review.shaded.length > 0}
    <span>
      {t(PASS_TITLES[review.pass])} · <b class="doubts">{t('{0} doubtful', review.left())}</b>
    </span>
  {/if}
  {#if isPunctuating}
    <span>
      {t('{0} decided', percent(Math.floor((100 * total.decided) / (total.gaps || 1)) / 100))}
    </span>
  {/if}
</div>

<style>
  .status {
    display: flex;
    gap: 16px;
    align-items: center;
    height: 24px;
    padding: 0 4px;
    overflow: hidden;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  button.quiet {
    padding: 0 4px;
  }
  button.problem {
    color: var(--vermilion);
  }
  .hint {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  b {
    color: var(--ink);
    font-weight: 600;
  }
  @media (max-width: 860px) {
    .status {
      gap: 8px;
    }
  }
</style>
