<script lang="ts">
  import { excerpt } from '../../../core/marks/excerpt';
  import Correction from '../../analysis/Correction.svelte';
  import ModelChoice from '../../analysis/ModelChoice.svelte';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { t } from '../../shell/words';
  import type { Desk } from '../state.svelte';

  const CONTEXT = 60;
  const WAIT_MS = 250;

  const { desk }: { desk: Desk } = $props();
  let model = $state('poem');
  let result = $state.raw<Result<'classifyText'> & { model: string; item: { text: string } }>();

  const { from, to } = $derived(
    desk.selection.from < desk.selection.to ? desk.selection : { from: 0, to: Infinity },
  );
  const between = (start: number, end: number): string =>
    desk.proof ? excerpt(desk.proof, start, end) : '';
  const [text, before, after] = $derived([
    between(from, to),
    between(from - CONTEXT, from),
    between(to, to + CONTEXT),
  ]);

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
