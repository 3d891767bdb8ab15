<script lang="ts">
  import { openAsBook } from '../shell/files';
  import Dialog from '../shell/Dialog.svelte';
  import { t } from '../shell/words';

  let text = $state('');
  let title = $state('');

  function add(): Promise<void> {
    const name = title.trim() || Array.from(text.trim().split('\n')[0]!).slice(0, 10).join('');
    return openAsBook(
      [new File([text], `${name.replace(/[\\/]/g, ' ')}.txt`)],
      {
        encoding: 'UTF-8',
      },
      title.trim() || undefined,
    );
  }
</script>

<Dialog title={t('Paste text…')} action={t('Make a book')} onsubmit={add}>
  <textarea
    class="han"
    rows="10"
    required
    aria-label={t('Text')}
    placeholder={t('Text')}
    bind:value={text}></textarea>
  <input aria-label={t('Title')} placeholder={t('Title')} bind:value={title} />
</Dialog>
