<script lang="ts">
  import { onMount } from 'svelte';
  import { app } from '../shell/app.svelte';
  import { commands } from '../shell/commands.svelte';
  import { engine, listen } from '../shell/engine';
  import { t } from '../shell/words';
  import { commandsOf } from './commands';
  import { Desk } from './state.svelte';
  import AcceptAbove from './dialogs/AcceptAbove.svelte';
  import Comment from './dialogs/Comment.svelte';
  import Emend from './dialogs/Emend.svelte';
  import Export from './dialogs/Export.svelte';
  import GoToPage from './dialogs/GoToPage.svelte';
  import Source from './dialogs/Source.svelte';
  import Inspector from './Inspector.svelte';
  import Pages from './Pages.svelte';
  import Panel from './Panel.svelte';
  import Strip from './Strip.svelte';
  import Toolbar from './Toolbar.svelte';

  const { id }: { id: number } = $props();
  const dialogs = {
    acceptAbove: AcceptAbove,
    comment: Comment,
    emend: Emend,
    export: Export,
    page: GoToPage,
    source: Source,
  };
  const Shown = $derived(dialogs[app.dialog as keyof typeof dialogs] as typeof Export | undefined);
  let desk = $state.raw<Desk>();

  onMount(() => {
    let left = false;
    const stop = listen((event) => desk?.hear(event));
    void app
      .attempt(() => engine.openBook(id), 'Reading the book')
      .then((opened) => {
        if (left) return;
        if (!opened) return app.go();
        const made = (desk = new Desk(opened));
        commands.ofScreen = () => commandsOf(made);
      });
    return () => {
      left = true;
      stop();
      commands.ofScreen = () => [];
      CSS.highlights.clear();
      void desk?.leave();
    };
  });

  function onbeforeunload(event: BeforeUnloadEvent): void {
    void desk?.remember();
    if (desk?.unsaved) event.preventDefault();
  }
</script>

<svelte:window {onbeforeunload} />
<svelte:head><title>{desk?.leaves.opened.title ?? ''} · Judou</title></svelte:head>

{#if desk}
  <Toolbar {desk} />
  {#if desk.unsaved}
    <div class="unsaved row" role="alert">
      <span class="grow">
        <b>{t('Not saved. Edits waiting: {0}.', desk.unsaved.rulings.length)}</b>
        {desk.unsaved.cause}
      </span>
      <button onclick={() => desk?.act(() => desk?.save(), true)}>{t('Retry')}</button>
      <button onclick={() => desk?.save([])}>{t('Discard')}</button>
    </div>
  {/if}
  <main>
    <div class={['book', { columns: app.preferences.vertical }]}>
      {#key desk.leaves}<Pages {desk} />{/key}
      <Strip {desk} />
    </div>
    {#if desk.panel}<Panel {desk} panel={desk.panel} />{/if}
  </main>
  <Inspector {desk} />
  {#if Shown}<Shown {desk} />{/if}
{/if}

<style>
  main,
  .book {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .columns {
    flex-direction: column;
  }
  .unsaved {
    padding: 8px 16px;
    border-bottom: 2px solid var(--vermilion);
    background: var(--card);
    color: var(--vermilion);
  }
</style>
