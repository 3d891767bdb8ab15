<script lang="ts">
  import { titleOf } from '../models/titles';
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import Choice from '../shell/Choice.svelte';
  import { t } from '../shell/words';

  let { model = $bindable() }: { model: string } = $props();
  let models = $state.raw<Result<'models'>>([]);
  const classifiers = $derived(
    models.flatMap((one) =>
      one.manifest?.kind === 'classifier' ? { ...one, manifest: one.manifest } : [],
    ),
  );

  void app.attempt(async () => {
    models = await engine.models();
    // The one last chosen may have been removed since.
    if (!classifiers.some(({ id }) => id === model)) model = classifiers[0]?.id ?? model;
  });
</script>

{#if classifiers.length > 0}
  <Choice
    label={t('Model')}
    options={classifiers.map((one) => [one.id, titleOf(one)] as const)}
    bind:value={model}
  />
{/if}
{#if classifiers.find(({ id }) => id === model)?.manifest.language === 'modern'}
  <p class="faint">
    {t('This model was trained on modern Chinese. On classical prose it is a guess.')}
  </p>
{/if}
