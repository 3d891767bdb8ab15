<script lang="ts">
  import { isRemark, type Division } from '../../../core/spans/span';
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import type { Result } from '../../shell/engine';
  import { t, type Message } from '../../shell/words';
  import Cited from '../panels/Cited.svelte';
  import Remarked from '../panels/Remarked.svelte';

  const DIVISIONS: Record<Division['kind'], Message> = {
    split: 'Split the paragraph here',
    join: 'Join to the paragraph before',
    heading: 'Heading or paragraph',
    paragraph: 'Heading or paragraph',
    note: 'Note or main text',
    inline: 'Note or main text',
  };

  const { revised }: { revised: Result<'updateSource'> } = $props();
  const lists = $derived([
    [
      t('These found no place in the new text. The old book is kept among the removed books.'),
      false,
    ],
    [t('The new text has adopted these emendations, so they are no longer made.'), true],
  ] as const);
</script>

<Dialog title={t('Update source')}>
  {#if revised.replaced.length > 0}
    <p>{t('Replaced: {0}. Files in the book: {1}.', revised.replaced.join(', '), revised.files)}</p>
  {/if}
  {#each lists as [heading, adopted] (heading)}
    {const listed = $derived(revised.homeless.filter((one) => one.adopted === adopted))}
    {#if listed.length > 0}
      <p>{heading}</p>
      <ul class="places">
        {#each listed as { span, subject, ...citation }, at (at)}
          <li>
            <div class="grow">
              <Cited {...citation} />
              {#if span?.state === 'rejected' && span.kind === 'underline'}<span class="han">
                  {subject}
                </span>
                <span class="faint">
                  {t('Rejected as a name')}
                </span>{:else if span && isRemark(span)}<Remarked
                  {subject}
                  remark={span}
                />{:else if span}
                <span class="faint">{t(DIVISIONS[span.kind as Division['kind']])}</span>
              {/if}
            </div>
          </li>
        {/each}
      </ul>
    {/if}
  {/each}
  <!-- The change is made, so there is nothing to cancel. -->
  <button type="button" class="primary" onclick={() => (app.dialog = null)}>
    {t('Open the revised book')}
  </button>
</Dialog>

<style>
  button {
    align-self: end;
  }
  li {
    padding-block: 6px;
  }
</style>
