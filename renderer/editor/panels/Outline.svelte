<script lang="ts">
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import VolumeProgress from './VolumeProgress.svelte';

  /** The figures follow the keys once these have rested so long. */
  const REST_MS = 150;

  const { editor }: { editor: EditorState } = $props();
  // It is read again whenever the text is divided anew.
  const outline = $derived(editor.view.chunks && engine.outline(editor.id));
  let volumes = $state.raw<Result<'volumes'>>([]);

  $effect(() => {
    void editor.edits;
    const read = () => app.attempt(async () => (volumes = await engine.volumes(editor.id)));
    const timer = setTimeout(read, REST_MS);
    return () => clearTimeout(timer);
  });

  /** Each 卷 goes with the heading that it is called by, and has a line of its own if there is none. */
  function linesOf({ headings }: Result<'outline'>) {
    const byPlace = new Map(volumes.map((volume) => [volume.heading ?? volume.from, volume]));
    const listed = new Set(headings.map(({ address }) => address));
    const others = [...byPlace].flatMap(([address, { title }]) =>
      listed.has(address) ? [] : { text: title, level: 1, address },
    );
    return [...headings, ...others]
      .sort((a, b) => a.address - b.address)
      .map((line) => ({ ...line, volume: byPlace.get(line.address) }));
  }
</script>

<button onclick={() => (app.dialog = 'page')}>{t('Go to page…')}</button>
{#await outline then read}
  {const lines = $derived(linesOf(read))}
  {const current = $derived(lines.findLast(({ address }) => address <= editor.cursor))}
  <ul class="places">
    {#each lines as line (line.address)}
      <li
        class={{ top: line.level === 1, volume: line.volume }}
        aria-level={line.level}
        style:--level={line.level}
      >
        <button
          class="han"
          aria-current={line === current}
          onclick={() => editor.goTo(line.address)}
        >
          {line.text}
        </button>
        {#if line.volume}<VolumeProgress {editor} volume={line.volume} />{/if}
      </li>
    {/each}
  </ul>
  {#if read.headings.length === 0}<p class="faint">{t('This book has no headings.')}</p>{/if}
{/await}

<style>
  li {
    padding-left: calc((min(var(--level, 1), 5) - 1) * 1em);
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
    font-size: 15px;
  }
  li.volume {
    flex-direction: column;
    gap: 0;
    align-items: stretch;
  }
  .top {
    font-weight: 700;
  }
</style>
