<!-- How the index of references stands, unless it is simply up to date. -->
<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine } from '../shell/engine';
  import Said from '../shell/Said.svelte';
  import { percent, t } from '../shell/words';

  const { share, stopped, problem } = $derived(app.references);
</script>

{#if share !== null}
  <div class="row">
    <span class="faint">{t('Indexing')}</span>
    <progress class="grow" value={share} aria-label={t('Indexing')}></progress>
    <span class="faint number">{percent(share)}</span>
    <button onclick={() => app.attempt(() => engine.cancelIndexing())}>{t('Cancel')}</button>
  </div>
{:else if stopped}
  <div class="row" role="status">
    <div class="grow">
      {t('Indexing was stopped before the end.')}
      {#if problem}<div class="problem"><Said phrase={problem} /></div>{/if}
    </div>
    <button onclick={() => app.attempt(() => engine.indexReferences('scan'))}>{t('Resume')}</button>
  </div>
{/if}
