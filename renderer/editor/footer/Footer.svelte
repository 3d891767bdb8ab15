<script lang="ts">
  import { t } from '../../shell/words';
  import CommandButton from '../CommandButton.svelte';
  import { aimedName } from '../naming';
  import CharacterKeys from '../proofreading/CharacterKeys.svelte';
  import type { EditorState } from '../state.svelte';
  import NameKeys from './NameKeys.svelte';
  import Spoken from './Spoken.svelte';
  import Status from './Status.svelte';
  import StopKeys from './StopKeys.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { step } = $derived(editor);
  const hasSelection = $derived(editor.selected.length > 0);
  const aim = $derived(hasSelection && step !== 'collation' && aimedName(editor));
</script>

<!-- The present step's keys. A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<footer onmousedown={(event) => event.preventDefault()}>
  {#if editor.proofreading.isOn}
    <CharacterKeys {editor} />
  {:else if step !== 'handIn'}
    <div class="keys">
      {#if step === 'collation'}
        <CommandButton {editor} name="Emend…" keyed />
        <CommandButton {editor} name="Comment…" keyed />
        <CommandButton {editor} name="Flag a query" keyed />
      {:else if aim}
        <NameKeys {editor} {aim} />
      {:else if hasSelection && step === 'names'}
        <CommandButton {editor} name="Underline a name (專名線)" keyed />
        <CommandButton {editor} name="Underline a title (書名線)" keyed />
      {:else if hasSelection}
        <CommandButton {editor} name="Quote the selection" keyed />
        <CommandButton {editor} name="Put 《》 on the selection" keyed />
      {:else if step === 'punctuation'}
        <StopKeys {editor} />
      {:else}
        {#if !editor.naming}
          <button class="primary" onclick={() => editor.configure({ names: true })}>
            {t('Suggest names for this book')}
          </button>
        {/if}
        <span class="faint how">{t('To underline a name yourself, select it and press U.')}</span>
      {/if}
      <span class="grow"></span>
      {#if step === 'collation'}
        <CommandButton {editor} name="Previous variant" keyed />
        <CommandButton {editor} name="Next variant" keyed />
      {:else if step === 'punctuation' || editor.naming}
        <div class="accepting">
          {#if !hasSelection && step === 'punctuation'}
            <CommandButton {editor} name="Accept" keyed />
            <CommandButton {editor} name="Accept the sentence" label="Sentence" keyed />
            <CommandButton {editor} name="Accept the passage" label="Passage" keyed />
          {/if}
        </div>
        <CommandButton {editor} name="Next doubt" keyed />
      {/if}
    </div>
  {/if}
  <Status {editor} />
  <Spoken {editor} />
</footer>

<style>
  footer {
    flex: none;
    padding: 4px 14px 2px;
    border-top: 1px solid var(--rule);
    contain: layout paint;
  }
  .keys {
    display: flex;
    gap: 4px;
    align-items: center;
    height: 38px;
    padding: 0 2px;
    overflow: hidden;
    white-space: nowrap;
  }
  .keys :global(button.quiet) {
    color: var(--ink);
  }
  .accepting {
    display: contents;
  }
  .how {
    margin-left: 4px;
  }
  @media (max-width: 1200px) {
    .accepting :global(kbd) {
      display: none;
    }
  }
  @media (max-width: 860px) {
    .keys {
      flex-wrap: wrap;
      height: auto;
      min-height: 38px;
      padding-block: 2px;
    }
  }
</style>
