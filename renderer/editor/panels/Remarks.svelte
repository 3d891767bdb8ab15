<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import IconButton from '../../shell/IconButton.svelte';
  import { t } from '../../shell/words';
  import { setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';
  import Remarked from './Remarked.svelte';

  const { editor }: { editor: EditorState } = $props();
  let all = $state.raw<Result<'remarks'>>([]);
  let queriesOnly = $state(false);

  $effect(
    () => void app.attempt(async () => (all = await engine.remarks(editor.id)), void editor.edits),
  );
</script>

<label class="check"><input type="checkbox" bind:checked={queriesOnly} />{t('Queries only')}</label>
<ul class="places">
  {#each all.filter(({ remark }) => !queriesOnly || (remark.kind === 'comment' && remark.query)) as { remark, subject, address, ...citation } (remark)}
    <li>
      <button onclick={() => editor.goTo(address, remark.from)}>
        <Cited {...citation} />
        <Remarked {subject} {remark} />
      </button>
      <IconButton
        icon={Trash}
        label={t('Remove')}
        onclick={() => setRemark(editor, null, remark)}
      />
    </li>
  {:else}
    <li class="faint">{t('Press C to comment, F to flag a query and E to emend.')}</li>
  {/each}
</ul>
