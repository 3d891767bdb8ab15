<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine } from '../shell/engine';
  import { save } from '../shell/files';
  import { named, percent, t } from '../shell/words';
  import Bars from './Bars.svelte';
  import Correction from './Correction.svelte';
  import { analysis, PAGE, type Classified } from './state.svelte';
  import { confidenceOf, distributionOf, labelsOf, partsOf } from './summary';

  const { model, manifest, items, scores }: Classified = $props();
  let opened = $state(0);

  const { verdicts } = $derived(analysis);
  const rows = $derived.by(() => {
    const { typed, only, order } = analysis;
    const kept = [...verdicts.keys()].filter(
      (row) =>
        verdicts[row]!.text.includes(typed) && (!only || labelsOf(verdicts[row]!).includes(only)),
    );
    if (order === 'file') return kept;
    if (order === 'confidence') {
      const confidences = verdicts.map(confidenceOf);
      return kept.sort((a, b) => confidences[a]! - confidences[b]!);
    }
    const names = verdicts.map((verdict) => partsOf(verdict).join(' '));
    return kept.sort((a, b) => names[a]!.localeCompare(names[b]!));
  });

  const isCorrected = (row: number): boolean => Object.keys(analysis.corrections[row]!).length > 0;

  const exportRows = (to: 'csv' | 'jsonl'): unknown =>
    app.attempt(async () =>
      save(
        await engine.exportVerdicts(
          model,
          rows.map((row) => verdicts[row]!),
          to,
        ),
      ),
    );
</script>

<div class="card stack">
  <div class="row">
    <h2>{t('Items: {0}', verdicts.length)}</h2>
    <span class="faint grow">{named(manifest.name)}</span>
    {#if manifest.head === 'aspects'}<span class="faint">
        {t('Red is positive, grey neutral and blue negative.')}
      </span>{/if}
  </div>
  <Bars rows={distributionOf(manifest, verdicts)} />
  {#if scores}
    <Details>
      <p class="faint">
        {t(
          'Against the file’s labels: accuracy {0}, macro-F1 {1}',
          scores.accuracy,
          scores.macroF1,
        )}
      </p>
    </Details>
  {/if}
</div>
<div class="row">
  <input
    type="search"
    class="grow"
    aria-label={t('Filter')}
    placeholder={t('Filter')}
    bind:value={analysis.typed}
  />
  <select aria-label={t('Label')} bind:value={analysis.only}>
    <option value="">{t('Every label')}</option>
    {#each manifest.groups[0] ? manifest.groups : manifest.labels as label (label)}<option
        value={label}
      >
        {named(label)}
      </option>{/each}
  </select>
  <select aria-label={t('Order')} bind:value={analysis.order}>
    <option value="file">{t('In the file’s order')}</option>
    <option value="label">{t('By label')}</option>
    <option value="confidence">{t('Least certain first')}</option>
  </select>
  {#each ['csv', 'jsonl'] as const as to (to)}
    <button onclick={() => exportRows(to)}>
      {t('Export')}
      {to.toUpperCase()}
    </button>
  {/each}
</div>
<table class={{ several: manifest.groups.length > 1 }}>
  <thead>
    <tr>
      <th class="id">#</th><th>{t('Text')}</th><th class="labels">{t('Label')}</th><th
        class="number confidence"
      >
        {t('Confidence')}
      </th>
    </tr>
  </thead>
  <tbody>
    {#each rows.slice(0, analysis.listed) as row (row)}
      {const verdict = $derived(verdicts[row]!)}
      <tr>
        <td class="faint id">{verdict.id}</td>
        <td class="han"><p>{verdict.text}</p></td>
        <td>
          {#if verdict.text.trim()}<button
              class="quiet label"
              title={t('Correct the label')}
              onclick={() => ([opened, app.dialog] = [row, 'verdict'])}
            >
              {#each partsOf(verdict) as part (part)}<span>{part}</span>{:else}<span>…</span>{/each}
            </button>{/if}
        </td>
        <td class="number faint">
          {isCorrected(row)
            ? t('corrected')
            : verdict.text.trim() && !verdict.tags
              ? percent(confidenceOf(verdict))
              : ''}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if rows.length > analysis.listed}<button onclick={() => (analysis.listed += 5 * PAGE)}>
    {t('Show more')}
  </button>{/if}

{#if app.dialog === 'verdict'}
  <Dialog title={t('Correct the label')} wide={manifest.groups.length > 1}>
    {#if manifest.head !== 'tokens'}<p class="han">{items[opened]!.text}</p>{/if}
    <Correction
      {manifest}
      verdict={verdicts[opened]!}
      oncorrect={(group, label) => analysis.correct(opened, group, label)}
      isCorrected={isCorrected(opened)}
      onwithdraw={() => analysis.withdraw(opened)}
    />
  </Dialog>
{/if}

<style>
  table {
    table-layout: fixed;
  }
  .id {
    width: 5em;
    overflow-wrap: anywhere;
  }
  .labels {
    width: 12em;
  }
  .several .labels {
    width: 42%;
  }
  .confidence {
    width: 7em;
  }
  td p {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .label {
    display: flex;
    flex-wrap: wrap;
    justify-content: start;
    gap: 2px 14px;
    height: auto;
    padding: 2px 0;
    color: var(--ink);
    text-align: start;
  }
  .label span {
    text-decoration: underline dotted;
    text-underline-offset: 3px;
  }
</style>
