<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine } from '../shell/engine';
  import { said, t } from '../shell/words';

  const STATES = {
    waiting: 'Waiting',
    running: 'Running',
    done: 'Done',
    cancelled: 'Cancelled',
    failed: 'Failed',
  } as const;

  const { job }: { job: (typeof app.batches.jobs)[number] } = $props();
  const review = (nth: number): unknown =>
    app.attempt(async () => app.go('book', await engine.reviewResult(job.id, nth)));
</script>

<section class="card stack job" aria-label={job.input}>
  <div class="row">
    <h2 class="grow">{job.input}</h2>
    <span class="faint">
      {t(job.state === 'running' && app.batches.paused ? 'Paused' : STATES[job.state])}
    </span>
    {#if job.state === 'waiting' || job.state === 'running'}<button
        onclick={() => engine.cancelBatch(job.id)}
      >
        {t('Cancel')}
      </button>{/if}
  </div>
  {#if job.state === 'running'}
    <div class="row">
      <progress class="grow" aria-label={t('Progress')} value={job.share}></progress>
      {#if job.secondsLeft !== null}<span class="faint">
          {t('{0} min left', Math.ceil(job.secondsLeft / 60))}
        </span>{/if}
    </div>
  {/if}
  {#if job.problem}<p class="problem">{said(job.problem)}</p>{/if}
  {#if job.result}
    {const { files, unchanged, skipped, failures, entries } = $derived(job.result)}
    <p class="faint">
      {t(
        '{0} punctuated, {1} unchanged, {2} skipped, {3} failed',
        files - unchanged,
        unchanged,
        skipped,
        failures.length,
      )}
    </p>
    {#each failures as { message }, at (at)}<p class="problem">{said(message)}</p>{/each}
    <table>
      <thead>
        <tr>
          <th>{t('File')}</th><th class="number">{t('Characters')}</th><th class="number">
            {t('Doubtful')}
          </th><td></td>
        </tr>
      </thead>
      <tbody>
        {#each entries as { file, characters, doubtful }, nth (file)}
          <tr>
            <td>{file}</td>
            <td class="number">{characters.toLocaleString()}</td>
            <td class="number">{((100 * doubtful) / (characters || 1)).toFixed(1)}%</td>
            <td class="number">
              <button class="quiet" onclick={() => review(nth)}>{t('Review')}</button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>

<style>
  h2 {
    font-size: 15px;
    overflow-wrap: anywhere;
  }
</style>
