<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { cellsOf } from './cells';
  import type { EditorState } from './state.svelte';
  import Segment from './Segment.svelte';

  const { editor, index }: { editor: EditorState; index: number } = $props();
  const proof = $derived(editor.leaves.proofAt(index));
  const cells = $derived.by(() => {
    const { threshold, vertical } = app.preferences;
    const strays = editor.leaves.strays
      .filter(({ passage }) => passage === index)
      .map(({ gap }) => gap);
    return proof
      ? cellsOf(proof, { threshold, vertical, strays, quotes: editor.settings.quotes })
      : [];
  });
  const kind = $derived(proof?.passage.kind);
  const done = $derived(
    proof && proof.decisions.size - Number(proof.decisions.has(0)) === proof.passage.units.length,
  );
</script>

<!-- prettier-ignore -->
<svelte:element this={kind === 'note' ? 'small' : 'div'} class={[kind, { done, continues: proof?.passage.continues }]} role={kind === 'heading' ? 'heading' : undefined} aria-level={kind === 'heading' ? 2 : undefined} data-sheet={index}
  >{#each cells as { key, text, look, from, gap, shade, note, title } (key)}{#if note === undefined}<span class={look || undefined} data-from={from} data-gap={gap} style:--shade={shade} {title}>{text}</span>{:else}<Segment {editor} index={note} />{/if}{/each}</svelte:element>
