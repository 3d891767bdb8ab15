<script lang="ts">
  import { phrase } from '../../core/messages/phrase';
  import { onMount } from 'svelte';
  import Rename from '../library/Rename.svelte';
  import { app } from '../shell/app.svelte';
  import { commands } from '../shell/commands.svelte';
  import { engine, listen } from '../shell/engine';
  import Notices from '../shell/Notices.svelte';
  import Said from '../shell/Said.svelte';
  import { t } from '../shell/words';
  import { commandsOf, focusText } from './commands';
  import DeskNotices from './DeskNotices.svelte';
  import { EditorState } from './state.svelte';
  import AcceptAbove from './dialogs/AcceptAbove.svelte';
  import Comment from './dialogs/Comment.svelte';
  import Emend from './dialogs/Emend.svelte';
  import Export from './dialogs/Export.svelte';
  import GoToPage from './dialogs/GoToPage.svelte';
  import Regularise from './dialogs/Regularise.svelte';
  import Replace from './dialogs/Replace.svelte';
  import Source from './dialogs/Source.svelte';
  import Upgraded from './dialogs/Upgraded.svelte';
  import Witness from './dialogs/Witness.svelte';
  import FirstSteps from './FirstSteps.svelte';
  import Footer from './footer/Footer.svelte';
  import Pages from './Pages.svelte';
  import Panel from './Panel.svelte';
  import AlikeOffer from './proofreading/AlikeOffer.svelte';
  import TypeCharacter from './proofreading/TypeCharacter.svelte';
  import Outdated from './review/Outdated.svelte';
  import Repeats from './review/Repeats.svelte';
  import Strip from './Strip.svelte';
  import Toolbar from './toolbar/Toolbar.svelte';
  import Tools from './toolbar/Tools.svelte';
  import '../styles/menus.css';

  const { id }: { id: number } = $props();
  const dialogs = {
    acceptAbove: AcceptAbove,
    character: TypeCharacter,
    comment: Comment,
    emend: Emend,
    export: Export,
    page: GoToPage,
    replace: Replace,
    source: Source,
    regularise: Regularise,
    upgraded: Upgraded,
    witness: Witness,
  };
  const Shown = $derived(dialogs[app.dialog as keyof typeof dialogs] as typeof Export | undefined);
  let editor = $state.raw<EditorState>();
  const isTeaching = $derived(
    app.preferences.firstSteps &&
      editor?.step === 'punctuation' &&
      !editor.inReadingView &&
      !editor.proofreading.isOn,
  );

  const open = (): unknown =>
    app
      .attempt(() => engine.openBook(id).then(() => true), 'Reading the book')
      .then((opened) => opened ?? editor ?? app.retreat(id));

  onMount(() => {
    const book = id;
    const stop = listen((event) => {
      if (event.kind === 'connected') void open();
      else if (editor) editor.hear(event);
      else if (event.kind === 'opened' && event.book === book) {
        const made = (editor = new EditorState(event.opened));
        commands.ofScreen = () => commandsOf(made);
        app.beforeLeaving = () => made.finish();
        const { title, displaced, setAside } = event.opened;
        if (displaced.length > 0) app.dialog = 'upgraded';
        if (setAside) app.say(phrase('{0}: {1}', title, setAside));
      }
    });
    void open();
    return () => {
      stop();
      [commands.ofScreen, app.beforeLeaving] = [() => [], undefined];
      CSS.highlights.clear();
      editor?.proofreading.images.forget();
      engine.closeBook(book).catch(() => undefined);
    };
  });

  $effect(() => void editor?.proofreading.renew().catch(() => undefined));
  $effect(() => editor?.proofreading.follow());

  /** A box or a button that was clicked would keep the keys, and Space would press it again. */
  function onpointerup(): void {
    const CLICKED = ':is(main, .tools) :is(button, summary, [type=checkbox], [type=radio])';
    setTimeout(() => document.activeElement?.matches(CLICKED) && focusText());
  }

  function onbeforeunload(event: BeforeUnloadEvent): void {
    editor?.remember().catch(() => undefined);
    if (editor?.unsaved) event.preventDefault();
  }
</script>

<svelte:window {onbeforeunload} {onpointerup} />
<svelte:head><title>{editor?.view.opened.title ?? ''} · Judou</title></svelte:head>

{#if editor}
  <Toolbar {editor} />
  {#if !editor.inReadingView}<Tools {editor} />{/if}
  {#if isTeaching}<FirstSteps />{/if}
  {#if editor.unsaved}
    <div class="unsaved row" role="alert">
      <div class="grow">
        <b>{t('Not saved. Edits waiting: {0}.', editor.unsaved.count)}</b>
        <Said phrase={editor.unsaved.cause} />
      </div>
      <button onclick={() => app.attempt(() => engine.retry(id, false))}>{t('Retry')}</button>
      <button onclick={() => app.attempt(() => engine.retry(id, true))}>{t('Discard')}</button>
    </div>
  {/if}
  <main>
    <!-- An offer takes its room from the last lines, so that no line is broken anew. -->
    <div class={['desk', { columns: app.preferences.vertical }]}>
      <div class={['book', { columns: app.preferences.vertical }]}>
        {#key editor.view}<Pages {editor} />{/key}
        {#if !editor.inReadingView}<Strip {editor} />{/if}
      </div>
      {#if editor.repeats.places.length > 0 && !editor.inReadingView}<Repeats {editor} />{/if}
      {#if editor.proofreading.isOn}<AlikeOffer {editor} />{/if}
      <DeskNotices />
    </div>
    {#if editor.panel}<Panel {editor} panel={editor.panel} />{/if}
  </main>
  <Outdated {editor} />
  {#if !editor.inReadingView}<Footer {editor} />{/if}
  {#if Shown}<Shown {editor} />{/if}
  {#if app.dialog === 'rename'}<Rename onrenamed={open} />{/if}
{:else}
  <Notices />
{/if}

<style>
  main,
  .desk,
  .book {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .desk,
  .book.columns {
    flex-direction: column;
  }
  .desk.columns {
    position: relative;
    flex-direction: row-reverse;
  }
  .unsaved {
    padding: 8px 16px;
    border-bottom: 2px solid var(--vermilion);
    background: var(--card);
    color: var(--vermilion);
  }
</style>
