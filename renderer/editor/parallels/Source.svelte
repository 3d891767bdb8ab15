<!-- A parallel's source, and each place where it has other words. -->
<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { shownAs } from '../../shell/keys';
  import { singleClick } from '../../shell/single-click';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import { setRemark } from '../deciding';
  import { rangeOf } from '../geometry';
  import type { EditorState } from '../state.svelte';
  import type { Difference, Parallel } from './parallels.svelte';

  const MOST_OTHERS = 4;
  const REACH = 4;

  const { editor, parallel }: { editor: EditorState; parallel: Parallel } = $props();
  const { parallels } = $derived(editor);
  const { units, differences, others } = $derived(parallel);
  const lang = $derived(editor.view.opened.language);

  $effect(() => {
    // Chromium 114 paints a highlight across vertical columns, and the margin marks the stretch anyway.
    if (app.preferences.vertical) return;
    const parts = editor.view.partsOf(parallel);
    const ranges = parts.flatMap(({ segment, from, to }) => rangeOf(segment, from, to) ?? []);
    CSS.highlights.set('parallel', Object.assign(new Highlight(...ranges), { priority: -1 }));
    return () => CSS.highlights.delete('parallel');
  });

  /** So that three notes on 「者」 can be told apart. */
  const around = ({ within: { from, to } }: Difference) => ({
    before: units.slice(Math.max(from - REACH, 0), from).join(''),
    after: units.slice(to, to + REACH).join(''),
  });

  /** After a click, the keys go on working in the text. */
  const decide = (act: () => unknown) => singleClick(() => (focusText(), act()));
  const reword = ({ from, to }: Difference): unknown =>
    editor.goTo(to, from).then(() => (app.dialog = 'emend'));
</script>

<h3 class="han" {lang}>{parallel.citation}</h3>
<p class="han words" {lang}>{parallel.text}</p>
{#if others.length > 0}
  <p class="faint">
    {t(
      'Also in {0}',
      others
        .slice(0, MOST_OTHERS)
        .map((work) => `《${work}》`)
        .join('') + (others.length > MOST_OTHERS ? '…' : ''),
    )}
  </p>
{/if}
{#if parallel.lender}
  <button onclick={decide(() => parallels.takeMarks())}>
    {t('Take the source’s marks')}<kbd>{shownAs('Shift+q')}</kbd>
  </button>
{:else}
  <p class="faint">{t('Its source is not punctuated.')}</p>
{/if}

{#if differences.length > 0}
  <h3>{t('Where this book differs')}</h3>
  <ul aria-label={t('Where this book differs')}>
    {#each differences as difference, nth (nth)}
      {const { verdict } = $derived(difference)}
      {const isNext = $derived(difference === parallels.difference)}
      <li
        aria-current={isNext}
        {@attach (line) => void (isNext && line.scrollIntoView({ block: 'nearest' }))}
      >
        <p class="han" {lang}>
          {around(difference).before}<mark>{difference.base || '‸'}</mark>{around(difference).after}
        </p>
        <p class="han draft" {lang}>{verdict?.collation || parallels.draft(difference, false)}</p>
        <div class="row">
          {#if verdict}
            <b class="grow">{t('Recorded')}</b>
            <button onclick={() => reword(difference)}>{t('Reword…')}</button>
            <button onclick={decide(() => setRemark(editor, null, verdict))}>{t('Reopen')}</button>
          {:else}
            <button onclick={decide(() => parallels.settle(false, difference))}>
              {t('Record (他校)')}{#if isNext}<kbd>{shownAs('Shift+k')}</kbd>{/if}
            </button>
            <button
              title={parallels.draft(difference, true)}
              onclick={decide(() => parallels.settle(true, difference))}
            >
              {t('Adopt it')}{#if isNext}<kbd>{shownAs('Shift+e')}</kbd>{/if}
            </button>
          {/if}
        </div>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .words {
    flex: none;
    font-size: 17px;
    line-height: 1.7;
    line-break: strict;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    padding: 2px 0 8px 10px;
    border-inline-start: 2px solid var(--rule);
  }
  li[aria-current='true'] {
    border-color: var(--vermilion);
  }
  .draft {
    margin-bottom: 4px;
    font-size: 15px;
  }
  li button {
    padding: 3px 8px;
  }
  :global(::highlight(parallel)) {
    background: rgb(60 150 110 / 0.14);
  }
</style>
