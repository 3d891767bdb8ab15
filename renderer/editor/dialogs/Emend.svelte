<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { remarkAt, setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const old = untrack(() => remarkAt(editor, 'emendation'));
  const original = untrack(() =>
    (old ? editor.view.partsOf(old) : editor.selected)
      .map(({ segment, from, to }) => segment.passage.units.slice(from, to).join(''))
      .join(''),
  );
  let reading = $state(old?.reading ?? '');
  let collation = $state(old?.collation ?? '');

  function finish(kept: boolean): void {
    app.dialog = null;
    void setRemark(
      editor,
      kept ? { kind: 'emendation', reading: reading.trim(), collation: collation.trim() } : null,
      old,
    );
  }
</script>

<Dialog title={t('Emendation')} action={t('Save')} onsubmit={() => finish(true)}>
  <p class="han preview">
    {original && `（${original}）`}<mark>{reading && `〔${reading}〕`}</mark>&nbsp;
  </p>
  <label class="field">
    {t(original ? 'Read instead' : 'Supply')}<input
      class="han"
      required={!original}
      placeholder={original && t('Leave empty to delete')}
      bind:value={reading}
    />
  </label>
  <label class="field">
    {t('Collation note (校勘記)')}<textarea class="han" rows="3" bind:value={collation}></textarea>
  </label>
  {#if old}<button type="button" onclick={() => finish(false)}>
      {t('Restore the original')}
    </button>{/if}
</Dialog>

<style>
  .preview {
    font-size: 22px;
    text-align: center;
  }
</style>
