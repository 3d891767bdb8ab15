<script lang="ts">
  import { untrack } from 'svelte';
  import { LONGEST_NAME } from '../../core/spans/authorship';
  import { authors } from './authors.svelte';
  import Dialog from './Dialog.svelte';
  import type { Question } from './questions.svelte';
  import { percent, t } from './words';

  const props: { question: Question } = $props();
  const question = untrack(() => props.question);
  const { answer } = question;
  let name = $state('');
</script>

{#if question.kind === 'name'}
  <Dialog
    title={t('Your name')}
    action={t('Save')}
    onsubmit={async () => (await authors.rename(name)) && answer(true)}
    onback={() => answer(false)}
  >
    <p>{t('Colleagues will see it beside your work. You can change it in Settings.')}</p>
    <input
      class="han"
      required
      maxlength={LONGEST_NAME}
      aria-label={t('Your name')}
      bind:value={name}
    />
  </Dialog>
{:else if question.kind === 'unfinished'}
  <Dialog
    title={t('Set {0} to 定稿?', question.title)}
    action={t('Set to 定稿')}
    onsubmit={() => answer(true)}
    onback={() => answer(false)}
  >
    <p>
      {t(
        '{0} of it is not yet decided. What the model suggests there will be accepted unread.',
        percent(question.share),
      )}
    </p>
  </Dialog>
{:else}
  <Dialog
    title={t('Change what is at 定稿?')}
    action={t('Change it')}
    onsubmit={() => answer(true)}
    onback={() => answer(false)}
  >
    <p class="han titles">{question.titles.join('、')}</p>
    <p class="faint">
      {t('It will stay at 定稿. To work on it freely, set it back to 覆校 in the outline.')}
    </p>
  </Dialog>
{/if}

<style>
  .titles {
    max-height: 30vh;
    overflow: auto;
    font-size: 17px;
  }
</style>
