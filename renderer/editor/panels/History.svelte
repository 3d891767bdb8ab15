<script lang="ts">
  import type { Action } from '../../../core/edits/edit';
  import { app } from '../../shell/app.svelte';
  import { bylinesAmong } from '../../shell/authors.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t, when, type Message } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Cited from './Cited.svelte';

  const NAMES: Record<Action, Message> = {
    accept: 'Accept',
    mark: 'Enter a mark',
    delete: 'Delete the mark',
    move: 'Move a mark',
    acceptSentence: 'Accept the sentence',
    acceptPassage: 'Accept the passage',
    acceptAbove: 'Accept unread',
    redoUnread: 'Redo what was accepted unread',
    underline: 'Name or title line',
    comment: 'Comment',
    emend: 'Emendation',
    divide: 'Divide the text',
    concordance: 'Apply to a phrase',
    transfer: 'Transfer marks',
    compare: 'Compare',
    carry: 'Carried over from an earlier release',
    correct: 'Silent correction',
    proofread: 'Confirm the character',
    keep: 'Keep the base, and record',
    adopt: 'Adopt the reading',
    dismiss: 'Dismiss the variant',
    witness: 'Witnesses',
    pair: 'One character',
    regularise: 'Regularise',
    stage: 'Stage of the 卷',
    merge: 'Merge',
    resolve: 'Decide a conflict',
    refuse: 'Refuse or restore a change',
  };

  const { editor }: { editor: EditorState } = $props();
  let entries = $state.raw<Result<'history'>>([]);
  const byline = $derived(bylinesAmong(entries));

  $effect(() => {
    void editor.edits;
    const timer = setTimeout(
      () => app.attempt(async () => (entries = await engine.history(editor.id))),
      100,
    );
    return () => clearTimeout(timer);
  });
</script>

<ul class="places">
  {#each entries as { id, author, action, madeAt, state, size, citation } (id)}
    <li>
      <button onclick={() => citation && editor.goTo(citation.address)}>
        <span class="row faint">
          <span class={['grow', { undone: state === 'undone' }]}>
            {t(NAMES[action])}{size > 1 ? ` (${size})` : ''}
          </span>
          {#if byline(author)}<span class="han">{byline(author)}</span>{/if}
          {when(madeAt)}
        </span>
        {#if citation}<Cited {...citation} />{/if}
      </button>
    </li>
  {:else}
    <li class="faint">{t('Nothing has been decided yet.')}</li>
  {/each}
</ul>

<style>
  .undone {
    text-decoration: line-through;
  }
</style>
