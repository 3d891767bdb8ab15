<script lang="ts">
  import { pageNamed } from '../../../core/text/pages';
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const outline = $derived(engine.outline(editor.id));
  let typed = $state('');

  async function onsubmit(): Promise<void> {
    const page = pageNamed((await outline).pages, typed);
    if (!page) return app.say(t('The book has no page {0}.', typed));
    app.dialog = null;
    await editor.goTo(page.inside);
  }
</script>

<Dialog title={t('Go to page…')} action={t('Go')} {onsubmit}>
  <input aria-label={t('Page {0}', '')} required bind:value={typed} />
  {#await outline then { pages }}
    <p class="faint">
      {pages[0]
        ? `${pages[0].label} – ${pages.at(-1)!.label}`
        : t('This book has no page anchors.')}
    </p>
  {/await}
</Dialog>
