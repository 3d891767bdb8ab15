<!-- It shows in every step, for as long as the book has conflicts or a merge to look through. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { merging } from '../../shell/merging.svelte';
  import { t } from '../../shell/words';
  import { focusText, togglePanel } from '../commands';
  import type { EditorState } from '../state.svelte';

  /** The conflicts are counted once the keys have rested so long. */
  const REST_MS = 400;

  const { editor }: { editor: EditorState } = $props();
  const review = untrack(() => editor.merging);
  const { conflicts, merges } = $derived(review.summary);

  $effect(() => {
    void editor.edits;
    // The editor itself reports an engine that is lost.
    const timer = setTimeout(() => review.summarise().catch(() => undefined), REST_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const { made } = merging;
    if (made?.book !== editor.id) return;
    merging.made = undefined;
    const isChanged = made.conflicts === 0 && made.taken > 0;
    untrack(() => review.open(isChanged ? 'latest' : 'conflicts').then(focusText));
  });

  const toggle = (): unknown =>
    review.isOpen ? togglePanel(editor, null) : review.open(conflicts > 0 ? 'conflicts' : 'latest');
</script>

{#if conflicts > 0 || merges.length > 0}
  <button class="quiet" aria-pressed={review.isOpen} onclick={toggle}>
    {#if conflicts > 0}
      <span class="problem">{t('Conflicts: {0}', conflicts)}</span>
    {:else}
      {t('What was merged')}
    {/if}
  </button>
{/if}
