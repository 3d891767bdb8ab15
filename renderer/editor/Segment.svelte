<script lang="ts">
  import { addsNothing } from '../../core/marks/house-style';
  import type { Address } from '../../core/text/address';
  import { app } from '../shell/app.svelte';
  import { t } from '../shell/words';
  import { cellsOf } from './cells';
  import { isUndrawable } from './glyphs';
  import Segment from './Segment.svelte';
  import { shadesOf } from './shades';
  import type { EditorState } from './state.svelte';

  const { editor, at }: { editor: EditorState; at: Address } = $props();
  const segment = $derived(editor.view.segments.get(at));
  const shades = $derived(segment && shadesOf(segment, editor.review.shaded, editor.review.bounds));
  const cells = $derived.by(() => {
    if (!segment || !shades) return [];
    const { view, settings, step, naming, inReadingView, showsVariants } = editor;
    return cellsOf(segment, {
      shades,
      vertical: app.preferences.vertical,
      flagged: inReadingView ? [] : view.flagged,
      quotes: settings.quotes,
      dividing: step === 'punctuation' && !inReadingView && !addsNothing(settings),
      // What is to be printed shows the names that will be.
      naming: naming || (settings.names && (step === 'handIn' || inReadingView)),
      collating: showsVariants,
      isUndrawable,
      doubtful: editor.proofreading.shaded,
    });
  });
  const kind = $derived(segment?.passage.kind);
  const { level, verse } = $derived(segment?.passage ?? { level: null, verse: false });
  const byline = $derived(kind === 'heading' && level === null);
  const unsure = $derived(shades?.kind);
  const done = $derived(
    segment &&
      segment.decisions.size - Number(segment.decisions.has(0)) === segment.passage.units.length,
  );
</script>

<!-- prettier-ignore -->
<svelte:element this={kind === 'note' ? 'small' : 'div'} class={[kind, { done, verse, byline, unsure, top: level === 1, deep: level && level > 2, continues: segment && segment.seam !== null }]} role={level ? 'heading' : undefined} aria-level={level ? level + 1 : undefined} title={unsure ? t('Is this a heading? Space keeps it as it is, and H changes it.') : undefined} data-segment={at} data-layer={kind === 'heading' ? undefined : segment?.passage.layer}
  >{#each cells as { key, text, look, from, gap, shade, note, title, code } (key)}{#if note === undefined}<span class={look || undefined} data-from={from} data-gap={gap} data-code={code} style:--shade={shade} {title}>{text}</span>{:else}<Segment {editor} at={note} />{/if}{/each}</svelte:element>
