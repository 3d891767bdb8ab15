<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../shell/IconButton.svelte';
  import { t } from '../shell/words';
  import { PANEL_TITLES, togglePanel } from './commands';
  import type { EditorState, Panel } from './state.svelte';
  import Merge from './merging/Merge.svelte';
  import Classify from './panels/Classify.svelte';
  import Compare from './panels/Compare.svelte';
  import HandIn from './panels/HandIn.svelte';
  import History from './panels/History.svelte';
  import HouseStyle from './panels/HouseStyle.svelte';
  import Legend from './panels/Legend.svelte';
  import Names from './panels/Names.svelte';
  import OtherBooks from './panels/OtherBooks.svelte';
  import Outline from './panels/Outline.svelte';
  import Remarks from './panels/Remarks.svelte';
  import Search from './panels/Search.svelte';
  import Variants from './panels/Variants.svelte';
  import ScanPanel from './proofreading/ScanPanel.svelte';

  const { editor, panel }: { editor: EditorState; panel: Panel } = $props();
  const panels = {
    outline: Outline,
    search: Search,
    names: Names,
    remarks: Remarks,
    history: History,
    compare: Compare,
    merge: Merge,
    variants: Variants,
    parallels: OtherBooks,
    style: HouseStyle,
    scan: ScanPanel,
    analysis: Classify,
    handIn: HandIn,
    legend: Legend,
  };
  const Shown = $derived(panels[panel] as typeof Outline);
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions, a11y_no_noninteractive_tabindex -->
<section
  class={['stack', { wide: panel === 'scan' }]}
  aria-label={t(PANEL_TITLES[panel])}
  tabindex="0"
  onkeydown={({ key, isComposing }) =>
    key === 'Escape' && !isComposing && togglePanel(editor, null)}
>
  <div class="row">
    <h2 class="grow">{t(PANEL_TITLES[panel])}</h2>
    <IconButton icon={X} label={t('Close')} onclick={() => togglePanel(editor, null)} />
  </div>
  <Shown {editor} />
</section>

<style>
  section {
    flex: none;
    width: min(370px, 48vw);
    padding: 12px 16px;
    overflow: auto;
    border-left: 1px solid var(--rule);
    outline-offset: -2px;
    background: var(--card);
    contain: strict;
  }
  .wide {
    width: 42%;
  }
  section :global(.field) {
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
</style>
