<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Crop from './Crop.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { proofreading } = $derived(editor);
  const { aim, place, images } = $derived(proofreading);
  let typed = $state('');

  function onsubmit(): void {
    const reading = typed.trim();
    app.dialog = null;
    void editor.act(() => proofreading.settle(reading));
  }
</script>

<Dialog title={t('Type the character…')} action={t('Correct it')} {onsubmit}>
  <div class="row">
    {#if place?.box && place.at === aim?.to}<Crop {images} {place} />{/if}
    <label class="stack grow">
      <span class="faint">{t('What the page has in place of {0}', aim?.unit ?? '')}</span>
      <input class="han" lang={editor.view.opened.language} required bind:value={typed} />
    </label>
  </div>
</Dialog>

<style>
  .row {
    --side: 112px;
    gap: 18px;
  }
  label {
    gap: 6px;
  }
  input {
    font-size: 30px;
  }
</style>
