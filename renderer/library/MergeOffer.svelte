<script lang="ts">
  import { untrack } from 'svelte';
  import { KIND_TITLES } from '../editor/merging/kinds';
  import { askAuthorName } from '../shell/authors.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import type { merging } from '../shell/merging.svelte';
  import { singleClick } from '../shell/single-click';
  import { locale, said, t } from '../shell/words';

  const { offered }: { offered: NonNullable<typeof merging.offered> } = $props();
  const { offer, mayOpenApart, answer } = untrack(() => offered);
  const hasNews = $derived(offer.taken + offer.conflicts + offer.closed > 0);
  const names = $derived(
    new Intl.ListFormat(locale()).format(offer.authors.map((name) => name || t('Unnamed'))),
  );
  const rows = $derived(
    [
      ...[...offer.kinds]
        .sort((a, b) => b[1] - a[1])
        .map(([kind, count]) => [t(KIND_TITLES[kind]), count] as const),
      [t('Accepted as they stood'), offer.accepted] as const,
      [t('Conflicts that are now settled'), offer.closed] as const,
    ].filter(([, count]) => count > 0),
  );

  const merge = async (): Promise<unknown> => (await askAuthorName()) && answer('merge');
</script>

<Dialog title={t('Merge into {0}', offer.title)} onback={() => answer('none')}>
  <p class="file faint">{offer.file}</p>
  {#if hasNews}
    {#if names}<p>{t('It brings work by {0}.', names)}</p>{/if}
    <dl>
      {#each rows as [title, count] (title)}
        <div>
          <dt>{title}</dt>
          <dd>{count.toLocaleString(locale())}</dd>
        </div>
      {/each}
      {#if offer.conflicts > 0}
        <div class="problem">
          <dt>{t('Conflicts')}</dt>
          <dd>{offer.conflicts.toLocaleString(locale())}</dd>
        </div>
      {/if}
    </dl>
    <p class="faint">
      {#if offer.conflicts > 0}{t('At a conflict your reading stands until you decide.')}{/if}
      {t('You can go through the changes afterwards, and refuse any of them.')}
    </p>
  {:else}
    <p>{t('It brings nothing that your book lacks.')}</p>
  {/if}
  {#if offer.isCarried}
    <p>
      {t('Its source differs from yours. Your text stays, and their work is carried over to it.')}
    </p>
  {/if}
  {#if offer.unplaced.length > 0}
    <p class="problem">{t('Changes that cannot be merged: {0}.', offer.unplaced.length)}</p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul class="places" tabindex="0">
      {#each offer.unplaced as line, at (at)}<li>{said(line)}</li>{/each}
    </ul>
  {/if}
  <div class="row actions">
    {#if mayOpenApart}
      <button type="button" onclick={() => answer('apart')}>{t('Open as a separate book')}</button>
    {/if}
    <button
      type="button"
      class="primary"
      onclick={singleClick(() => (hasNews ? merge() : answer('ours')))}
      {@attach (button) => queueMicrotask(() => button.focus())}
    >
      {t(hasNews ? 'Merge' : 'Open my book')}
    </button>
  </div>
</Dialog>

<style>
  .file {
    overflow-wrap: anywhere;
  }
  dl {
    margin: 0;
    border-top: 1px solid var(--rule);
  }
  dl div {
    display: flex;
    justify-content: space-between;
    padding-block: 5px;
    border-bottom: 1px solid var(--rule);
    font-variant-numeric: tabular-nums;
  }
  ul {
    max-height: 24vh;
    overflow: auto;
  }
  li {
    padding-block: 4px;
  }
  .actions {
    justify-content: end;
    margin-top: 6px;
  }
</style>
