<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import { locale, percent, t } from '../../shell/words';
  import { focusText } from '../commands';
  import VolumeRange from '../dialogs/VolumeRange.svelte';
  import { exportText, forPress, type ExportChoices } from '../exporting';
  import { Check } from '../hand-in/check.svelte';
  import Finding from '../hand-in/Finding.svelte';
  import Glyphs from '../hand-in/Glyphs.svelte';
  import Places from '../hand-in/Places.svelte';
  import UnreadPages from '../hand-in/UnreadPages.svelte';
  import { PASS_TITLES } from '../review/review.svelte';
  import type { EditorState } from '../state.svelte';
  import { goToPass } from '../steps';

  /** Keys and the model's answers come many times a second, and the check need not follow so fast. */
  const FOLLOW_MS = 400;

  const { editor }: { editor: EditorState } = $props();
  const check = new Check(untrack(() => editor.id));
  const extras = $state({ names: true, nameIndex: false, comments: false });
  let volumes = $state.raw<ExportChoices['volumes']>();
  let opened = $state<string>();
  let following: ReturnType<typeof setTimeout> | undefined;

  const { review, view } = $derived(editor);
  const doubts = $derived(review.passes.reduce((sum, pass) => sum + review.left(pass), 0));
  const { suggested } = $derived(view);
  /** Until the model has been through the book, it may yet find something. */
  const soFar = (count: number | undefined): number | undefined =>
    count === 0 && suggested < 1 ? undefined : count;
  const hasNames = $derived(editor.settings.names || Boolean(check.book?.names));

  const read = (): unknown => app.attempt(() => check.read());
  $effect(() => {
    void [check.most, check.unit];
    untrack(read);
  });
  $effect(() => {
    void [editor.edits, view.flagged, app.preferences.font];
    following ??= setTimeout(() => ((following = undefined), read()), FOLLOW_MS);
  });
  $effect(() => () => clearTimeout(following));

  function handIn(): void {
    const preset = forPress(editor);
    void exportText(editor, {
      ...{ ...preset, volumes },
      layout: { ...preset.layout, ...extras, names: preset.layout.names && extras.names },
    });
  }
</script>

<ul class="findings" aria-label={t('Left to settle')}>
  <Finding bind:opened title={t('Open doubts')} count={soFar(doubts)}>
    <ul class="places">
      {#each review.passes.filter((pass) => review.left(pass) > 0) as pass (pass)}
        <li>
          <button onclick={() => goToPass(editor, pass).then(focusText)}>
            <span class="row">
              <span class="grow">{t(PASS_TITLES[pass])}</span>
              {review.left(pass).toLocaleString(locale())}
            </span>
          </button>
        </li>
      {/each}
    </ul>
  </Finding>
  {#if editor.merging.summary.conflicts > 0}
    <Finding bind:opened title={t('Undecided conflicts')} count={editor.merging.summary.conflicts}>
      <ul class="places">
        <li>
          <button onclick={() => editor.merging.open('conflicts').then(focusText)}>
            {t('Go through the conflicts')}
          </button>
        </li>
      </ul>
    </Finding>
  {/if}
  <Finding bind:opened title={t('Unbalanced pairs')} count={check.pairs?.total}>
    <Places {editor} found={check.pairs} onmore={check.showMore} />
  </Finding>
  <Finding bind:opened title={t('Undecided variants')} count={check.variants?.total}>
    <Places {editor} found={check.variants} onmore={check.showMore} step="collation" />
  </Finding>
  {#if check.emendations?.total}
    <Finding bind:opened title={t('Emendations with no 校勘記')} count={check.emendations.total}>
      <p class="faint why">
        {t('They are printed as （誤）〔正〕. Press E to add a 校勘記, or to make one silent.')}
      </p>
      <Places {editor} found={check.emendations} onmore={check.showMore} />
    </Finding>
  {/if}
  <Finding bind:opened title={t('Open queries')} count={check.queries?.total}>
    <Places {editor} found={check.queries} onmore={check.showMore} />
  </Finding>
  <Finding
    bind:opened
    title={t('Missing glyphs (缺字)')}
    count={check.glyphs?.reduce((sum, { count }) => sum + count, 0)}
  >
    <Glyphs {editor} {check} />
  </Finding>
  <UnreadPages bind:opened book={editor.id} />
  {#if suggested < 1}<li class="faint waiting">{t('Suggesting: {0}', percent(suggested))}</li>{/if}
</ul>

<div class="preset stack">
  <p class="faint">
    {app.preferences.vertical
      ? t('Word, vertical, with 校勘記 after each 卷.')
      : t('Word, horizontal, with 校勘記 after each 卷.')}
  </p>
  <div class="range">
    <VolumeRange {editor} hidden={false} onchange={(range) => (volumes = range)} />
  </div>
  {#if editor.settings.names}
    <label class="check">
      <input type="checkbox" bind:checked={extras.names} />{t(
        'Also underline the names that are only suggested',
      )}
    </label>
  {/if}
  {#if hasNames}
    <label class="check">
      <input type="checkbox" bind:checked={extras.nameIndex} />{t('Add an index of names')}
    </label>
  {/if}
  {#if check.book?.comments}
    <label class="check">
      <input type="checkbox" bind:checked={extras.comments} />{t(
        'Include my private comments ({0})',
        check.book.comments,
      )}
    </label>
  {/if}
  <div class="row">
    <button class="primary grow" onclick={handIn}>{t('Save for the press')}</button>
    <button onclick={() => (app.dialog = 'export')}>{t('Other formats…')}</button>
  </div>
</div>

<style>
  .findings {
    flex: 0 1 auto;
    min-height: 6em;
    margin: 0 0 -12px;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
  .range {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
  .why {
    padding: 4px 8px;
  }
  .waiting {
    padding-top: 6px;
  }
  .preset {
    gap: 6px;
    margin-top: auto;
    padding-top: 10px;
    border-top: 1px solid var(--rule);
  }
  .preset .row {
    margin-top: 4px;
  }
  .primary {
    flex: 1 0 auto;
  }
</style>
