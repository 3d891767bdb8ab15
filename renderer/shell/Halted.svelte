<script lang="ts">
  import { app } from './app.svelte';
  import Details from './Details.svelte';
  import { bridge } from './engine';
  import { t } from './words';

  const { log }: { log: string } = $props();

  /** The open book may be the cause, so the engine comes back to the library. */
  function revive(): void {
    app.go();
    bridge?.revive();
  }
</script>

<div class="card stack" role="alert">
  <h1>{t('The engine keeps stopping')}</h1>
  <p>{t('Every edit that was shown is saved. If one book stops it each time, open another.')}</p>
  <Details><p class="faint">{t('What it last said is in {0}', log)}</p></Details>
  <div class="row"><button class="primary" onclick={revive}>{t('Start it again')}</button></div>
</div>

<style>
  .card {
    width: min(560px, 90vw);
    margin: auto;
    padding: 28px 32px;
    overflow-wrap: anywhere;
  }
</style>
