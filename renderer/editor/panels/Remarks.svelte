<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import IconButton from '../../shell/IconButton.svelte';
  import { t } from '../../shell/words';
  import { setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';

  const { editor }: { editor: EditorState } = $props();
  let all = $state.raw<Result<'remarks'>>([]);
  let queriesOnly = $state(false);

  $effect(
    () => void app.attempt(async () => (all = await engine.remarks(editor.id)), void editor.edits),
  );
</script>

<label class="check"><input type="checkbox" bind:checked={queriesOnly} />{t('Queries only')}</label>
<ul class="places">
  {#each all.filter(({ remark }) => !queriesOnly || (remark.kind === 'comment' && remark.query)) as { remark, subject, place, ...citation } (remark)}
    <li>
      <button onclick={() => editor.goTo(place, remark.to - remark.from)}>
        <Cited {...citation} />
        {#if remark.kind === 'comment'}
          {#if remark.query}<b class="problem">{t('Query')}</b>{/if}
          {remark.text}
        {:else if remark.kind === 'emendation'}
          <span class="han">
            {subject && `（${subject}）`}{remark.reading && `〔${remark.reading}〕`}
          </span>
          {remark.collation}
        {/if}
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
