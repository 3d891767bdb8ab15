<script lang="ts">
  import { DEVICE_NAMES } from '../../core/messages/devices';
  import { app } from '../shell/app.svelte';
  import { command, commands } from '../shell/commands.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { pick, takeDrops, uploadsOf } from '../shell/files';
  import Dialog from '../shell/Dialog.svelte';
  import Said from '../shell/Said.svelte';
  import Screen from '../shell/Screen.svelte';
  import { said, t } from '../shell/words';
  import Effort from './Effort.svelte';
  import Model from './Model.svelte';
  import { titleOf } from './titles';

  let models = $state.raw<Result<'models'>>([]);
  let days = $state.raw<Result<'effort'>>([]);
  let timings = $state.raw<Result<'devices'>>([]);
  let doomed = $state('');
  let arrived = $state<string>();
  let withDevices = $state(false);
  const usual = $derived(app.preferences.model);

  const load = (): unknown =>
    app.attempt(
      async () =>
        ([models, days, timings] = await Promise.all([
          engine.models(),
          engine.effort(),
          engine.devices(false).catch(() => []),
        ])),
    );
  const time = (): unknown =>
    app.attempt(async () => (timings = await engine.devices(true)), 'Timing the devices');

  async function add(files: File[]): Promise<void> {
    const importing = async () => engine.importModel(await uploadsOf(files, true));
    const made = await app.attempt(importing, 'Importing');
    if (!made) return;
    await load();
    arrived = made.id;
    const model = models.find(({ id }) => id === made.id);
    if (!model) return;
    app.tell(
      made.renamed
        ? t('Imported as “{0}”, since its own name is in use.', titleOf(model))
        : t('Imported “{0}”.', titleOf(model)),
      'models',
    );
  }
  takeDrops(add);

  // Learning adds a model, and makes it the default.
  $effect(() => void (usual && load()));

  $effect(() => {
    commands.ofScreen = () => [
      command('File', 'Import a model folder…', '', () => pick('folder', add)),
      command('File', 'Import a zip…', '', () => pick('file', add)),
      command('View', 'Time the devices', '', () => ((withDevices = true), time())),
    ];
    return () => (commands.ofScreen = () => []);
  });

  async function remove(): Promise<void> {
    app.dialog = null;
    await app.attempt(async () => (app.preferences = await engine.removeModel(doomed)));
    load();
  }
</script>

<Screen title="Models">
  <div class="row">
    <button class="primary" onclick={() => (app.dialog = 'learn')}>
      {t('Learn from my corrections')}
    </button>
    <button onclick={() => pick('folder', add)}>{t('Import a model folder…')}</button>
    <button onclick={() => pick('file', add)}>{t('Import a zip…')}</button>
  </div>

  <div class="card stack">
    <h2>{t('Corrections per thousand characters')}</h2>
    {#if days.length > 0}<Effort {days} />{:else}<p class="faint">
        {t('Nothing has been decided yet.')}
      </p>{/if}
  </div>

  {#each models as model (model.id)}
    <Model
      {model}
      arrived={model.id === arrived}
      onremove={() => ([doomed, app.dialog] = [model.id, 'removeModel'])}
    />
  {/each}

  <Details summary={t('Devices and their speed')} bind:open={withDevices}>
    <div class="row">
      <p class="grow">{t('In use: {0}', said(DEVICE_NAMES[app.device]))}</p>
      <button onclick={time}>{t('Time the devices')}</button>
    </div>
    {#each timings.filter((one) => one.problem ?? one.charactersPerSecond) as { device, charactersPerSecond, problem } (device)}
      <div class="field">
        <span>{said(DEVICE_NAMES[device])}</span>
        {#if problem}
          <div class="faint"><Said phrase={problem} /></div>
        {:else}
          <span>{t('{0} characters a second', charactersPerSecond ?? 0)}</span>
        {/if}
      </div>
    {/each}
  </Details>
</Screen>

{#if app.dialog === 'removeModel'}
  <Dialog title={t('Remove')} action={t('Remove')} onsubmit={remove}>
    <p>{t('The model is deleted. Your decisions stay, and can be learned from again.')}</p>
  </Dialog>
{/if}

<style>
  .field {
    grid-template-columns: 16em minmax(0, 1fr);
    align-items: baseline;
  }
</style>
