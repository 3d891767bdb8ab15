<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import type { Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import DisplacedList from './DisplacedList.svelte';

  const { revised }: { revised: Result<'updateSource'> } = $props();
</script>

<Dialog title={t('Update source')}>
  {#if revised.replaced.length > 0}
    <p>{t('Replaced: {0}. Files in the book: {1}.', revised.replaced.join(', '), revised.files)}</p>
  {/if}
  <DisplacedList
    all={revised.displaced}
    fate="lost"
    heading={t(
      'These found no place in the new text. The old book is kept among the removed books.',
    )}
  />
  <DisplacedList
    all={revised.displaced}
    fate="adopted"
    heading={t('The new text has adopted these emendations, so they are no longer made.')}
  />
  <!-- The change is made, so there is nothing to cancel. -->
  <button type="button" class="primary" onclick={() => (app.dialog = null)}>
    {t('Open the revised book')}
  </button>
</Dialog>

<style>
  button {
    align-self: end;
  }
</style>
