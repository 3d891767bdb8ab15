<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import { app } from '../../shell/app.svelte';
  import { shownAs } from '../../shell/keys';
  import { t } from '../../shell/words';
  import CommandButton from '../CommandButton.svelte';
  import { items, type Line } from '../menus/lines';
  import MenuButton from '../menus/MenuButton.svelte';
  import type { EditorState } from '../state.svelte';
  import { enterStep, STEP_TITLES, STEPS } from '../steps';
  import PanelButton from './PanelButton.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { title, language } = $derived(editor.view.opened);
  const view: Line[] = $derived([
    { title: 'Reading view', checked: editor.inReadingView },
    { title: 'Vertical text', checked: app.preferences.vertical },
    { title: 'Shade the doubts of every pass', checked: app.preferences.shadeAll },
    'rule',
    ...items('Larger text', 'Smaller text'),
    'rule',
    ...items('Page scan', 'Legend'),
  ]);
  const more: Line[] = [
    ...items(
      'Export…',
      'Merge a copy…',
      'Transfer marks from another edition…',
      'Accept everything above…',
    ),
    'rule',
    ...items('Comments and emendations', 'History', 'Go to page…', 'Source and encoding…'),
    'rule',
    ...items('Command palette', 'Settings', 'Help: the guide', 'Shortcuts', 'First steps'),
  ];
</script>

<!-- A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<header onmousedown={(event) => event.preventDefault()}>
  <div class="side">
    <button class="quiet" onclick={() => app.go()}><ChevronLeft size={15} />{t('Library')}</button>
    <h1 lang={language} {title}>{title}</h1>
  </div>
  {#if editor.inReadingView}
    <CommandButton {editor} name="Back to editing" keyed />
  {:else}
    <nav aria-label={t('Steps')}>
      {#each STEPS as step, at (step)}
        <button
          class="han"
          title={shownAs(`Mod+${at + 1}`)}
          aria-current={editor.step === step && 'step'}
          onclick={() => enterStep(editor, step)}
        >
          {t(STEP_TITLES[step])}
        </button>
      {/each}
    </nav>
  {/if}
  <div class="side end">
    {#if !editor.inReadingView}
      <CommandButton {editor} name="Undo" />
      <CommandButton {editor} name="Redo" />
    {/if}
    <CommandButton {editor} name="Search" pressed={editor.panel === 'search'} />
    <PanelButton {editor} panel="outline" />
    <MenuButton {editor} label={t('View')} lines={view} />
    {#if !editor.inReadingView}<MenuButton {editor} label={t('More')} lines={more} />{/if}
  </div>
</header>

<style>
  header,
  .side,
  nav {
    display: flex;
    align-items: center;
  }
  header {
    flex: none;
    gap: 0 12px;
    height: 44px;
    padding: 0 10px;
    border-bottom: 1px solid var(--rule);
    white-space: nowrap;
  }
  header :global(button.quiet) {
    gap: 2px;
    padding-block: 4px;
  }
  header > :global(button.quiet) {
    gap: 8px;
  }
  .side {
    flex: 1 1 0;
    min-width: 0;
  }
  .end {
    justify-content: end;
    min-width: max-content;
  }
  h1 {
    margin-left: 8px;
    overflow: hidden;
    font-size: 16px;
    text-overflow: ellipsis;
  }
  nav {
    margin-right: 20px;
    align-self: stretch;
    align-items: stretch;
  }
  nav button {
    margin-bottom: -1px;
    padding: 0 10px;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    outline-offset: -3px;
    background: none;
    color: var(--faint);
    font-size: 15px;
    font-weight: 600;
  }
  nav button:not(:lang(en)) {
    padding: 0 20px;
    font-size: 16px;
  }
  nav button[aria-current='step'] {
    border-color: var(--vermilion);
    color: var(--vermilion);
  }
  @media (max-width: 900px) {
    header {
      flex-wrap: wrap;
      height: auto;
      padding-top: 3px;
    }
    nav {
      flex: 0 0 100%;
      order: 1;
      margin: 0;
      justify-content: center;
      height: 32px;
    }
  }
</style>
