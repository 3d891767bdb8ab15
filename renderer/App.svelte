<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { PROMPTS } from '../rpc/bridge';
  import Analysis from './analysis/Analysis.svelte';
  import { app } from './shell/app.svelte';
  import Batch from './batch/Batch.svelte';
  import { commands } from './shell/commands.svelte';
  import Editor from './editor/Editor.svelte';
  import Encoding from './shell/Encoding.svelte';
  import { bridge, connect, engine, listen } from './shell/engine';
  import { addBooks, openDropped } from './shell/files';
  import { chordOf } from './shell/keys';
  import Help from './help/Help.svelte';
  import Library from './library/Library.svelte';
  import MergeOffer from './library/MergeOffer.svelte';
  import PasteDialog from './library/PasteDialog.svelte';
  import Learn from './models/Learn.svelte';
  import Models from './models/Models.svelte';
  import References from './references/References.svelte';
  import OpenScan from './scans/OpenScan.svelte';
  import Backups from './settings/Backups.svelte';
  import Settings from './settings/Settings.svelte';
  import Halted from './shell/Halted.svelte';
  import { menusOf } from './shell/menus';
  import { merging } from './shell/merging.svelte';
  import Notices from './shell/Notices.svelte';
  import Palette from './shell/Palette.svelte';
  import Question from './shell/Question.svelte';
  import { questions } from './shell/questions.svelte';
  import Shortcuts from './shell/Shortcuts.svelte';
  import { locale, t } from './shell/words';

  const dark = new MediaQuery('prefers-color-scheme: dark');
  const FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
  const inDialog = $derived(
    app.dialog !== null || app.halted !== null || Boolean(questions.first ?? merging.offered),
  );
  let inField = $state(false);

  listen(
    (event) =>
      event.kind === 'undecided' &&
      app.attempt(() => addBooks(event.files, {}, undefined, event.leftOut)),
  );
  connect();
  bridge?.onCommand((name) => {
    if (inDialog) return;
    if (name.startsWith('book/')) app.go(name);
    else commands.all.find(({ title }) => title === name)?.run();
  });

  $effect(() => {
    document.documentElement.lang = locale();
    const theme = app.started ? app.preferences.theme : 'system';
    document.documentElement.dataset.theme =
      theme !== 'system' ? theme : dark.current ? 'dark' : 'light';
  });

  $effect(() => {
    const [{ all }, focus] = [commands, { inDialog, inField }];
    if (bridge && app.started)
      void engine
        .books()
        .catch(() => [])
        .then((books) => bridge?.setMenu(menusOf(all, books, focus)));
  });

  $effect(() =>
    bridge?.setPrompts(Object.fromEntries(PROMPTS.map((prompt) => [prompt, t(prompt)]))),
  );

  /** Later, since focus also moves while a dialog is being drawn, when no state may change. */
  const noteFocus = (): void =>
    queueMicrotask(() => (inField = document.activeElement?.matches(FIELDS) ?? false));

  function onkeydown(event: KeyboardEvent): void {
    const chord = chordOf(event);
    const target = event.target as HTMLElement;
    const anywhere = /^(Mod\+(Shift\+)?[^zy]|F1)$/.test(chord);
    const inText =
      target === document.body ||
      target.matches('.pages') ||
      (/^Mod\+(Shift\+)?[zy]$/.test(chord) && !target.matches(FIELDS));
    const found =
      !inDialog && (anywhere || inText) && commands.all.find(({ keys }) => keys.includes(chord));
    if (!found) return;
    event.preventDefault();
    found.run();
  }

  function ondrop(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    void openDropped(event.dataTransfer);
  }
</script>

<svelte:window
  onfocusin={noteFocus}
  onfocusout={noteFocus}
  {onkeydown}
  {ondrop}
  ondragover={(event) => event.preventDefault()}
/>

{#if app.halted}
  <Halted log={app.halted} />
{:else if app.started}
  {#if app.route[0] === 'book'}
    {#key app.route[1]}<Editor id={Number(app.route[1])} />{/key}
  {:else if app.route[0] === 'references'}
    <References />
  {:else if app.route[0] === 'batch'}
    <Batch />
  {:else if app.route[0] === 'analysis'}
    <Analysis />
  {:else if app.route[0] === 'models'}
    <Models />
  {:else}
    {#key app.started}<Library />{/key}
  {/if}
  {#if app.dialog === 'settings'}<Settings />{/if}
  {#if app.dialog === 'backups'}<Backups />{/if}
  {#if app.dialog === 'palette'}<Palette />{/if}
  {#if app.dialog === 'help'}<Help />{/if}
  {#if app.dialog === 'shortcuts'}<Shortcuts />{/if}
  {#if app.dialog === 'encoding' && app.undecided}<Encoding {...app.undecided} />{/if}
  {#if app.dialog === 'scan'}<OpenScan />{/if}
  {#if app.dialog === 'paste'}<PasteDialog />{/if}
  {#if app.dialog === 'learn'}<Learn />{/if}
  {#if merging.offered}{#key merging.offered}<MergeOffer offered={merging.offered} />{/key}{/if}
  {#if questions.first}{#key questions.first}<Question question={questions.first} />{/key}{/if}
{/if}
{#if app.halted || !app.started}<Notices />{/if}
