<!-- Which pages of a scan to read, what stands in the way, and how far it has come. Closing it stops the reading. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { pick, uploadsOf } from '../shell/files';
  import Said from '../shell/Said.svelte';
  import { t } from '../shell/words';
  import ReadSoFar from './ReadSoFar.svelte';
  import type { ScanCard } from './sending';

  let { scan, range = $bindable() }: { scan: ScanCard; range: ScanCard['range'] } = $props();
  let problem = $state.raw<Result<'ocrModelProblem'>>(null);
  let read = $state(0);
  const isReading = $derived(app.work?.title === 'Recognising');

  // A reading that has stopped leaves more pages that need not be read again.
  $effect(() => {
    const { key } = scan;
    if (isReading) return;
    void engine.unfinishedScans().then(
      (all) => (read = all.find((one) => one.key === key)?.read ?? 0),
      () => undefined,
    );
  });
  onDestroy(() => app.work?.title === 'Recognising' && engine.cancel().catch(() => undefined));

  const check = (): unknown => app.attempt(async () => (problem = await engine.ocrModelProblem()));
  check();

  async function install(files: File[]): Promise<void> {
    app.dismissInDialog();
    const parts = files.filter(({ name }) => /\.(onnx|yml)$/.test(name));
    if (parts.length === 0) return app.complain(t('The folder holds no network.'));
    await app.attempt(
      async () => engine.installOcrModel(await uploadsOf(parts, true)),
      'Copying the networks',
    );
    check();
  }
</script>

<div class="field" role="group" aria-label={t('Pages')}>
  {t('Pages')}
  <div class="row">
    <input
      type="number"
      aria-label={t('First page')}
      required
      disabled={isReading}
      min="1"
      max={scan.pages}
      bind:value={() => range.from, (from) => (range = { ...range, from })}
    />
    –
    <input
      type="number"
      aria-label={t('Last page')}
      required
      disabled={isReading}
      min={range.from}
      max={scan.pages}
      bind:value={() => range.to, (to) => (range = { ...range, to })}
    />
    <span class="faint">{t('of {0}', scan.pages)}</span>
  </div>
</div>
{#if isReading && typeof app.work?.share === 'number'}
  <ReadSoFar share={app.work.share} pages={range.to + 1 - range.from} />
{:else}
  <p class="faint">
    {read > 0
      ? t('Pages already read, which are not read again: {0}.', read)
      : t('A page takes a few seconds. You can stop, and go on later.')}
  </p>
{/if}
{#if problem}
  <div class="card stack" role="note">
    <p>{t('Judou lacks the networks that read images. A PDF with a text layer needs none.')}</p>
    <p class="faint">
      {t(
        'Download inference.onnx and inference.yml from each address, into two folders side by side. Then choose the folder that holds both.',
      )}
    </p>
    <div>
      {#each problem.downloads as address (address)}<p class="address">{address}</p>{/each}
    </div>
    <button type="button" onclick={() => pick('folder', install)}>
      {t('Choose the networks’ folder…')}
    </button>
    <Details><div class="faint"><Said phrase={problem.cause} /></div></Details>
  </div>
{/if}

<style>
  input {
    width: 6em;
  }
  .address {
    font-size: 12.5px;
    user-select: all;
    overflow-wrap: anywhere;
  }
  button {
    align-self: start;
  }
</style>
