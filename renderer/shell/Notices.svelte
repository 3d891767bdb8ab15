<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { app } from './app.svelte';
  import { bridge, engine } from './engine';
  import { said, t } from './words';
</script>

<div class="notices stack" role="status">
  {#if !app.connected && !bridge}
    <div class="card problem">
      {t('The engine cannot be reached. Start judou serve, and open the address that it prints.')}
    </div>
  {/if}
  {#each app.notices as notice (notice)}
    <div
      class={['card row', { problem: notice.problem }]}
      role={notice.problem ? 'alert' : undefined}
    >
      <span class="grow">{typeof notice.text === 'string' ? notice.text : said(notice.text)}</span>
      {#if notice.undo}
        <button type="button" onclick={() => (notice.undo?.(), app.dismiss(notice))}>
          {t('Undo')}
        </button>
      {/if}
      <button
        type="button"
        class="quiet"
        aria-label={t('Dismiss')}
        onclick={() => app.dismiss(notice)}
      >
        <X size={14} />
      </button>
    </div>
  {/each}
  {#if app.work}
    <div class="card row work">
      <span>{t(app.work.title)}</span>
      <progress class="grow" aria-label={t(app.work.title)} value={app.work.share ?? 0}></progress>
      {#if app.work.share !== null}<button type="button" onclick={() => engine.cancel()}>
          {t('Cancel')}
        </button>{/if}
    </div>
  {/if}
</div>

<style>
  .notices {
    position: fixed;
    z-index: 5;
    bottom: 76px;
    left: 50%;
    width: min(560px, 90vw);
    translate: -50%;
  }
  .card {
    padding: 8px 10px 8px 16px;
    box-shadow: 0 4px 18px rgb(0 0 0 / 0.16);
    overflow-wrap: anywhere;
  }
  /* Work that ends at once is never seen. */
  .work {
    animation: appear 0s 0.3s backwards;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
