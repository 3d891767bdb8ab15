<script lang="ts" module>
  /** Kept while the panel is closed. */
  let model = $state('poem');
</script>

<script lang="ts">
  import { withCorrections, type Texts } from '../../../core/classify/corrections';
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
  let result = $state.raw<Result<'classifyText'> & { model: string; item: Texts }>();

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
    let wanted = true;
    const timer = setTimeout(
      () =>
        app.attempt(async () => {
          const found = await engine.classifyText(asked.model, asked.item);
          if (wanted) result = { ...found, ...asked };
        }),
      WAIT_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });

  async function correct(group: string, label: string): Promise<void> {
    const { model, item } = result!;
    const corrections = await engine.correctLabel(model, item, group, label, []);
    if (result?.item === item) result = { ...result, corrections };
  }

  async function withdraw(): Promise<void> {
    const { model, item } = result!;
    const corrections = await engine.withdrawLabels(model, item, []);
    if (result?.item === item) result = { ...result, corrections };
  }
</script>

<ModelChoice bind:model />
<p class="faint">{t('With nothing selected, the passage at the cursor is classified.')}</p>
{#if result?.item.text.trim()}
  {const { manifest, verdict, corrections } = $derived(result)}
  <Correction
    {manifest}
    verdict={withCorrections(manifest, verdict, corrections)}
    oncorrect={correct}
    isCorrected={Object.keys(corrections).length > 0}
    onwithdraw={withdraw}
  />
{/if}
