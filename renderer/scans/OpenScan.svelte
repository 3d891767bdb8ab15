<script lang="ts">
  import { app, screenOfBook } from '../shell/app.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine } from '../shell/engine';
  import { pick } from '../shell/files';
  import { t } from '../shell/words';
  import PagesToRead from './PagesToRead.svelte';
  import { openAsScan } from './sending';

  const { scan } = $derived(app);
  let title = $derived(scan?.name ?? '');
  let range = $derived(scan?.range ?? { from: 1, to: 1 });
  let reading = $state(false);

  async function onsubmit(): Promise<void> {
    if (!scan || reading) return;
    const { key } = scan;
    reading = true;
    const made = await app.attempt(() => engine.recogniseBook(key, range, title), 'Recognising');
    reading = false;
    if (!made) return;
    app.go('book', made.id);
    const wanting = made.failed.length + made.troubled;
    if (wanting > 0)
      app.tell(
        t('{0} of the pages could not be read, or not well. See the list under the scan.', wanting),
        screenOfBook(made.id),
      );
  }
</script>

<Dialog
  title={t('Recognise a scan…')}
  action={scan && !reading ? t('Recognise') : undefined}
  {onsubmit}
>
  <fieldset class="stack" disabled={reading}>
    {#if scan}
      <label class="field">{t('Title')}<input class="han" required bind:value={title} /></label>
      <PagesToRead {scan} bind:range />
      {#if scan.book}
        {const { id, title: known } = $derived(scan.book)}
        <p class="row">
          <span class="grow">{t('“{0}” already has this scan.', known)}</span>
          <button type="button" onclick={() => app.go('book', id)}>{t('Open that book')}</button>
        </p>
      {/if}
    {:else}
      <p class="faint">{t('A PDF, or images of the pages. Nothing leaves this computer.')}</p>
      <div class="row">
        <button type="button" onclick={() => pick('files', openAsScan)}>
          {t('Choose a PDF or images…')}
        </button>
        <button type="button" onclick={() => pick('folder', openAsScan)}>
          {t('Choose a folder of images…')}
        </button>
      </div>
    {/if}
  </fieldset>
</Dialog>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
</style>
