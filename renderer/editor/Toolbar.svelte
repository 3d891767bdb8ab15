<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Books from '@lucide/svelte/icons/book-copy';
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import Columns from '@lucide/svelte/icons/columns-3';
  import CommandIcon from '@lucide/svelte/icons/command';
  import Diff from '@lucide/svelte/icons/diff';
  import Clock from '@lucide/svelte/icons/clock';
  import Image from '@lucide/svelte/icons/image';
  import Info from '@lucide/svelte/icons/info';
  import List from '@lucide/svelte/icons/list';
  import Message from '@lucide/svelte/icons/message-square';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { app } from '../shell/app.svelte';
  import IconButton from '../shell/IconButton.svelte';
  import { t } from '../shell/words';
  import { PANEL_TITLES, toggleLayout, togglePanel, toggleReview } from './commands';
  import { travel } from './deciding';
  import type { EditorState, Panel } from './state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { title, files, language } = $derived(editor.view.opened);
  const icons = {
    outline: List,
    search: Search,
    remarks: Message,
    history: Clock,
    compare: Diff,
    variants: Books,
    scan: Image,
    analysis: ChartBar,
    style: Sliders,
    legend: Info,
  };
</script>

<!-- A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<header onmousedown={(event) => event.preventDefault()}>
  <IconButton icon={ArrowLeft} label={t('Library')} onclick={() => app.go()} />
  <h1 lang={language}>{title}</h1>
  <button
    class="quiet faint"
    title={t('Source and encoding…')}
    onclick={() => (app.dialog = 'source')}
  >
    {files[0]!.encoding}
  </button>
  <span class="grow"></span>
  <IconButton icon={Undo} label={t('Undo')} onclick={() => travel(editor, 'undo')} />
  <IconButton icon={Redo} label={t('Redo')} onclick={() => travel(editor, 'redo')} />
  <button class="quiet" aria-pressed={editor.reviewing} onclick={() => toggleReview(editor)}>
    {t('Review mode')}
  </button>
  <span class="divider"></span>
  {#each Object.keys(icons) as Panel[] as panel (panel)}
    <IconButton
      icon={icons[panel]}
      label={t(PANEL_TITLES[panel])}
      pressed={editor.panel === panel}
      onclick={() => togglePanel(editor, panel)}
    />
  {/each}
  <span class="divider"></span>
  <IconButton
    icon={Columns}
    label={t('Vertical or horizontal')}
    pressed={app.preferences.vertical}
    onclick={() => toggleLayout(editor)}
  />
  <IconButton
    icon={CommandIcon}
    label={t('Command palette')}
    onclick={() => (app.dialog = 'palette')}
  />
  <IconButton icon={Settings} label={t('Settings')} onclick={() => (app.dialog = 'settings')} />
  <button onclick={() => (app.dialog = 'export')}>{t('Export…')}</button>
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 2px;
    align-items: center;
    height: 48px;
    padding: 0 12px;
    border-bottom: 1px solid var(--rule);
  }
  h1 {
    margin: 0 6px;
    overflow: hidden;
    font-size: 16px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .divider {
    height: 20px;
    margin: 0 6px;
    border-left: 1px solid var(--rule);
  }
  header > button:last-child {
    margin-left: 8px;
  }
  @media (max-width: 860px) {
    header {
      flex-wrap: wrap;
      gap: 0;
      height: auto;
      padding: 3px 6px;
    }
    h1 {
      flex: 100 1 2em;
      max-width: max-content;
    }
    header > :global(button.quiet) {
      padding-inline: 4px;
    }
    .divider {
      margin: 0 2px;
    }
  }
</style>
