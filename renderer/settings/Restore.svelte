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
    onback,
  }: { path: string; madeAt: string; onback: () => unknown } & Result<'inspectBackup'> = $props();

  type Loss = NonNullable<typeof losses>[number];

  /** Where the work is, and what it is. */
  function described(loss: Loss): [string, string[]] {
    if ('preferences' in loss) return [t('Settings'), [t('Changes since the backup')]];
    if ('labels' in loss) return [loss.model, [t('Corrected labels: {0}', loss.labels)]];
    const { title, removed, whole, edits, formerTitle, terms, settings } = loss;
    const parts = [
      removed ? t('Among the removed books') : whole && t('The whole book'),
      edits && t('Edits: {0}', edits),
      formerTitle && t('The title goes back to {0}', formerTitle),
      terms && t('Terms: {0}', terms),
      settings && t('Changes to house style or scans'),
    ];
    return [title, parts.flatMap((part) => part || [])];
  }

  function restore(): void {
    const backup = path;
    // Every window ends in the library, so that is where the outcome is told.
    app.go();
    void app.attempt(async () => {
      await engine.restoreBackup(backup);
      app.say(t('The backup is restored.'));
    }, 'Restoring');
  }
</script>

<Dialog
  title={t('Restore the backup of {0}?', when(madeAt))}
  action={t('Restore')}
  onsubmit={restore}
  {onback}
>
  <p>{t('The backup is sound. Books in it: {0}.', books)}</p>
  {#if losses === null}
    <p class="problem">
      {t('The library cannot be read, so it cannot be compared with the backup.')}
    </p>
  {:else if losses.length === 0}
    <p>{t('It has all the work that the library has now.')}</p>
  {:else}
    <p class="problem">{t('This work is not in it, and will leave the library:')}</p>
    <ul class="places">
      {#each losses.map(described) as [place, parts], at (at)}
        <li>
          <span class="han grow">{place}</span>
          <span class="faint what">{parts.join(' · ')}</span>
        </li>
      {/each}
    </ul>
  {/if}
  <p class="faint">
    {t('The present library is kept as a backup, so you can go back to it. Your own models stay.')}
  </p>
</Dialog>

<style>
  .places li {
    gap: 12px;
    padding: 5px 0;
  }
  .what {
    max-width: 65%;
    text-align: end;
  }
</style>
