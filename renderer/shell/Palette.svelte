<script lang="ts">
  import { tick } from 'svelte';
  import { app } from './app.svelte';
  import { commands, type Command } from './commands.svelte';
  import { findCommands } from './finding';
  import { shownAs } from './keys';
  import { t } from './words';
  import Dialog from './Dialog.svelte';

  let typed = $state('');
  const found = $derived(findCommands(commands.all, typed));
  let chosen = $derived(found && 0);

  async function run(command: Command | undefined): Promise<void> {
    if (!command) return;
    app.dialog = null;
    await tick();
    command.run();
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing || found.length === 0) return;
    event.preventDefault();
    chosen = (chosen + step + found.length) % found.length;
  }
</script>

<Dialog title={t('Command palette')} onsubmit={() => run(found[chosen])}>
  <input
    aria-label={t('Type a command')}
    placeholder={t('Type a command')}
    bind:value={typed}
    {onkeydown}
  />
  <ul class="places">
    {#each found as command, at (command.title)}
      <li {@attach (line) => void (at === chosen && line.scrollIntoView({ block: 'nearest' }))}>
        <button type="button" aria-current={at === chosen} onclick={() => run(command)}>
          {command.title}
          {#if command.keys[0]}<kbd>{shownAs(command.keys[0])}</kbd>{/if}
        </button>
      </li>
    {/each}
  </ul>
  {#if found.length === 0}<p class="faint">{t('No command has these words.')}</p>{/if}
</Dialog>

<style>
  ul {
    max-height: 52vh;
    overflow: auto;
  }
  kbd {
    float: right;
  }
</style>
