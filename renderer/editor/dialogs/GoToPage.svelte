<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const outline = $derived(engine.outline(editor.id));
  let typed = $state('');

  async function onsubmit(): Promise<void> {
    const [{ pages }, wanted] = [await outline, typed.normalize('NFKC').trim().toLowerCase()];
    // 3a finds 5-3a, and 3 finds it too.
    const forms = [
      (label: string) => label,
      (label: string) => label.replace(/^.*-/, ''),
      (label: string) => label.replace(/[a-z]$/, ''),
      (label: string) => label.replace(/^.*-|[a-z]$/g, ''),
    ];
    const page = forms
      .map((form) => pages.find(({ label }) => form(label.toLowerCase()) === wanted))
      .find(Boolean);
    if (!page) return app.say(t('The book has no page {0}.', typed));
    app.dialog = null;
    await editor.goTo(page.place);
    await editor.act(({ passage }, gap) =>
      editor.moveTo({ ...page.place, gap: Math.min(gap + 1, passage.units.length) }),
    );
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
