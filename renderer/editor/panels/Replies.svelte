<script lang="ts">
  import type { Reply } from '../../../core/spans/span';
  import type { Byline } from '../../shell/authors.svelte';

  const { replies = [], byline }: { replies?: readonly Reply[]; byline: Byline } = $props();
</script>

{#each replies as { author, text }, at (at)}
  <span class="reply han">
    {text}
    {#if byline(author)}<span class="signature">{byline(author)}</span>{/if}
  </span>
{/each}

<style>
  .reply {
    display: block;
    margin-top: 4px;
    padding-left: 10px;
    border-left: 2px solid var(--rule);
    white-space: pre-line;
  }
</style>
