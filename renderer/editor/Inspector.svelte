<script lang="ts">
  import { spell } from '../../core/marks/excerpt';
  import { addsNothing } from '../../core/marks/house-style';
  import { labelOf, STOPS, stopOf } from '../../core/text/marks';
  import { marksAt, offerAt } from '../../core/marks/proof';
  import { isKindDoubtful } from '../../core/review/passes';
  import { previewOf } from '../../core/review/preview';
  import { citedAt } from '../../core/text/citing';
  import type { Citation } from '../../engine/api';
  import { app } from '../shell/app.svelte';
  import { engine } from '../shell/engine';
  import { shownAs } from '../shell/keys';
  import { percent, t } from '../shell/words';
  import { startsIn } from './structure';
  import { focusText, OTHER_MARKS, STOP_KEYS, togglePanel } from './commands';
  import { accept, putMark, putPair, removeMark, toggleUnderline } from './deciding';
  import type { EditorState } from './state.svelte';
  import NameKeys from './NameKeys.svelte';
  import { aimedName, select } from './naming';
  import { stepPass } from './review/keys';
  import Passes from './review/Passes.svelte';
  import { PASS_TITLES, READING_KEYS } from './review/review.svelte';
  import { seekDoubt } from './moving';

  const ASK_MS = 150;

  const { editor }: { editor: EditorState } = $props();
  const { spot, cursor, selected, settings, review } = $derived(editor);
  const { segment, gap } = $derived(spot ?? { segment: undefined, gap: 0 });
  const { total, tallies, flagged } = $derived(editor.view);
  const chances = $derived(segment && offerAt(segment, gap)?.chances);
  const marks = $derived(segment ? marksAt(segment, gap) : []);
  const aim = $derived(aimedName(editor));
  const page = $derived(segment && citedAt(segment.passage, gap));
  const suggested = $derived(tallies.filter((tally) => tally.suggested).length / tallies.length);
  let precedent = $state.raw<Citation | null>(null);

  function enterOther(list: HTMLSelectElement): void {
    OTHER_MARKS.find(({ mark }) => mark === list.value)?.put(editor);
    list.value = '';
    focusText();
  }

  $effect(() => {
    const [place, shown] = [cursor, segment];
    precedent = null;
    const ask = async (): Promise<unknown> => {
      const found = await engine.precedent(editor.id, place).catch(() => null);
      return editor.cursor === place && segment === shown && (precedent = found);
    };
    const timer = setTimeout(ask, ASK_MS);
    return () => clearTimeout(timer);
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<footer onmousedown={(event) => event.preventDefault()}>
  {#if editor.reviewing}<Passes {editor} />{/if}
  <div class="keys">
    {#if selected.length > 0}
      {#if aim}<NameKeys {editor} {aim} /><span class="grow"></span>{/if}
      {#if !aim}
        <button class="han" onclick={() => putPair(editor, 'quote')}>「」<kbd>Q</kbd></button>
      {/if}
      <button class="han" onclick={() => putPair(editor, 'title')}>《》<kbd>B</kbd></button>
      {#if !aim}
        <button onclick={() => toggleUnderline(editor, 'name')}>
          {t('Underline a name (專名線)')}<kbd>U</kbd>
        </button>
        <button onclick={() => toggleUnderline(editor, 'title')}>
          {t('Underline a title (書名線)')}<kbd>W</kbd>
        </button>
      {/if}
      <button onclick={() => (app.dialog = 'comment')}>{t('Comment…')}<kbd>C</kbd></button>
      <button onclick={() => (app.dialog = 'emend')}>{t('Emend…')}<kbd>E</kbd></button>
    {:else}
      {#each [undefined, ...STOPS] as stop, label (label)}
        {const chance = $derived(chances?.[label] ?? 0)}
        <button
          class="stop"
          aria-pressed={labelOf(stopOf(marks)) === label}
          title="{stop ? t('Insert {0}', stop) : t('No stop here')} ({STOP_KEYS[label - 1] ?? '0'})"
          style:--chance={percent(chance)}
          onclick={() => (stop ? putMark(editor, stop) : removeMark(editor, 'stop'))}
        >
          <span class={stop ? 'han glyph' : 'faint'} lang={stop && 'zh-Hant'}>
            {stop ?? t('none')}
          </span><span class="chance">{chance >= 0.005 ? percent(chance) : ''}</span>
        </button>
      {/each}
      <select
        class="han other"
        aria-label={t('Other marks')}
        title={t('Other marks')}
        onmousedown={(event) => event.stopPropagation()}
        onchange={({ currentTarget }) => enterOther(currentTarget)}
      >
        <option value="" hidden>「…</option>
        {#each OTHER_MARKS as { mark } (mark)}<option>{mark}</option>{/each}
      </select>
      <span class="grow"></span>
      <button class="quiet" onclick={() => accept(editor, 'gap')}>
        {t('Accept')}<kbd>{shownAs('Space')}</kbd>
      </button>
      <button class="quiet" onclick={() => accept(editor, 'sentence')}>
        {t('Sentence')}<kbd>{shownAs('Enter')}</kbd>
      </button>
      <button class="quiet" onclick={() => accept(editor, 'passage')}>
        {t('Passage')}<kbd>{shownAs('Shift+Enter')}</kbd>
      </button>
      <button class="quiet" onclick={() => editor.act(() => seekDoubt(editor, 1))}>
        {t('Next doubt')}<kbd>N</kbd>
      </button>
    {/if}
  </div>
  <div class="status faint">
    {#if page}<span>{t('Page {0}', page)}</span>{/if}
    {#if segment && gap === 0 && isKindDoubtful(segment, app.preferences.threshold)}
      <span>{t('Is this a heading? Space keeps it as it is, and H changes it.')}</span>
    {:else if segment && startsIn(segment).includes(gap)}
      <span>{t('A paragraph may begin here. S divides it.')}</span>
    {:else if aim && selected.length === 0}
      {const { text, name, stretch } = $derived(aim)}
      <button class="quiet" onclick={() => editor.act(() => select(editor, stretch))}>
        <u class="han">{text}</u>
        {#if name.state !== 'confirmed'}
          {percent(name.confidence)} · {t('Space accepts this name, and X rejects it.')}
        {/if}
      </button>
    {/if}
    {#if precedent}
      {const { address, before, marks: between, after } = $derived(precedent)}
      <button class="quiet precedent" onclick={() => editor.goTo(address)}>
        {t('Follows your decision at')}
        <span class="han">{before.slice(-5)}<mark>{between || '‸'}</mark>{after.slice(0, 5)}</span>
      </button>
    {/if}
    <span class="grow"></span>
    {#if flagged.length > 0}<button class="quiet problem" onclick={() => editor.goTo(flagged[0]!)}>
        {t('{0} unclosed', flagged.length)}
      </button>{/if}
    {#if addsNothing(settings)}
      <button class="quiet" onclick={() => togglePanel(editor, 'style')}>
        {t('Already punctuated: nothing is added')}
      </button>
    {/if}
    {#if suggested < 1}<span class="suggesting">
        {t('Suggesting: {0}', percent(suggested))}
      </span>{/if}
    <button class="quiet" title="{t('Next pass')} (M)" onclick={() => stepPass(editor, 1)}>
      {t(PASS_TITLES[review.pass])} · <span class="doubts">{t('{0} doubtful', review.left())}</span>
    </button>
    <span>
      {t('{0} decided', percent(Math.floor((100 * total.decided) / (total.gaps || 1)) / 100))}
    </span>
    <span>{segment?.suggestion?.model ?? ''} · {app.device.toUpperCase()}</span>
  </div>
  <p class="spoken" aria-live="polite">
    {segment?.passage.units.slice(Math.max(gap - 3, 0), gap).join('')}
    {spell(marks) || t('none')}
    {segment?.passage.units.slice(gap, gap + 3).join('')}
    {#each segment ? (review.choice?.readings ?? []) : [] as reading, nth (nth)}
      <span>
        {shownAs(READING_KEYS[nth]!)}
        {previewOf(segment!, reading, 2)
          .map(({ text, look }) => (look === 'taken' ? '' : text))
          .join('')}
      </span>
    {/each}
  </p>
</footer>

<style>
  footer {
    flex: none;
    padding: 8px 14px 4px;
    border-top: 1px solid var(--rule);
    contain: layout paint;
  }
  .keys,
  .status {
    display: flex;
    gap: 4px;
    align-items: center;
    overflow: hidden;
    white-space: nowrap;
  }
  .keys {
    height: 36px;
    padding: 0 2px;
  }
  .status {
    gap: 16px;
    height: 24px;
    padding: 0 4px;
    font-size: 12px;
  }
  .status button {
    padding: 0 4px;
  }
  .status .problem {
    color: var(--vermilion);
  }
  .stop {
    justify-content: space-between;
    gap: 0;
    width: 66px;
    height: 32px;
    padding: 0 6px;
    background:
      linear-gradient(to right, var(--pencil) var(--chance), transparent 0) bottom / 100% 2px
        no-repeat,
      var(--card);
  }
  .stop:first-child {
    width: 82px;
  }
  .stop[aria-pressed='true'] {
    border-color: var(--ink);
  }
  .other {
    flex: none;
    height: 32px;
    padding-block: 0;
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
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  @media (max-width: 1150px) {
    .quiet kbd {
      display: none;
    }
    .stop {
      flex: 0 1 66px;
    }
  }
  @media (max-width: 860px) {
    .keys {
      flex-wrap: wrap;
      height: auto;
      padding-block: 2px;
    }
    .stop {
      flex: 1 1 36px;
      justify-content: center;
      padding: 0;
    }
    /* The bar beneath still shows it. */
    .chance {
      display: none;
    }
    .status {
      gap: 8px;
    }
  }
</style>
