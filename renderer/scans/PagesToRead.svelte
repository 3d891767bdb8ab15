<!-- Which pages of a scan to read, and whatever stands in the way of reading them. -->
<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { pick, uploadsOf } from '../shell/files';
  import Said from '../shell/Said.svelte';
  import { t } from '../shell/words';
  import type { ScanCard } from './sending';

  let { scan, range = $bindable() }: { scan: ScanCard; range: ScanCard['range'] } = $props();
  let problem = $state.raw<Result<'ocrModelProblem'>>(null);

  const check = (): unknown => app.attempt(async () => (problem = await engine.ocrModelProblem()));
  check();

  async function install(files: File[]): Promise<void> {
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
      min="1"
      max={scan.pages}
      bind:value={() => range.from, (from) => (range = { ...range, from })}
    />
    –
    <input
      type="number"
      aria-label={t('Last page')}
      required
      min={range.from}
      max={scan.pages}
      bind:value={() => range.to, (to) => (range = { ...range, to })}
    />
    <span class="faint">{t('of {0}', scan.pages)}</span>
  </div>
</div>
<p class="faint">
  {scan.read > 0
    ? t('Pages already read, which are not read again: {0}.', scan.read)
    : t('A page takes a few seconds. If you stop, the pages that were read are kept.')}
</p>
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
