<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { engine } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import { enterStep } from '../steps';

  const { editor }: { editor: EditorState } = $props();
  let files = $state.raw<File[]>([]);
  let siglum = $state('');
  let encoding = $state('');

  function choose(chosen: File[]): void {
    files = chosen;
    // Kanripo names its files by work, edition and 卷.
    siglum ||= chosen[0]!.name.replace(/^KR\w+?_([A-Za-z]+)_.*/, '$1').replace(/\.\w+$/, '');
  }

  async function onsubmit(): Promise<void> {
    if (files.length === 0) return pick('files', choose);
    const add = async (): Promise<true> => {
      await engine.addWitness(editor.id, siglum.trim(), await uploadsOf(files), {
        encoding: encoding.trim() || undefined,
      });
      return true;
    };
    if (!(await editor.start(add, 'Aligning the editions'))) return;
    app.dialog = null;
    enterStep(editor, 'collation');
    setTimeout(focusText);
  }
</script>

<Dialog title={t('Add a witness…')} action={t('Collate')} {onsubmit}>
  <div class="field">
    <button type="button" onclick={() => pick('files', choose)}>{t('Choose its files…')}</button>
    <span class="faint">
      {files.map(({ name }) => name).join(', ') || t('Several files are one edition.')}
    </span>
  </div>
  <label class="field">
    {t('Siglum')}<input
      class="han"
      required={files.length > 0}
      maxlength="40"
      placeholder="宋"
      bind:value={siglum}
    />
  </label>
  <details>
    <summary class="faint">{t('Details')}</summary>
    <label class="field">
      {t('Encoding')}<input placeholder={t('Detected')} bind:value={encoding} />
    </label>
  </details>
</Dialog>
