<script lang="ts">
  import type { Undecided } from './app.svelte';
  import Details from './Details.svelte';
  import Dialog from './Dialog.svelte';
  import { t } from './words';

  const { question, answer }: Undecided = $props();
  const readable = $derived(question.choices.filter(({ preview }) => preview !== null));
  const others = $derived(question.choices.filter(({ preview }) => preview === null));
  let chosen = $derived(readable[0]!.encoding);
  let withNames = $state(false);
</script>

<Dialog title={t('Choose the encoding')} action={t('Open')} onsubmit={() => answer(chosen)}>
  <p>{t('The encoding of {0} cannot be told. Which of these reads right?', question.file)}</p>
  <div>
    {#each readable as { encoding, preview } (encoding)}
      <label>
        <input type="radio" name="encoding" value={encoding} bind:group={chosen} />
        <span class="han preview grow">{preview}</span>
        {#if withNames}<span class="faint">{encoding}</span>{/if}
      </label>
    {/each}
  </div>
  <Details summary={t('Names of the encodings')} bind:open={withNames}>
    {#if others.length > 0}
      <p class="faint">
        {t('It is not valid {0}.', others.map(({ encoding }) => encoding).join(', '))}
      </p>
    {/if}
  </Details>
</Dialog>

<style>
  label {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 8px 6px;
    border-bottom: 1px solid var(--rule);
  }
  label:has(:checked) {
    background: var(--wash);
  }
  input {
    margin: 0;
  }
  .preview {
    max-height: 3.2em;
    overflow: hidden;
    font-size: 17px;
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
</style>
