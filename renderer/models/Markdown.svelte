<!--
  A model's card. Anyone may have written it, so its tree is drawn element by element: HTML in it stays
  text, a link leads nowhere, and no image is fetched.
-->
<script lang="ts">
  import type { RootContent } from 'mdast';

  const DEEPEST = 12;
  const TAGS: Partial<Record<RootContent['type'], string>> = {
    paragraph: 'p',
    heading: 'h3',
    blockquote: 'blockquote',
    listItem: 'li',
    emphasis: 'em',
    strong: 'strong',
    inlineCode: 'code',
    code: 'pre',
    break: 'br',
    thematicBreak: 'hr',
  };

  const { nodes, lang }: { nodes: readonly RootContent[]; lang: string } = $props();
  const tagOf = (node: RootContent): string =>
    node.type === 'list' ? (node.ordered ? 'ol' : 'ul') : (TAGS[node.type] ?? 'span');
</script>

<!-- prettier-ignore -->
{#snippet drawn(some: readonly RootContent[], depth: number)}
  {#each some as node, at (at)}{#if node.type === 'break' || node.type === 'thematicBreak'}<svelte:element this={tagOf(node)} />{:else}<svelte:element this={tagOf(node)}
    >{#if 'value' in node}{node.value}{:else if 'alt' in node}{node.alt}{:else if 'children' in node && depth < DEEPEST}{@render drawn(node.children, depth + 1)}{/if}{#if 'url' in node}<span class="faint url">{node.url}</span>{/if}</svelte:element
  >{/if}{/each}
{/snippet}

<div class="stack" {lang}>{@render drawn(nodes, 0)}</div>

<style>
  div {
    gap: 8px;
    overflow-wrap: anywhere;
  }
  div :global(:is(ul, ol, blockquote, pre)) {
    margin: 0;
  }
  div :global(:is(code, pre)) {
    font-size: 0.9em;
    white-space: pre-wrap;
  }
  .url {
    margin-inline: 0.4em;
  }
</style>
