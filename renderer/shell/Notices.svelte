<!-- Notices take room of their own from whatever holds them, and so cover nothing. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { app } from './app.svelte';
  import { bridge, engine } from './engine';
  import Said from './Said.svelte';
  import { t } from './words';

  /** Work that ends sooner is never seen. */
  const PATIENCE_MS = 300;

  /** A dialog shows what happens while it is open, since nothing outside it can be clicked. */
  const { inDialog = false }: { inDialog?: boolean } = $props();
  const notices = $derived(
    app.notices.filter(({ dialog }) => inDialog === (dialog !== null && dialog === app.dialog)),
  );
  const isInFront = $derived(inDialog || app.dialog === null);
</script>

<div class="notices" role="status">
  {#if isInFront && !app.connected && !bridge}
    <div class="notice problem">
      {t('The engine cannot be reached. Start judou serve, and open the address that it prints.')}
    </div>
  {/if}
  {#each notices as notice (notice)}
    {const { text, problem, undo } = notice}
    <div class={['notice', { problem }]} role={problem ? 'alert' : undefined}>
      <div class="grow">
        {#if typeof text === 'string'}{text}{:else}<Said phrase={text} />{/if}
      </div>
      {#if undo}
        <button type="button" onclick={() => (undo(), app.dismiss(notice))}>{t('Undo')}</button>
      {/if}
      <button
        type="button"
        class="quiet"
        aria-label={t('Dismiss')}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => app.dismiss(notice)}
      >
        <X size={14} />
      </button>
    </div>
  {/each}
  {#if isInFront && app.work}
    {#await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)) then}
      <div class="notice work">
        <span>{t(app.work.title)}</span>
        <progress aria-label={t(app.work.title)} value={app.work.share ?? 0}></progress>
        {#if app.work.share !== null}
          <button type="button" onclick={() => engine.cancel()}>{t('Cancel')}</button>
        {/if}
      </div>
    {/await}
  {/if}
</div>

<style>
  .notices {
    flex: none;
    max-height: var(--most-height, 30vh);
    overflow: auto;
  }
  .notice {
    display: flex;
    gap: 4px 12px;
    align-items: start;
    padding: 4px 10px 4px 18px;
    border-top: 1px solid var(--rule);
    background: var(--card);
    box-shadow: inset 3px 0 var(--pencil);
    overflow-wrap: anywhere;
  }
  .problem {
    box-shadow: inset 3px 0 var(--vermilion);
  }
  .grow,
  span {
    padding-block: 3px;
  }
  button:not(.quiet) {
    padding-block: 2px;
  }
  .work {
    flex-wrap: wrap;
    align-items: center;
  }
  progress {
    flex: 1 1 8em;
    min-width: 0;
  }
</style>
