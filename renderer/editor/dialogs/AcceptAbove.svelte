<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import Dialog from '../../shell/Dialog.svelte';
  import { percent, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  let threshold = $state(0.95);

  function onsubmit(): void {
    app.dialog = null;
    void editor.start(() => engine.acceptAbove(editor.id, threshold), 'Suggesting marks');
  }
</script>

<Dialog title={t('Accept everything above…')} action={t('Accept unread')} {onsubmit}>
  <label class="field">
    <span>{t('Confidence')} <span class="faint">{percent(threshold)}</span></span><input
      type="range"
      min="0"
      max="0.99"
      step="0.01"
      bind:value={threshold}
    />
  </label>
  <p class="faint">
    {t(
      'These gaps are recorded as unread, and are never used as training data. One undo takes them all back.',
    )}
  </p>
  {#if editor.settings.names}
    <p class="faint">{t('Suggested names are accepted in the same way.')}</p>
  {/if}
</Dialog>
