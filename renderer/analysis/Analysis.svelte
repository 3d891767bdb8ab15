<script lang="ts">
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import { engine } from '../shell/engine';
  import { pick, save, takeDrops } from '../shell/files';
  import Screen from '../shell/Screen.svelte';
  import { t } from '../shell/words';
  import ModelChoice from './ModelChoice.svelte';
  import Results from './Results.svelte';
  import { analysis } from './state.svelte';

  // A label may have been corrected in the editor since this screen was left.
  void app.attempt(() => analysis.readCorrections());

  takeDrops((files) => {
    if (files.length !== 1) app.say(t('Drop one file at a time.'));
    else if (app.work === null) void analysis.classify(files);
  });

  async function exportCorrections(): Promise<void> {
    const made = await app.attempt(() => engine.exportCorrections(analysis.model));
    if (made?.bytes.length) save(made);
    else if (made) app.say(t('No label has been corrected yet.'));
  }
</script>

<Screen title="Analysis">
  <div class="card stack">
    <ModelChoice bind:model={analysis.model} />
    <textarea
      class="han"
      rows="4"
      aria-label={t('Text')}
      placeholder={t('One item to a line')}
      bind:value={analysis.text}></textarea>
    <div class="row">
      <button
        class="primary"
        disabled={!analysis.text.trim() || app.work !== null}
        onclick={() => analysis.classify([new File([`\ufeff${analysis.text}`], 'pasted.txt')])}
      >
        {t('Classify')}
      </button>
      <button
        disabled={app.work !== null}
        onclick={() => pick('file', (files) => analysis.classify(files))}
      >
        {t('Open a file…')}
      </button>
      <span class="grow"></span>
      <button class="quiet" onclick={exportCorrections}>{t('Export my corrections')}</button>
    </div>
    <Details summary={t('How the files are read')}>
      <label class="field">
        {t('Text column')}<input placeholder={t('For CSV and JSONL')} bind:value={analysis.field} />
      </label>
    </Details>
  </div>

  {#if analysis.result}<Results {...analysis.result} />{/if}
</Screen>
