<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Chunk } from '../../core/structure/chunks';
  import type { Address } from '../../core/text/address';
  import { app } from '../shell/app.svelte';
  import { t } from '../shell/words';
  import Caret from './Caret.svelte';
  import type { EditorState } from './state.svelte';
  import { caretBox } from './geometry';
  import { linesAtCursor } from './menus/at-cursor';
  import ContextMenu from './menus/ContextMenu.svelte';
  import type { Line } from './menus/lines';
  import Margin from './parallels/Margin.svelte';
  import { aimMenu, onPress } from './pointer';
  import Segment from './Segment.svelte';

  /** About how many characters of the text, its marks aside, a line holds. */
  const LINE = 28;
  /** Chunks to a group. A shell for each chunk of a long book would slow every frame. */
  const GROUPED = 32;

  const { editor }: { editor: EditorState } = $props();
  const { view } = untrack(() => editor);
  const { size, leading, vertical, font } = $derived(app.preferences);
  const cursorChunk = $derived(view.chunkOf(editor.cursor));
  const cursorGroup = $derived(Math.floor(view.indexOf(cursorChunk) / GROUPED));
  const linesIn = ({ units, paragraphs }: Chunk): number =>
    Math.ceil(units / LINE + paragraphs / 2);
  const groups = $derived(
    Array.from({ length: Math.ceil(view.chunks.length / GROUPED) }, (_, nth) =>
      view.chunks.slice(nth * GROUPED, (nth + 1) * GROUPED),
    ),
  );
  /** The groups that have been near the screen. */
  const unfolded = new SvelteSet<number>();
  let menu = $state.raw<{ at: DOMRect; lines: Line[] }>();
  let observer = $state.raw<IntersectionObserver>();

  function watched(shell: HTMLElement): () => void {
    observer?.observe(shell);
    return () => {
      observer?.unobserve(shell);
      view.see(Number(shell.dataset.chunk) as Address, false);
    };
  }

  /** What is far from the screen is a shell of about its size, with no text. */
  function virtualise(pages: HTMLElement): () => void {
    const made = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting, boundingClientRect: box } of entries) {
          const shell = target as HTMLElement;
          if (shell.dataset.group) {
            if (isIntersecting) unfolded.add(Number(shell.dataset.group));
            continue;
          }
          if (!isIntersecting && shell.childElementCount > 0)
            shell.style.setProperty(
              '--lines',
              String((vertical ? box.width : box.height) / (size * leading)),
            );
          view.see(Number(shell.dataset.chunk) as Address, isIntersecting);
        }
        void app.attempt(() => view.hold());
      },
      { root: pages, rootMargin: '100%' },
    );
    observer = made;
    if (document.activeElement === document.body) pages.focus({ preventScroll: true });
    return () => made.disconnect();
  }

  /** The keyboard asks for the menu too, and then it opens at the cursor. */
  function oncontextmenu(event: MouseEvent): void {
    event.preventDefault();
    const byPointer = event.button === 2 || event.ctrlKey;
    void editor.actAt(async () => {
      const { clientX: x, clientY: y } = event;
      if (byPointer) await aimMenu(editor, x, y);
      const caret = editor.spot && caretBox(editor.spot);
      const at = byPointer || !caret ? new DOMRect(x, y, 0, 0) : caret;
      menu = { at, lines: linesAtCursor(editor) };
    });
  }

  function oncopy(event: ClipboardEvent): void {
    if (editor.selected.length === 0 || !document.activeElement?.matches('.pages')) return;
    event.clipboardData?.setData('text/plain', editor.selectedText(true));
    event.preventDefault();
  }
</script>

<svelte:document {oncopy} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={['pages', { vertical, clean: editor.inReadingView, naming: editor.naming }]}
  role="application"
  aria-label={t('Text')}
  tabindex="0"
  lang={view.opened.language}
  style:font-size="{size}px"
  style:--line="{size * leading}px"
  style:--chosen-font={font ? JSON.stringify(font) : undefined}
  onmousedown={(event) => onPress(editor, event)}
  {oncontextmenu}
  onwheel={({ currentTarget, deltaY }) => vertical && currentTarget.scrollBy(-deltaY, 0)}
  {@attach virtualise}
>
  <div class="text">
    {#each groups as group, nth (nth)}
      {const open = $derived(unfolded.has(nth) || nth === cursorGroup)}
      <div
        class={{ shell: !open }}
        data-group={nth}
        style:--guess={group.reduce((sum, chunk) => sum + linesIn(chunk), 0)}
        {@attach watched}
      >
        {#each open ? group : [] as chunk (chunk.first)}
          {const keys = $derived(view.loaded.get(chunk.first)?.main)}
          <!-- prettier-ignore -->
          <div class={['chunk', { shell: !keys }]} data-chunk={chunk.first} style:--guess={linesIn(chunk)} {@attach watched}
            >{#if keys}{#each keys as at (at)}<Segment {editor} {at} />{/each}{#if chunk.first === cursorChunk}<Caret {editor} />{/if}{#if !editor.inReadingView}<Margin {editor} chunk={chunk.first} />{/if}{/if}</div>
        {/each}
      </div>
    {/each}
  </div>
</div>
{#if menu}{#key menu}<ContextMenu
      {editor}
      {...menu}
      onclose={() => (menu = undefined)}
    />{/key}{/if}

<style>
  .pages {
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: auto;
    outline: none;
    cursor: text;
    line-height: var(--line);
  }
  .pages :global(::selection) {
    background: none;
  }
  .clean :global(:is(.caret, .rival)) {
    visibility: hidden;
  }
  .vertical {
    writing-mode: vertical-rl;
  }
  .text {
    box-sizing: content-box;
    max-inline-size: 34em;
    margin-inline: auto;
    padding-block: 1.5em 6em;
    padding-inline: 76px;
  }
  .vertical .text {
    padding-inline-end: 28px;
  }
  .chunk {
    position: relative;
  }
  .shell {
    block-size: calc(var(--lines, var(--guess)) * var(--line));
    overflow-anchor: none;
  }
  .pages:not(:focus) :global(.caret) {
    opacity: 0.55;
  }
</style>
