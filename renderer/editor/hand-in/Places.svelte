<script lang="ts">
  import type { Address } from '../../../core/text/address';
  import type { Outstanding } from '../../../engine/api/handing-in';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import Cited from '../panels/Cited.svelte';
  import type { EditorState } from '../state.svelte';
  import { enterStep, type Step } from '../steps';

  interface Props {
    editor: EditorState;
    found: Outstanding | undefined;
    onmore: () => unknown;
    /** The step that has the tools for these places, if this one has not. */
    step?: Step;
  }

  const { editor, found, onmore, step }: Props = $props();

  async function visit(address: Address, from: Address): Promise<void> {
    await editor.goTo(address, from);
    if (step) enterStep(editor, step);
    focusText();
  }
</script>

<ul class="places">
  {#each found?.places ?? [] as { from, address, note, ...citation }, nth (nth)}
    <li>
      <button aria-current={address === editor.cursor} onclick={() => visit(address, from)}>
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
