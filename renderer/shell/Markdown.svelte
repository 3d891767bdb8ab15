<!--
  A model's card, or a page of the guide. Anyone may have written a card, so the tree is drawn element by
  element: HTML in it stays text, and without `links` a link leads nowhere and no image is fetched.
-->
<script lang="ts">
  import type { RootContent, Table } from 'mdast';

  interface Props {
    nodes: readonly RootContent[];
    lang: string;
    /** Only for pages that come with the app. */
    links?: { follow: (url: string) => unknown; imageOf: (url: string) => string | undefined };
  }

  const DEEPEST = 12;
  const TAGS: Partial<Record<RootContent['type'], string>> = {
    paragraph: 'p',
    blockquote: 'blockquote',
    listItem: 'li',
    emphasis: 'em',
    strong: 'strong',
    inlineCode: 'code',
    code: 'pre',
    break: 'br',
    thematicBreak: 'hr',
  };

  const { nodes, lang, links }: Props = $props();

  function tagOf(node: RootContent): string {
    // The text stands under a heading of the second level, and a card is shown without its title.
    if (node.type === 'heading') return links && node.depth > 1 ? 'h4' : 'h3';
    if (node.type === 'list') return node.ordered ? 'ol' : 'ul';
    return TAGS[node.type] ?? 'span';
  }

  function follow(event: MouseEvent, url: string): void {
    event.preventDefault();
    links?.follow(url);
  }
</script>

{#snippet table({ children: rows }: Table, depth: number)}
  <table>
    <tbody>
      {#each rows as row, nth (nth)}
        <tr>
          {#each row.children as cell, at (at)}
            <svelte:element this={nth === 0 ? 'th' : 'td'}>
              {@render drawn(cell.children, depth + 1)}
            </svelte:element>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/snippet}

{#snippet drawn(some: readonly RootContent[], depth: number)}
  {#each some as node, at (at)}
    {#if node.type === 'break' || node.type === 'thematicBreak'}
      <svelte:element this={tagOf(node)} />
    {:else if node.type === 'table'}
      {@render table(node, depth)}
    {:else if links && node.type === 'image'}
      <img src={links.imageOf(node.url)} alt={node.alt} />
    {:else if links && node.type === 'link'}
      <a href={node.url} onclick={(event) => follow(event, node.url)}>
        {@render drawn(node.children, depth + 1)}
      </a>
    {:else}
      <!-- prettier-ignore -->
      <svelte:element this={tagOf(node)}
        >{#if 'value' in node}{node.value}{:else if 'alt' in node}{node.alt}{:else if 'children' in node && depth < DEEPEST}{@render drawn(node.children, depth + 1)}{/if}{#if 'url' in node}<span class="faint url">{node.url}</span>{/if}</svelte:element
      >
    {/if}
  {/each}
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
