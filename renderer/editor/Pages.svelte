<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { excerpt } from '../../core/marks/excerpt';
  import { app } from '../shell/app.svelte';
  import { t } from '../shell/words';
  import Caret from './Caret.svelte';
  import type { EditorState } from './state.svelte';
  import { placeAtPoint } from './geometry';
  import Segment from './Segment.svelte';

  /** About how many characters of the text, its marks aside, a line holds. */
  const LINE = 28;
  /** View to a gathering. A shell for each leaf of a long book would slow every frame. */
  const GATHERED = 32;

  const { editor }: { editor: EditorState } = $props();
  const { leaves } = untrack(() => editor);
  const { size, leading, vertical, font } = $derived(app.preferences);
  const cursorLeaf = $derived(leaves.leafOf(editor.cursor.passage));
  const guesses = leaves.opened.leaves.map(({ units, paragraphs }) =>
    Math.ceil(units / LINE + paragraphs / 2),
  );
  const gatherings = Array.from({ length: Math.ceil(guesses.length / GATHERED) }, (_, nth) =>
    guesses.slice(nth * GATHERED, (nth + 1) * GATHERED),
  );
  /** The gatherings that have been near the screen. */
  const unfolded = new SvelteSet<number>();
  let observer = $state.raw<IntersectionObserver>();
  const watched = (shell: HTMLElement): void => observer?.observe(shell);

  /** What is far from the screen is a shell of about its size, with no text. */
  function virtualise(pages: HTMLElement): () => void {
    const made = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting, boundingClientRect: box } of entries) {
          const shell = target as HTMLElement;
          if (shell.dataset.gathering) {
            if (isIntersecting) unfolded.add(Number(shell.dataset.gathering));
            continue;
          }
          if (!isIntersecting && shell.childElementCount > 0)
            shell.style.setProperty(
              '--lines',
              String((vertical ? box.width : box.height) / (size * leading)),
            );
          leaves.see(Number(shell.dataset.leaf), isIntersecting);
        }
        void app.attempt(() => leaves.hold());
      },
      { root: pages, rootMargin: '100%' },
    );
    observer = made;
    if (document.activeElement === document.body) pages.focus({ preventScroll: true });
    return () => made.disconnect();
  }

  function point(event: MouseEvent, extending: boolean): void {
    const place =
      event.buttons === 1 &&
      event.target !== event.currentTarget &&
      placeAtPoint(leaves, event.clientX, event.clientY);
    if (place && !(extending && place.gap === editor.cursor.gap))
      void editor.act(() => editor.moveTo(place, extending), true);
  }

  function oncopy(event: ClipboardEvent): void {
    const { proof, selection } = editor;
    if (!proof || selection.from === selection.to || !document.activeElement?.matches('.pages'))
      return;
    event.clipboardData?.setData('text/plain', excerpt(proof, selection.from, selection.to));
    event.preventDefault();
  }
</script>

<svelte:document {oncopy} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={['pages', { vertical }]}
  role="application"
  aria-label={t('Text')}
  tabindex="0"
  lang={leaves.opened.language}
  style:font-size="{size}px"
  style:--line="{size * leading}px"
  style:--chosen-font={font ? JSON.stringify(font) : undefined}
  onmousedown={(event) => point(event, event.shiftKey)}
  onmousemove={(event) => point(event, true)}
  onwheel={({ currentTarget, deltaY }) => vertical && currentTarget.scrollBy(-deltaY, 0)}
  {@attach virtualise}
>
  <div class="text">
    {#each gatherings as gathered, nth (nth)}
      {const open = $derived(unfolded.has(nth) || nth === Math.floor(cursorLeaf / GATHERED))}
      <div
        class={{ shell: !open }}
        data-gathering={nth}
        style:--guess={gathered.reduce((sum, guess) => sum + guess)}
        {@attach watched}
      >
        {#each open ? gathered : [] as guess, at (at)}
          {const leaf = nth * GATHERED + at}
          {const proofs = $derived(leaves.loaded.get(leaf))}
          <!-- prettier-ignore -->
          <div class={['leaf', { shell: !proofs }]} data-leaf={leaf} style:--guess={guess} {@attach watched}
            >{#if proofs}{#each proofs.filter(({ passage }) => !passage.parent) as { index } (index)}<Segment {editor} {index} />{/each}{#if leaf === cursorLeaf}<Caret {editor} />{/if}{/if}</div>
        {/each}
      </div>
    {/each}
  </div>
</div>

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
  .leaf {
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
