<script lang="ts">
  import { commands, MENUS } from './commands.svelte';
  import { shownAs } from './keys';
  import { t } from './words';
  import Dialog from './Dialog.svelte';

  const groups = $derived(
    MENUS.map((menu) => ({
      menu,
      keyed: commands.all.filter((one) => one.menu === menu && one.keys.length > 0),
    })),
  );
</script>

<Dialog title={t('Shortcuts')} wide>
  <div class="sheet">
    {#each groups.filter(({ keyed }) => keyed.length > 0) as { menu, keyed } (menu)}
      <h3>{t(menu)}</h3>
      {#each keyed as { title, keys } (title)}
        <div class="row">
          <span class="grow">{title}</span>{#each keys.slice(0, 2) as chord (chord)}<kbd>
              {shownAs(chord)}
            </kbd>{/each}
        </div>
      {/each}
    {/each}
  </div>
</Dialog>

<style>
  .sheet {
    columns: 250px 3;
    column-gap: 32px;
    font-size: 13px;
  }
  h3 {
    padding: 8px 0 2px;
    break-after: avoid;
    color: var(--vermilion);
  }
  .row {
    gap: 4px;
    padding: 1px 0;
    break-inside: avoid;
  }
</style>
