<!-- What the engine said, in the window's language. A parser's or a driver's own words fold away. -->
<script lang="ts">
  import { setApart, type Phrase } from '../../core/messages/phrase';
  import Details from './Details.svelte';
  import { said } from './words';

  const { phrase }: { phrase: Phrase } = $props();
  const { details } = $derived(setApart(phrase));
</script>

{said(phrase)}
{#if details.length > 0}
  <Details>
    {#each details as words, at (at)}<samp class="faint" lang="en">{words}</samp>{/each}
  </Details>
{/if}
