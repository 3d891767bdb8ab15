<!-- The pages of a scan that could not be read. Nothing in the text shows that their words are missing. -->
<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { said, t } from '../../shell/words';
  import Finding from './Finding.svelte';

  let { book, opened = $bindable() }: { book: number; opened: string | undefined } = $props();
  let pages = $state.raw<Result<'pagesToCheck'>>(null);
  const unread = $derived(pages?.filter(({ failure }) => failure) ?? []);

  void app.attempt(async () => (pages = await engine.pagesToCheck(book)));
</script>

{#if unread.length > 0}
  <Finding bind:opened title={t('Pages that could not be read')} count={unread.length}>
    {#each unread as { number, failure } (number)}
      <p>{t('Page {0}', number)} <span class="faint">{said(failure!)}</span></p>
    {/each}
  </Finding>
{/if}

<style>
  p {
    padding: 4px 8px;
  }
</style>
