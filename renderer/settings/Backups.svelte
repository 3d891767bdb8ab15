<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine, type Result } from '../shell/engine';
  import { t, when, type Message } from '../shell/words';
  import Restore from './Restore.svelte';

  type Backup = Result<'backups'>['backups'][number];

  const REASONS: Partial<Record<Backup['reason'], Message>> = {
    daily: 'Made automatically',
    manual: 'Made by you',
    replaced: 'Replaced by a restore',
  };

  let listing = $state.raw<Result<'backups'>>({ backups: [], second: null });
  let chosen = $state.raw<Backup & Result<'inspectBackup'>>();

  async function change(work?: () => Promise<unknown>): Promise<void> {
    if (work) await app.attempt(work, 'Backing up');
    await app.attempt(async () => (listing = await engine.backups()));
  }
  void change();

  async function inspect(backup: Backup): Promise<void> {
    const found = await app.attempt(() => engine.inspectBackup(backup.path), 'Checking the backup');
    chosen = found && { ...backup, ...found };
  }
</script>

{#if chosen}
  <Restore {...chosen} onback={() => (chosen = undefined)} />
{:else}
  <Dialog title={t('Backups')}>
    <div class="field">
      {t('Second folder')}
      {#if listing.second}
        <div class="row">
          <span class="faint grow path">{listing.second}</span>
          <button type="button" onclick={() => change(engine.forgetBackupFolder)}>
            {t('Stop using it')}
          </button>
        </div>
      {:else if app.started?.desktop}
        <button type="button" onclick={() => change(engine.chooseBackupFolder)}>
          {t('Choose one on another disk…')}
        </button>
      {:else}
        <span class="faint">{t('This needs the desktop app.')}</span>
      {/if}
    </div>
    <div class="row">
      <p class="faint grow">{t('A backup is made each hour that you work.')}</p>
      <button type="button" class="primary" onclick={() => change(engine.backUpNow)}>
        {t('Back up now')}
      </button>
    </div>
    <ul class="places">
      {#each listing.backups as backup (backup.path)}
        <li>
          <span class="grow">
            {when(backup.madeAt)}<br />
            <span class="faint">
              {t(REASONS[backup.reason] ?? 'Before an upgrade')}
              {#if backup.second}· {t('Second folder')}{/if}
            </span>
          </span>
          <span class="faint">{Math.max(backup.size / 2 ** 20, 0.1).toFixed(1)} MB</span>
          <button type="button" class="quiet" onclick={() => inspect(backup)}>
            {t('Restore…')}
          </button>
        </li>
      {/each}
    </ul>
    <Details><p class="faint">{t('The library is kept in {0}', app.started!.library)}</p></Details>
  </Dialog>
{/if}

<style>
  .field {
    grid-template-columns: 7.5em minmax(0, 1fr);
  }
  .path {
    overflow-wrap: anywhere;
  }
  .places li {
    gap: 12px;
    padding: 5px 0;
  }
</style>
