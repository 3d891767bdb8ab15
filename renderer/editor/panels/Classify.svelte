<script lang="ts">
  import { excerpt } from '../../../core/marks/excerpt';
  import Correction from '../../analysis/Correction.svelte';
  import ModelChoice from '../../analysis/ModelChoice.svelte';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const CONTEXT = 60;
  const WAIT_MS = 250;

  const { editor }: { editor: EditorState } = $props();
  let model = $state('poem');
  let result = $state.raw<Result<'classifyText'> & { model: string; item: { text: string } }>();

  const [text, before, after] = $derived.by(() => {
    const { selected, spot } = editor;
    const [first, last] = [selected[0], selected.at(-1)];
    if (!first || !last) return [spot ? excerpt(spot.segment, 0, Infinity) : '', '', ''];
    return [
      editor.selectedText(true),
      excerpt(first.segment, first.from - CONTEXT, first.from),
      excerpt(last.segment, last.to, last.to + CONTEXT),
    ];
  });

  $effect(() => {
    const asked = { model, item: { text, before, after } };
    const timer = setTimeout(
      () =>
        app.attempt(
          async () =>
            (result = { ...(await engine.classifyText(asked.model, asked.item)), ...asked }),
        ),
      WAIT_MS,
    );
    return () => clearTimeout(timer);
  });
</script>

<ModelChoice bind:model />
<p class="faint">{t('With nothing selected, the passage at the cursor is classified.')}</p>
{#if result}
  {#key result}<Correction {...result} corrections={result.corrections} />{/key}
{/if}
