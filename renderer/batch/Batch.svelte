<script lang="ts">
  import { app } from '../shell/app.svelte';
  import { engine } from '../shell/engine';
  import Choice from '../shell/Choice.svelte';
  import Details from '../shell/Details.svelte';
  import { takeDrops } from '../shell/files';
  import { existingMarks, lineModes, markSets, quoteShapes, targets } from '../shell/options';
  import Screen from '../shell/Screen.svelte';
  import { t } from '../shell/words';
  import Job from './Job.svelte';

  const folders = $state({ input: '', output: '' });
  let field = $state('');
  const options = $state<Parameters<typeof engine.queueBatch>[2]>({
    to: 'same',
    existing: 'keep',
    lines: 'auto',
    style: { marks: 'all', quotes: 'corner' },
    layout: { vertical: false, collation: 'footnotes' },
  });
  const { jobs, paused } = $derived(app.batches);

  const choose = (which: keyof typeof folders): unknown =>
    app.attempt(async () => (folders[which] = (await engine.chooseFolder()) ?? folders[which]));
  const queue = (): unknown =>
    app.attempt(() =>
      engine.queueBatch(folders.input, folders.output, {
        ...$state.snapshot(options),
        field: field.trim() || undefined,
      }),
    );

  // A window is never told where a dropped folder is.
  takeDrops(() => app.say(t('Choose the folder with the button beside “Folder of texts”.')));
</script>

<Screen title="Batch">
  {#if app.started?.desktop}
    <div class="card stack">
      <div class="choices">
        <div class="field">
          {t('Folder of texts')}<button onclick={() => choose('input')}>
            <span>{folders.input || t('Choose the texts…')}</span>
          </button>
        </div>
        <div class="field">
          {t('Write to')}<button onclick={() => choose('output')}>
            <span>{folders.output || t('Choose where to write…')}</span>
          </button>
        </div>
        <Choice label={t('Format')} options={targets()} bind:value={options.to} />
        <Choice label={t('Marks')} options={markSets()} bind:value={options.style.marks} />
        <Choice label={t('Quotes')} options={quoteShapes()} bind:value={options.style.quotes} />
        <Choice
          label={t('The source’s own marks')}
          options={existingMarks()}
          bind:value={options.existing}
        />
        {#if ['docx', 'html', 'tei'].includes(options.to)}
          <label class="check">
            <input type="checkbox" bind:checked={options.layout.names} />{t(
              'Suggest names (專名線)',
            )}
          </label>
          <label class="check">
            <input type="checkbox" bind:checked={options.layout.titleLines} />{t(
              'Wavy lines (書名線) in place of 《》',
            )}
          </label>
        {/if}
      </div>
      <Details summary={t('How the files are read')}>
        <div class="choices">
          <Choice label={t('Lines')} options={lineModes()} bind:value={options.lines} />
          <label class="field">
            {t('Text column')}<input placeholder={t('For CSV and JSONL')} bind:value={field} />
          </label>
        </div>
      </Details>
      <div class="row">
        <button class="primary" disabled={!folders.input || !folders.output} onclick={queue}>
          {t('Add to the queue')}
        </button>
        <button aria-pressed={paused} onclick={() => engine.pauseBatches(!paused)}>
          {t(paused ? 'Resume' : 'Pause')}
        </button>
        <span class="faint">{t('A folder that is queued again goes on where it stopped.')}</span>
      </div>
    </div>
    {#each jobs.toReversed() as job (job.id)}<Job {job} />{/each}
  {:else}
    <p>{t('This needs the desktop app.')}</p>
    <Details summary={t('On the command line')}><code>judou punctuate DIR -o DIR</code></Details>
  {/if}
</Screen>

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(360px, 1fr));
    gap: 10px 28px;
  }
  .field button {
    justify-content: start;
  }
  .field button span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
