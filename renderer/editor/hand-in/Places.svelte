<script lang="ts">
  import type { Outstanding } from '../../../engine/api/handing-in';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import Cited from '../panels/Cited.svelte';
  import type { EditorState } from '../state.svelte';

  interface Props {
    editor: EditorState;
    found: Outstanding | undefined;
    onmore: () => unknown;
  }

  const { editor, found, onmore }: Props = $props();
</script>

<ul class="places">
  {#each found?.places ?? [] as { from, address, note, ...citation }, nth (nth)}
    <li>
      <button
        aria-current={address === editor.cursor}
        onclick={() => editor.goTo(address, from).then(focusText)}
      >
        <Cited {...citation} />
        {#if note}<span class="note-line faint">{note}</span>{/if}
      </button>
    </li>
  {/each}
  {#if found && found.places.length < found.total}
    <li><button class="quiet" onclick={onmore}>{t('Show more')}</button></li>
  {/if}
</ul>

<style>
  .note-line {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
