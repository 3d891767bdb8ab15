<script lang="ts">
  import { withCorrections } from '../../core/classify/verdict';
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import { pick, save, uploadsOf } from '../shell/files';
  import Dialog from '../shell/Dialog.svelte';
  import Screen from '../shell/Screen.svelte';
  import { named, percent, t } from '../shell/words';
  import Bars from './Bars.svelte';
  import Correction from './Correction.svelte';
  import ModelChoice from './ModelChoice.svelte';
  import { confidenceOf, describe, distributionOf, labelsOf } from './summary';

  const PAGE = 100;

  let model = $state('sentiment');
  let text = $state('');
  let field = $state('');
  let result = $state.raw<Result<'classifyFile'> & { model: string }>();
  let only = $state('');
  let typed = $state('');
  let order = $state<'file' | 'label' | 'confidence'>('file');
  let listed = $state(PAGE);
  let opened = $state(0);

  const verdicts = $derived(
    result?.rows.map(({ verdict, corrections }) =>
      withCorrections(result!.manifest, verdict, corrections),
    ) ?? [],
  );
  const rows = $derived.by(() => {
    const kept = [...verdicts.keys()].filter(
      (row) =>
        verdicts[row]!.text.includes(typed) && (!only || labelsOf(verdicts[row]!).includes(only)),
    );
    if (order === 'confidence')
      return kept.sort((a, b) => confidenceOf(verdicts[a]!) - confidenceOf(verdicts[b]!));
    return order === 'label'
      ? kept.sort((a, b) => describe(verdicts[a]!).localeCompare(describe(verdicts[b]!)))
      : kept;
  });

  async function classify(files: File[]): Promise<void> {
    const chosen = model;
    const made = await app.attempt(
      async () =>
        engine.classifyFile(chosen, (await uploadsOf(files))[0]!, field.trim() || undefined),
      'Classifying',
    );
    if (made) [result, only, listed] = [{ ...made, model: chosen }, '', PAGE];
  }

  async function exportCorrections(): Promise<void> {
    const made = await app.attempt(() => engine.exportCorrections(model));
    if (made?.bytes.length) save(made);
    else if (made) app.say(t('No label has been corrected yet.'));
  }
</script>

<Screen title="Analysis">
  <div class="card stack">
    <ModelChoice bind:model />
    <textarea
      class="han"
      rows="4"
      aria-label={t('Text')}
      placeholder={t('One item to a line')}
      bind:value={text}></textarea>
    <div class="row">
      <button
        class="primary"
        disabled={!text.trim()}
        onclick={() => classify([new File([`\ufeff${text}`], 'pasted.txt')])}
      >
        {t('Classify')}
      </button>
      <button onclick={() => pick('file', classify)}>{t('Open a file…')}</button>
      <input aria-label={t('Text column')} placeholder={t('Text column')} bind:value={field} />
      <span class="grow"></span>
      <button class="quiet" onclick={exportCorrections}>{t('Export my corrections')}</button>
    </div>
  </div>

  {#if result}
    {const { manifest, scores } = $derived(result)}
    <div class="card stack">
      <div class="row">
        <h2 class="grow">{t('Items: {0}', verdicts.length)}</h2>
        {#if manifest.head === 'aspects'}<span class="faint">
            {t('Red is positive, grey neutral and blue negative.')}
          </span>{/if}
        {#if scores}<span class="faint">
            {t(
              'Against the file’s labels: accuracy {0}, macro-F1 {1}',
              scores.accuracy,
              scores.macroF1,
            )}
          </span>{/if}
      </div>
      <Bars rows={distributionOf(manifest, verdicts)} />
    </div>
    <div class="row">
      <input
        type="search"
        class="grow"
        aria-label={t('Filter')}
        placeholder={t('Filter')}
        bind:value={typed}
      />
      <select aria-label={t('Label')} bind:value={only}>
        <option value="">{t('Every label')}</option>
        {#each manifest.groups[0] ? manifest.groups : manifest.labels as label (label)}<option
            value={label}
          >
            {named(label)}
          </option>{/each}
      </select>
      <select aria-label={t('Order')} bind:value={order}>
        <option value="file">{t('In the file’s order')}</option>
        <option value="label">{t('By label')}</option>
        <option value="confidence">{t('Least certain first')}</option>
      </select>
      {#each ['csv', 'jsonl'] as const as to (to)}
        <button
          onclick={() => app.attempt(async () => save(await engine.exportVerdicts(rows, to)))}
        >
          {t('Export')}
          {to.toUpperCase()}
        </button>
      {/each}
    </div>
    <table>
      <thead>
        <tr>
          <th>#</th><th>{t('Text')}</th><th>{t('Label')}</th><th class="number">
            {t('Confidence')}
          </th>
        </tr>
      </thead>
      <tbody>
        {#each rows.slice(0, listed) as row (row)}
          {const verdict = $derived(verdicts[row]!)}
          {const corrected = $derived(Object.keys(result.rows[row]!.corrections).length > 0)}
          <tr>
            <td class="faint">{verdict.id}</td>
            <td class="han"><p>{verdict.text}</p></td>
            <td>
              {#if verdict.text.trim()}<button
                  class="quiet label"
                  title={t('Correct the label')}
                  onclick={() => ([opened, app.dialog] = [row, 'verdict'])}
                >
                  {describe(verdict) || '…'}
                </button>{/if}
            </td>
            <td class="number faint">
              {corrected ? t('corrected') : verdict.text.trim() && percent(confidenceOf(verdict))}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if rows.length > listed}<button onclick={() => (listed += 5 * PAGE)}>
        {t('Show more')}
      </button>{/if}
  {/if}
</Screen>

{#if app.dialog === 'verdict' && result}
  {const shown = $derived(result)}
  <Dialog title={t('Correct the label')} wide={shown.manifest.groups.length > 1}>
    <p class="han">{shown.rows[opened]!.item.text}</p>
    <Correction
      model={shown.model}
      manifest={shown.manifest}
      {...shown.rows[opened]!}
      oncorrect={(corrections) =>
        (result = {
          ...shown,
          rows: shown.rows.with(opened, { ...shown.rows[opened]!, corrections }),
        })}
    />
  </Dialog>
{/if}

<style>
  td p {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .label {
    max-width: 22em;
    color: var(--ink);
    text-align: start;
    text-decoration: underline dotted;
  }
</style>
