<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import Dialog from '../shell/Dialog.svelte';
  import { t } from '../shell/words';
  import Scores from './Scores.svelte';
  import Sources from './Sources.svelte';

  const { onlearned }: { onlearned: () => unknown } = $props();
  let books = $state.raw<Result<'learnable'>>();
  let chosen = $state<number[]>([]);
  let name = $state(t('My model'));
  const total = $derived(
    books?.reduce((sum, { id, gaps }) => sum + (chosen.includes(id) ? gaps : 0), 0) ?? 0,
  );
  let result = $state.raw<Result<'learn'>>();

  const listed = app.attempt(async () => {
    books = await engine.learnable();
    chosen = books.map(({ id }) => id);
  });

  async function learn(): Promise<void> {
    await listed;
    if (chosen.length === 0) return app.complain(t('Confirm some passages in a book first.'));
    result = await app.attempt(() => engine.learn([...chosen], name), 'Learning');
    if (!result) return;
    app.preferences = result.preferences;
    onlearned();
  }
</script>

<Dialog
  title={t('Learn from my corrections')}
  action={result || app.work ? undefined : t('Learn')}
  onsubmit={() => app.work ?? result ?? learn()}
>
  {#if result}
    {const { name, against, scored, before, after } = $derived(result)}
    <p>
      {result.better
        ? t('{0} is better, and is now the default. You can go back to any earlier model.', name)
        : t('It is no better than {0}, which stays the default.', against)}
    </p>
    <Scores name={result.better ? name : t('The new model')} {against} {scored} {before} {after} />
    <Sources sources={result.sources} />
  {:else}
    <label class="field">{t('Name')}<input required bind:value={name} /></label>
    {#each books ?? [] as { id, title, gaps } (id)}
      <label class="check">
        <input type="checkbox" value={id} bind:group={chosen} /><span class="han grow">
          {title}
        </span><span class="faint">{t('{0} characters confirmed', gaps)}</span>
      </label>
    {/each}
    <p class="faint">
      {t('Only gaps that you confirmed are learned from.')}
      {#if books}{t('Characters chosen: {0}.', total)}{/if}
    </p>
  {/if}
</Dialog>
