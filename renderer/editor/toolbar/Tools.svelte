<script lang="ts">
  import { t } from '../../shell/words';
  import CommandButton from '../CommandButton.svelte';
  import MergeButton from '../merging/MergeButton.svelte';
  import type { EditorState } from '../state.svelte';
  import { STEP_TITLES } from '../steps';
  import PanelButton from './PanelButton.svelte';
  import Passes from './Passes.svelte';

  const { editor }: { editor: EditorState } = $props();
</script>

<!-- The present step's tools. A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  class="tools"
  aria-label={t('Tools: {0}', t(STEP_TITLES[editor.step]))}
  onmousedown={(event) => event.preventDefault()}
>
  {#if editor.step === 'punctuation'}
    <Passes {editor} />
    <span class="grow"></span>
    {#if editor.proofreading.doubts}<PanelButton {editor} panel="scan" />{/if}
    <PanelButton {editor} panel="parallels" />
    <PanelButton {editor} panel="compare" />
    <PanelButton {editor} panel="style" />
  {:else if editor.step === 'names'}
    <label class="check">
      <input
        type="checkbox"
        bind:checked={() => editor.settings.names, (names) => editor.configure({ names })}
      />{t('Suggest names (專名線)')}
    </label>
    {#if editor.naming}
      <CommandButton {editor} name="Review mode" pressed={editor.reviewing} />
    {/if}
    <span class="grow"></span>
    <PanelButton {editor} panel="names" />
  {:else if editor.step === 'collation'}
    <CommandButton {editor} name="Add a witness…" />
    <CommandButton {editor} name="Regularise characters…" />
    <span class="grow"></span>
    <PanelButton {editor} panel="variants" />
    <PanelButton {editor} panel="parallels" />
    <PanelButton {editor} panel="remarks" />
    <PanelButton {editor} panel="scan" />
  {:else}
    <CommandButton {editor} name="Reading view" />
    <CommandButton {editor} name="Export…" />
    <span class="grow"></span>
    <PanelButton {editor} panel="remarks" />
  {/if}
  <MergeButton {editor} />
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 4px;
    align-items: center;
    min-height: 34px;
    padding: 0 10px;
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
    white-space: nowrap;
  }
  section :global(button.quiet) {
    padding: 2px 8px;
  }
  .check {
    margin-inline: 4px 12px;
  }
</style>
