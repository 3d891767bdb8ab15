<script lang="ts">
  import { isBookPath } from '../../../core/text/work-files';
  import PagesToRead from '../../scans/PagesToRead.svelte';
  import { areScans, scanOf, scansAmong, type ScanCard } from '../../scans/sending';
  import { addScanAsWitness } from '../../scans/witness';
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { engine } from '../../shell/engine';
  import { pick, takeDrops, uploadsOf } from '../../shell/files';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import { enterStep } from '../steps';

  const { editor }: { editor: EditorState } = $props();
  let files = $state.raw<File[]>([]);
  let siglum = $state('');
  let encoding = $state('');

  let scan = $state.raw<ScanCard>();
  let range = $derived(scan?.range ?? { from: 1, to: 1 });
  let adding = $state(false);

  async function chooseScan(chosen: File[]): Promise<void> {
    const card = await scanOf(chosen);
    if (!card) return;
    [files, scan] = [scansAmong(chosen), card];
    siglum ||= card.name;
  }

  function choose(chosen: File[]): void {
    const isFolder = Boolean(chosen[0]?.webkitRelativePath);
    const texts = isFolder ? chosen.filter((file) => isBookPath(file.webkitRelativePath)) : chosen;
    if (areScans(chosen) || texts.length === 0) return void chooseScan(chosen);
    [files, scan] = [texts, undefined];
    // Kanripo names its files by work, edition and 卷.
    siglum ||= texts[0]!.name.replace(/^KR\w+?_([A-Za-z]+)_.*/, '$1').replace(/\.\w+$/, '');
  }

  takeDrops(choose);

  async function onsubmit(): Promise<void> {
    if (files.length === 0) return pick('files', choose);
    if (adding) return;
    const add = async (): Promise<true> => {
      if (scan) await addScanAsWitness(editor.id, siglum.trim(), scan, range);
      else
        await engine.addWitness(editor.id, siglum.trim(), await uploadsOf(files), {
          encoding: encoding.trim() || undefined,
        });
      return true;
    };
    adding = true;
    const isAdded = await editor.start(add, scan ? 'Recognising' : 'Aligning the editions');
    adding = false;
    if (!isAdded) return;
    app.dialog = null;
    enterStep(editor, 'collation');
    setTimeout(focusText);
  }
</script>

<Dialog title={t('Add a witness…')} action={scan && adding ? undefined : t('Collate')} {onsubmit}>
  <div class="field">
    <button type="button" onclick={() => pick('files', choose)}>{t('Choose its files…')}</button>
    <span class="faint">
      {scan?.name ??
        (files.map(({ name }) => name).join(', ') || t('Several files are one edition.'))}
    </span>
  </div>
  {#if scan}
    <PagesToRead {scan} bind:range />
  {:else if files.length === 0}
    <div class="field">
      <button type="button" onclick={() => pick('folder', choose)}>
        {t('Choose its folder…')}
      </button>
      <span class="faint">{t('A PDF or images are recognised first.')}</span>
    </div>
  {/if}
  <label class="field">
    {t('Siglum')}<input
      class="han"
      required={files.length > 0}
      maxlength="40"
      placeholder="宋"
      bind:value={siglum}
    />
  </label>
  <details hidden={scan !== undefined}>
    <summary class="faint">{t('Details')}</summary>
    <label class="field">
      {t('Encoding')}<input placeholder={t('Detected')} bind:value={encoding} />
    </label>
  </details>
</Dialog>
