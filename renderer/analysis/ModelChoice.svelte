<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import Choice from '../shell/Choice.svelte';
  import { named, t } from '../shell/words';

  let { model = $bindable() }: { model: string } = $props();
  let models = $state.raw<Result<'models'>>([]);
  const classifiers = $derived(
    models.flatMap(({ id, manifest }) => (manifest?.kind === 'classifier' ? { id, manifest } : [])),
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
    options={classifiers.map(({ id, manifest }) => [id, named(manifest.name)] as const)}
    bind:value={model}
  />
{/if}
{#if classifiers.find(({ id }) => id === model)?.manifest.language === 'modern'}
  <p class="faint">
    {t('This model was trained on modern Chinese. On classical prose it is a guess.')}
  </p>
{/if}
