<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { engine } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import DisplacedList from './DisplacedList.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { displaced } = $derived(editor.view.opened);

  function onsubmit(): void {
    app.dialog = null;
    void app.attempt(() => engine.forgetDisplaced(editor.id));
  }
</script>

<Dialog title={t('Some of your work has moved')} action={t('Do not show this again')} {onsubmit}>
  <p>
    {t('This book comes from an earlier release, which took some markup in its file for text.')}
  </p>
  <DisplacedList all={displaced} fate="moved" heading={t('These went to the nearest character.')} />
  <DisplacedList all={displaced} fate="lost" heading={t('These found no free place nearby.')} />
</Dialog>
