<script lang="ts" module>
  /** What was typed and not saved. It is there again if the same place is commented on. */
  let unsaved: { place: string; text: string } | undefined;
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { remarkAt, setRemark } from '../deciding';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const old = untrack(() => remarkAt(editor, 'comment'));
  const place = untrack(() => JSON.stringify([editor.id, editor.selection, old?.text]));
  let text = $state(unsaved?.place === place ? unsaved.text : (old?.text ?? ''));
  let query = $state(old?.query ?? false);

  function onsubmit(): void {
    [app.dialog, unsaved] = [null, undefined];
    if (text.trim() || query || old)
      void setRemark(editor, text.trim() || query ? { kind: 'comment', text, query } : null, old);
  }
</script>

<Dialog title={t('Comment')} action={t('Save')} {onsubmit}>
  <textarea
    class="han"
    rows="4"
    aria-label={t('Comment')}
    bind:value={() => text, (typed) => (unsaved = { place, text: (text = typed) })}></textarea>
  <label class="check"><input type="checkbox" bind:checked={query} />{t('Flag a query')}</label>
</Dialog>
