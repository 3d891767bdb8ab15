<!-- One line of the check, which opens to show its places. -->
<script lang="ts">
  import Tick from '@lucide/svelte/icons/check';
  import Chevron from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import { locale, t } from '../../shell/words';

  interface Props {
    title: string;
    /** Undefined while it is not known. */
    count: number | undefined;
    /** The title of the one finding that is open. */
    opened: string | undefined;
    children: Snippet;
  }

  let { title, count, opened = $bindable(), children }: Props = $props();
  const open = $derived(opened === title && Boolean(count));
</script>

<li>
  <button
    aria-expanded={open}
    aria-disabled={!count}
    onclick={() => (opened = open ? undefined : title)}
  >
    <span class={['sign', { open, clear: count === 0 }]}>
      {#if count === 0}<Tick size={15} />{:else if count}<Chevron size={15} />{/if}
    </span>
    <span class="grow">{title}</span>
    {#if count}
      <b class="problem">{count.toLocaleString(locale())}</b>
    {:else}
      <span class="faint">{count === 0 ? t('none') : '…'}</span>
    {/if}
  </button>
  {#if open}<div>{@render children()}</div>{/if}
</li>

<style>
  li:not(:last-child) {
    border-bottom: 1px solid var(--rule);
  }
  button {
    width: 100%;
    padding: 5px 4px 5px 0;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    background: none;
    font-variant-numeric: tabular-nums;
    text-align: start;
  }
  button[aria-disabled='true'],
  button[aria-disabled='true']:hover {
    background: none;
    cursor: default;
  }
  .sign {
    display: flex;
    width: 15px;
    color: var(--faint);
  }
  .open {
    rotate: 90deg;
  }
  .clear {
    color: var(--jade);
  }
  div {
    padding: 0 0 4px 17px;
  }
  div :global(.places li) {
    border: 0;
  }
  div :global(.places li > button:not(.quiet)) {
    min-width: 0;
    padding-block: 3px;
    outline-offset: -2px;
  }
</style>
