<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine } from '../shell/engine';
  import { t } from '../shell/words';

  const { onrenamed }: { onrenamed: () => unknown } = $props();
  let title = $state(app.renaming.title);

  const rename = (): unknown =>
    app.attempt(async () => {
      await engine.renameBook(app.renaming.id, title);
      app.dialog = null;
      await onrenamed();
    });
</script>

<Dialog title={t('Rename')} action={t('Rename')} onsubmit={rename}>
  <input class="han" aria-label={t('Title')} required bind:value={title} />
</Dialog>
