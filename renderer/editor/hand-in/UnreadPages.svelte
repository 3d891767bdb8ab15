<!-- The pages of a scan that were not read, or not well. Nothing in the text shows that. -->
<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import { whatOf } from '../proofreading/troubles';
  import Finding from './Finding.svelte';

  let { book, opened = $bindable() }: { book: number; opened: string | undefined } = $props();
  let pages = $state.raw<Result<'pagesToCheck'>>(null);
  const unread = $derived(pages?.filter(({ failure, trouble }) => failure ?? trouble) ?? []);

  void app.attempt(async () => (pages = await engine.pagesToCheck(book)));
</script>

{#if unread.length > 0}
  <Finding bind:opened title={t('Pages that were not read well')} count={unread.length}>
    {#each unread as page (page.number)}
      <p>{t('Page {0}', page.number)} <span class="faint">{whatOf(page)}</span></p>
    {/each}
  </Finding>
{/if}

<style>
  p {
    padding: 4px 8px;
  }
</style>
