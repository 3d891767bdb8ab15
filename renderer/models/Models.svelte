<script lang="ts">
  import { DEVICE_NAMES } from '../../core/messages/devices';
  import { modelName } from '../../core/model/manifest';
  import { app } from '../shell/app.svelte';
  import { command, commands } from '../shell/commands.svelte';
  import { engine, type Result } from '../shell/engine';
  import { pick, save, uploadsOf } from '../shell/files';
  import Dialog from '../shell/Dialog.svelte';
  import Screen from '../shell/Screen.svelte';
  import { locale, said, t, when } from '../shell/words';
  import Effort from './Effort.svelte';
  import Learn from './Learn.svelte';
  import Scores from './Scores.svelte';
  import Sources from './Sources.svelte';

  let models = $state.raw<Result<'models'>>([]);
  let days = $state.raw<Result<'effort'>>([]);
  let timings = $state.raw<Result<'devices'>>([]);
  let doomed = $state('');

  const load = (): unknown =>
    app.attempt(
      async () =>
        ([models, days, timings] = await Promise.all([
          engine.models(),
          engine.effort(),
          engine.devices(false).catch(() => []),
        ])),
    );
  const add = (files: File[]): unknown =>
    app
      .attempt(async () => engine.importModel(await uploadsOf(files, true)), 'Importing')
      .then(load);
  const time = (): unknown =>
    app.attempt(async () => (timings = await engine.devices(true)), 'Timing the devices');
  load();

  $effect(() => {
    commands.ofScreen = () => [
      command('File', 'Import a model folder…', '', () => pick('folder', add)),
      command('File', 'Import a zip…', '', () => pick('file', add)),
      command('View', 'Time the devices', '', time),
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

  {#each models as { id, shipped, manifest, card: cards, added, carried, problem } (id)}
    {const language = $derived(cards[locale()] ? locale() : 'en')}
    {const card = $derived(cards[language])}
    <section class="card stack model" aria-label={manifest?.name ?? id}>
      <div class="row">
        <h2>{manifest ? modelName(manifest) : id}</h2>
        <span class="faint grow">
          {t(shipped ? 'Shipped' : 'Yours')} · {said(DEVICE_NAMES[app.device])}
        </span>
        {#if app.preferences.model === id}
          <b class="problem">{t('The default')}</b>
        {:else if manifest && manifest.kind !== 'classifier'}
          <button onclick={() => app.prefer({ model: id })}>{t('Make it the default')}</button>
        {/if}
        {#if !shipped}
          {#if manifest}<button
              onclick={() => app.attempt(async () => save(await engine.exportModel(id)))}
            >
              {t('Export')}
            </button>{/if}
          <button onclick={() => ([doomed, app.dialog] = [id, 'removeModel'])}>
            {t('Remove')}
          </button>
        {/if}
      </div>
      {#if problem}<p class="problem">{said(problem)}</p>{/if}
      {#if manifest?.kind === 'adaptation'}
        {const { from, sources, gaps, date, against, scored, before, after } = $derived(
          manifest.learned,
        )}
        <p>{t('Learned on {0}, from {1} confirmed characters.', when(date), gaps)}</p>
        {#if sources}<Sources {sources} />{:else}<p class="han">{from.join('、')}</p>{/if}
        <Scores name={modelName(manifest)} {against} {scored} {before} {after} />
        {#if carried}<p class="faint">
            {t(
              'It was learned on an earlier base model. Learn again to get the most from this one.',
            )}
          </p>{/if}
      {:else if manifest?.kind === 'punctuation' && manifest.fineTuned}
        {const { base, from, gaps, date } = $derived(manifest.fineTuned)}
        <p>
          {t('Fine-tuned from {0} on {1}, with {2} confirmed characters.', base, when(date), gaps)}
        </p>
        <p class="han">{from.join('、')}</p>
      {:else if card}
        <p class="faint" lang={language}>{card.split(/\n\n/)[1]?.replaceAll('`', '')}</p>
      {/if}
      {#if added && !(manifest?.kind === 'adaptation' && when(manifest.learned.date) === when(added))}
        <p class="faint">{t('Added on {0}.', when(added))}</p>
      {/if}
      {#if card && (manifest?.kind !== 'adaptation' || language === locale())}<details>
          <summary class="faint">{t('Model card')}</summary>
          <pre lang={language}>{card}</pre>
        </details>{/if}
    </section>
  {/each}

  <div class="card stack">
    <div class="row">
      <h2 class="grow">{t('Devices')}</h2>
      <button onclick={time}>{t('Time the devices')} </button>
    </div>
    {#each timings as { device, charactersPerSecond, problem } (device)}
      <div class="field">
        <span>{said(DEVICE_NAMES[device])}</span><span class={{ faint: problem }}>
          {problem ? said(problem) : t('{0} characters a second', charactersPerSecond ?? 0)}
        </span>
      </div>
    {/each}
  </div>
</Screen>

{#if app.dialog === 'learn'}<Learn onlearned={load} />{/if}
{#if app.dialog === 'removeModel'}
  <Dialog title={t('Remove')} action={t('Remove')} onsubmit={remove}>
    <p>{t('The model is deleted. Your decisions stay, and can be learned from again.')}</p>
  </Dialog>
{/if}

<style>
  .model {
    gap: 8px;
  }
  .field {
    grid-template-columns: 16em minmax(0, 1fr);
  }
  pre {
    margin: 8px 0 0;
    font-size: 12px;
    white-space: pre-wrap;
  }
</style>
