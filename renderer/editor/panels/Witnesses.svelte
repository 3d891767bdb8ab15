<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import { listed } from '../../../core/editions/covers';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import IconButton from '../../shell/IconButton.svelte';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';

  const { editor, summary }: { editor: EditorState; summary: Result<'collation'> } = $props();
  let renaming = $state<string | null>(null);
  let typed = $state('');

  function stopRenaming(): void {
    renaming = null;
    focusText();
  }

  async function rename(event: Event, old: string): Promise<void> {
    event.preventDefault();
    if (typed.trim() === old || (await editor.collating.rename(old, typed.trim()))) stopRenaming();
  }

  /** The panel would close on it too. */
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.stopPropagation();
    stopRenaming();
  }
</script>

{#if summary.witnesses.length > 0}
  <h3>{t('Witnesses')}</h3>
  <ul class="places">
    {#each summary.witnesses as { siglum, name, variants, forms, covers } (siglum)}
      <li>
        {#if renaming === siglum}
          <form class="row grow" onsubmit={(event) => rename(event, siglum)}>
            <input
              class="han grow"
              required
              pattern=".*\S.*"
              maxlength="40"
              aria-label={t('Siglum')}
              bind:value={typed}
              onkeydown={cancelOnEscape}
              {@attach (input) => (input.focus(), input.select())}
            />
            <button class="primary">{t('Save')}</button>
            <button type="button" onclick={stopRenaming}>{t('Cancel')}</button>
          </form>
        {:else}
          <span class="grow">
            <b class="han">{siglum}</b>
            <span class="faint">
              {name}<br />{t('Variants: {0}. Forms: {1}.', variants, forms)}
              {#if covers}<br />{t('Covers only {0}.', listed(covers))}{/if}
            </span>
          </span>
          <IconButton
            icon={Pencil}
            label={t('Rename {0}', siglum)}
            onclick={() => ([renaming, typed] = [siglum, siglum])}
          />
          <IconButton
            icon={Trash}
            label={t('Remove {0}', siglum)}
            onclick={() => editor.act(() => engine.removeWitness(editor.id, siglum))}
          />
        {/if}
      </li>
    {/each}
  </ul>
  <label class="check">
    <input
      type="checkbox"
      checked={summary.forms}
      onchange={({ currentTarget: { checked } }) =>
        editor.act(() => engine.showForms(editor.id, checked))}
    />
    {t('Show differences of form (異體字)')}
  </label>
{:else}
  <p class="faint">
    {t(
      'Add another edition of this text, and the places where its wording differs are marked in the book.',
    )}
  </p>
{/if}
<button onclick={() => (app.dialog = 'witness')}>{t('Add a witness…')}</button>

{#if summary.pairs.length > 0}
  <h3>{t('One character')}</h3>
  <div class="row">
    {#each summary.pairs as pair (pair.join())}
      <button
        class="han"
        title={t('Remove')}
        aria-label={t('Remove {0}', pair.join('＝'))}
        onclick={() => editor.act(() => engine.pairForms(editor.id, pair, false))}
      >
        {pair.join('＝')}<Trash size={13} />
      </button>
    {/each}
  </div>
{/if}

<style>
  h3 {
    margin-top: 8px;
  }
  li {
    padding-block: 4px;
    overflow-wrap: anywhere;
  }
</style>
