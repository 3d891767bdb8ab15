<!-- The scans whose recognition was stopped before its end. -->
<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import { t } from '../shell/words';

  let scans = $state.raw<Result<'unfinishedScans'>>([]);

  const list = (): unknown => app.attempt(async () => (scans = await engine.unfinishedScans()));
  $effect(() => void (app.dialog === null && list()));

  const resume = (key: string): unknown =>
    app.attempt(async () => app.askAbout(await engine.resumeScan(key)), 'Opening the scan');
</script>

{#each scans as { key, name, read, pages, witnessOf, isBook } (key)}
  <div class="card row">
    <div class="grow">
      <p class="han">{name}</p>
      <p class="faint">
        {t('Recognised so far: {0} of {1} pages.', read, pages)}
        {#if isBook}{t(
            'The book lacks the rest. If another try reads them, it makes a new book.',
          )}{/if}
        {#if witnessOf}{t('To go on, add it again as a witness of “{0}”.', witnessOf)}{/if}
      </p>
    </div>
    {#if !witnessOf}<button onclick={() => resume(key)}>
        {t(isBook ? 'Try the rest again…' : 'Go on recognising…')}
      </button>{/if}
    <button class="quiet" onclick={() => app.attempt(() => engine.forgetScan(key).then(list))}>
      {t(isBook ? 'Dismiss' : 'Discard')}
    </button>
  </div>
{/each}

<style>
  .han {
    font-size: 19px;
  }
</style>
