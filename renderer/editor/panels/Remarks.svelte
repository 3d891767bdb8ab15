<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import Check from '@lucide/svelte/icons/check';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { isOpenQuery } from '../../../core/spans/comments';
  import { app } from '../../shell/app.svelte';
  import { bylinesAmong } from '../../shell/authors.svelte';
  import { engine, type Result } from '../../shell/engine';
  import IconButton from '../../shell/IconButton.svelte';
  import { t } from '../../shell/words';
  import { resolving, setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';
  import Remarked from './Remarked.svelte';
  import Replies from './Replies.svelte';

  const { editor }: { editor: EditorState } = $props();
  let all = $state.raw<Result<'remarks'>>([]);
  let queriesOnly = $state(false);
  const byline = $derived(
    bylinesAmong(
      all.flatMap(({ remark }) => [remark, ...(('replies' in remark && remark.replies) || [])]),
    ),
  );

  $effect(
    () => void app.attempt(async () => (all = await engine.remarks(editor.id)), void editor.edits),
  );
</script>

<label class="check">
  <input type="checkbox" bind:checked={queriesOnly} />{t('Open queries only')}
</label>
<ul class="places">
  {#each all.filter(({ remark }) => !queriesOnly || isOpenQuery(remark)) as { remark, subject, address, ...citation } (remark)}
    <li>
      <button onclick={() => editor.goTo(address, remark.from)}>
        <Cited {...citation} />
        <Remarked {subject} {remark} />
        {#if byline(remark.author)}<span class="signature han">{byline(remark.author)}</span>{/if}
        {#if remark.kind === 'comment'}<Replies replies={remark.replies} {byline} />{/if}
      </button>
      {#if remark.kind === 'comment'}
        <IconButton
          icon={remark.resolved ? RotateCcw : Check}
          label={t(remark.resolved ? 'Reopen the comment' : 'Resolve')}
          onclick={() => setRemark(editor, resolving(remark), remark)}
        />
      {/if}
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
