<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine, type Result } from '../shell/engine';
  import { t, when } from '../shell/words';

  const {
    path,
    madeAt,
    books,
    losses,
  }: { path: string; madeAt: string } & Result<'inspectBackup'> = $props();

  function restore(): void {
    void app.attempt(async () => {
      await engine.restoreBackup(path);
      app.say(t('The backup is restored.'));
    }, 'Restoring');
    app.dialog = null;
  }
</script>

<Dialog
  title={t('Restore the backup of {0}?', when(madeAt))}
  action={t('Restore')}
  onsubmit={restore}
>
  <p>{t('The backup is sound. Books in it: {0}.', books)}</p>
  {#if losses === null}
    <p class="problem">
      {t('The library cannot be read, so it cannot be compared with the backup.')}
    </p>
  {:else if losses.length === 0}
    <p>{t('It has every book and edit that the library has now.')}</p>
  {:else}
    <p class="problem">{t('This work is not in it, and will leave the library:')}</p>
    <ul class="places">
      {#each losses as { title, whole, edits }, at (at)}
        <li>
          <span class="han grow">{title}</span>
          <span class="faint">
            {#if whole}{t('The whole book')} ·{/if}
            {t('Edits: {0}', edits)}
          </span>
        </li>
      {/each}
    </ul>
  {/if}
  <p class="faint">
    {t('The present library is kept as a backup, so you can go back to it.')}
  </p>
</Dialog>

<style>
  .places li {
    padding: 5px 0;
  }
</style>
