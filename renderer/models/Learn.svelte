<script lang="ts">
  import { onDestroy } from 'svelte';
  import { app } from '../shell/app.svelte';
  import { authors, nameOf } from '../shell/authors.svelte';
  import Choice from '../shell/Choice.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import Dialog from '../shell/Dialog.svelte';
  import { t } from '../shell/words';
  import Scores from './Scores.svelte';
  import Sources from './Sources.svelte';
  import { titleOfCited } from './titles';

  let books = $state.raw<Result<'learnable'>>();
  let chosen = $state<number[]>([]);
  let name = $state(t('My model'));
  const total = $derived(
    books?.reduce((sum, { id, gaps }) => sum + (chosen.includes(id) ? gaps : 0), 0) ?? 0,
  );
  let result = $state.raw<Result<'learn'>>();

  let author = $state<string | null>(null);
  const whose = $derived(author === null ? undefined : [author]);

  /** Each list follows the one before, so that the last choice stands. */
  let listed: Promise<unknown> = authors.load();
  function list(): void {
    listed = listed.then(() =>
      app.attempt(async () => {
        books = await engine.learnable(whose);
        chosen = books.map(({ id }) => id);
      }),
    );
  }
  list();

  let [isLearning, isClosed] = [false, false];

  const outcomeOf = ({ better, name, against }: Result<'learn'>): string =>
    better
      ? t(
          '“{0}” is better, and is now the default. You can go back to any earlier model.',
          titleOfCited(name),
        )
      : t('It is no better than “{0}”, which stays the default.', titleOfCited(against));

  async function learn(): Promise<void> {
    await listed;
    if (isClosed || isLearning) return;
    if (chosen.length === 0) return app.complain(t('Confirm some passages in a book first.'));
    isLearning = true;
    const learned = await app.attempt(() => engine.learn([...chosen], name, whose), 'Learning');
    isLearning = false;
    if (learned) app.preferences = learned.preferences;
    if (!isClosed) result = learned;
    // It may have been too late to stop.
    else if (learned) app.tell(outcomeOf(learned));
    else app.say(t('Learning was stopped. The default model is as it was.'));
  }

  onDestroy(() => {
    isClosed = true;
    if (isLearning) void app.attempt(() => engine.cancel());
  });
</script>

<Dialog
  title={t('Learn from my corrections')}
  action={result || app.work ? undefined : t('Learn')}
  onsubmit={() => app.work ?? result ?? learn()}
>
  {#if result}
    {const { name, against, scored, before, after } = $derived(result)}
    <p>{outcomeOf(result)}</p>
    <Sources sources={result.sources} />
    <Details>
      <Scores
        name={result.better ? titleOfCited(name) : t('The new model')}
        {against}
        {scored}
        {before}
        {after}
      />
    </Details>
  {:else}
    <label class="field">{t('Name')}<input required bind:value={name} /></label>
    {#if authors.all.length > 1}
      <Choice
        label={t('Whose corrections')}
        options={[
          [null, t('Everyone’s')] as const,
          ...authors.all.map(({ id }) => [id, nameOf(id)] as const),
        ]}
        bind:value={() => author, (id) => ((author = id), list())}
      />
    {/if}
    {#each books ?? [] as { id, title, gaps } (id)}
      <label class="check">
        <input type="checkbox" value={id} bind:group={chosen} /><span class="han grow">
          {title}
        </span><span class="faint">{t('{0} characters confirmed', gaps)}</span>
      </label>
    {/each}
    <p class="faint">
      {authors.all.length > 1
        ? t('Only confirmed gaps are learned from.')
        : t('Only gaps that you confirmed are learned from.')}
      {#if books}{t('Characters chosen: {0}.', total)}{/if}
    </p>
  {/if}
</Dialog>
