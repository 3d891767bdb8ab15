<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { DropdownMenu as Menu } from 'bits-ui';
  import { shownAs } from '../../shell/keys';
  import { commandNamed } from '../commands';
  import type { EditorState } from '../state.svelte';
  import Lines from './Lines.svelte';
  import type { Item, Line } from './lines';

  const { editor, lines }: { editor: EditorState; lines: readonly Line[] } = $props();
  const isMark = ({ title }: Item): boolean => title === 'Insert {0}';
</script>

{#snippet choice(item: Item, inRow: boolean)}
  {const { title, keys, run } = $derived(commandNamed(editor, item.title, item.value))}
  {const key = $derived(keys[0] && shownAs(keys[0]))}
  {#if item.checked !== undefined}
    <Menu.CheckboxItem class="item" checked={item.checked} onSelect={item.run ?? run}>
      {title}{#if item.checked}<Check size={14} />{/if}
      <span class="key" aria-hidden="true">{key}</span>
    </Menu.CheckboxItem>
  {:else if inRow}
    <Menu.Item
      class={['item', { han: isMark(item) }]}
      lang={isMark(item) ? 'zh-Hant' : undefined}
      title={key ? `${title} (${key})` : title}
      closeOnSelect={!item.repeats}
      onSelect={item.run ?? run}
    >
      {item.label}
    </Menu.Item>
  {:else}
    <Menu.Item class="item" onSelect={item.run ?? run}>
      {item.label ?? title}<span class="key" aria-hidden="true">{key}</span>
    </Menu.Item>
  {/if}
{/snippet}

{#each lines as line, nth (nth)}
  {#if line === 'rule'}
    <Menu.Separator class="rule" />
  {:else if 'row' in line}
    <Menu.Group class="across" aria-label={line.heading}>
      {#if line.heading}<span class="heading-of-row" aria-hidden="true">{line.heading}</span>{/if}
      {#each line.row as item (item)}{@render choice(item, true)}{/each}
    </Menu.Group>
  {:else if 'lines' in line}
    <Menu.Sub>
      <Menu.SubTrigger class="item">
        {line.heading}<span class="key"><ChevronRight size={14} /></span>
      </Menu.SubTrigger>
      <Menu.Portal>
        <Menu.SubContent class="menu" collisionPadding={8}>
          <Lines {editor} lines={line.lines} />
        </Menu.SubContent>
      </Menu.Portal>
    </Menu.Sub>
  {:else}
    {@render choice(line, false)}
  {/if}
{/each}
