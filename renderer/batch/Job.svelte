<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine } from '../shell/engine';
  import Said from '../shell/Said.svelte';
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
  const question = $derived(`overwrite ${job.id}`);

  function overwrite(): void {
    app.dialog = null;
    void app.attempt(() => engine.overwriteInBatch(job.id));
  }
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
  {#if job.problem}<div class="problem"><Said phrase={job.problem} /></div>{/if}
  {#if job.result}
    {const { files, unchanged, skipped, failures, entries, occupied } = $derived(job.result)}
    <p class="faint">
      {t(
        '{0} punctuated, {1} unchanged, {2} skipped, {3} failed',
        files - unchanged,
        unchanged,
        skipped,
        failures.length,
      )}
    </p>
    {#if job.result.setAside}<p class="faint">{said(job.result.setAside)}</p>{/if}
    {#each failures as { message }, at (at)}<div class="problem">
        <Said phrase={message} />
      </div>{/each}
    {#if occupied.length > 0}
      <div class="row">
        <button onclick={() => (app.dialog = question)}>
          {t('Replace the files that were left alone…')}
        </button>
      </div>
      {#if app.dialog === question}
        <Dialog title={t('Replace these files?')} action={t('Replace them')} onsubmit={overwrite}>
          <p>{t('They are in {0}. Any changes made to them by hand will be lost.', job.output)}</p>
          <ul>
            {#each occupied as name (name)}<li>{name}</li>{/each}
          </ul>
        </Dialog>
      {/if}
    {/if}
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
  ul {
    max-height: 40vh;
    margin: 0;
    overflow: auto;
  }
</style>
