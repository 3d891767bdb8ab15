<!-- Holds what someone who only edits need not read: versions, encodings, scores, a driver's words. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from './words';

  interface Props {
    /** In place of "Details". */
    summary?: string;
    open?: boolean;
    children: Snippet;
  }

  let { summary, open = $bindable(false), children }: Props = $props();
</script>

<details bind:open>
  <summary class="faint">{summary ?? t('Details')}</summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  summary {
    width: fit-content;
    cursor: pointer;
  }
  div {
    gap: 8px;
    padding-top: 8px;
    overflow-wrap: anywhere;
  }
</style>
