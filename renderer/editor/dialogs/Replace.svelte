<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { carryOut } from '../deciding';
  import Remarked from '../panels/Remarked.svelte';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { command, obstacles } = untrack(() => editor.asking!);

  function onsubmit(): void {
    app.dialog = null;
    void carryOut(editor, () => ({ ...command, replacing: true }));
  }
</script>

<Dialog title={t('This overlaps earlier work')} action={t('Replace')} {onsubmit}>
  <p>{t('To go on, these must be taken away. Undo brings them back.')}</p>
  <ul class="places">
    {#each obstacles as { subject, what }, at (at)}
      <li>
        {#if what.kind === 'pair'}
          <span class="han"><mark>{what.marks[0]}</mark>{subject}<mark>{what.marks[1]}</mark></span>
        {:else}
          <span><Remarked {subject} remark={what} /></span>
        {/if}
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  li {
    padding-block: 8px;
    font-size: 17px;
  }
</style>
