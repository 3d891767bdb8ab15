<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import IconButton from '../../shell/IconButton.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor, summary }: { editor: EditorState; summary: Result<'collation'> } = $props();
</script>

{#if summary.witnesses.length > 0}
  <h3>{t('Witnesses')}</h3>
  <ul class="places">
    {#each summary.witnesses as { siglum, name, variants, forms } (siglum)}
      <li>
        <span class="grow">
          <b class="han">{siglum}</b>
          <span class="faint">{name}<br />{t('Variants: {0}. Forms: {1}.', variants, forms)}</span>
        </span>
        <IconButton
          icon={Trash}
          label={t('Remove {0}', siglum)}
          onclick={() => editor.act(() => engine.removeWitness(editor.id, siglum))}
        />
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
