<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import Dialog from '../shell/Dialog.svelte';
  import { t } from '../shell/words';

  const { onlearned }: { onlearned: () => unknown } = $props();
  let books = $state.raw<Result<'books'>>([]);
  let chosen = $state<number[]>([]);
  let name = $state(`${t('My model')} ${new Date().toISOString().slice(0, 10)}`);
  let result = $state.raw<Result<'learn'>>();

  void app.attempt(async () => {
    books = (await engine.books()).filter(({ decided, removedAt }) => decided > 0 && !removedAt);
    chosen = books.map(({ id }) => id);
  });

  async function learn(): Promise<void> {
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
    <table>
      <thead>
        <tr>
          <th>{t('On held-out passages')}</th><th class="number">{t('Break F1')}</th><th
            class="number"
          >
            {t('Mark F1')}
          </th>
        </tr>
      </thead>
      <tbody>
        {#each [['Before', result.before], ['After', result.after]] as const as [row, scores] (row)}
          <tr>
            <td>{t(row)}</td><td class="number">{scores.break.toFixed(1)}</td><td class="number">
              {scores.mark.toFixed(1)}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p>
      {t(
        result.better
          ? 'It is better, and is now the default. You can go back to any earlier model.'
          : 'It is no better, so the model in use stays.',
      )}
    </p>
  {:else}
    <label class="field">{t('Name')}<input required bind:value={name} /></label>
    {#each books as { id, title, decided } (id)}
      <label class="check">
        <input type="checkbox" value={id} bind:group={chosen} /><span class="han grow">
          {title}
        </span><span class="faint">{t('{0} decided', decided)}</span>
      </label>
    {/each}
    <p class="faint">{t('Only gaps that you confirmed are learned from.')}</p>
  {/if}
</Dialog>
