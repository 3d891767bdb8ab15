<script lang="ts">
  import { STOPS, type Stop } from '../../../core/text/marks';
  import { titleOf } from '../../models/titles';
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import Choice from '../../shell/Choice.svelte';
  import { existingMarks, quoteShapes } from '../../shell/options';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { settings } = $derived(editor);

  const allow = (stop: Stop, allowed: boolean): unknown =>
    editor.configure({
      stops: STOPS.filter((one) => (one === stop ? allowed : settings.stops.includes(one))),
    });
  const setTerms = (lines: readonly string[]): unknown =>
    editor.configure({
      terms: lines
        .flatMap((line) => line.split(/[\s,，、;；]+/))
        .filter((term, at, all) => term && all.indexOf(term) === at),
    });
  const importTerms = (files: File[]): unknown =>
    app.attempt(async () =>
      setTerms([...settings.terms, await engine.readText((await uploadsOf(files))[0]!)]),
    );
</script>

<fieldset>
  <legend>{t('Stops that may be suggested')}</legend>
  <div class="row">
    {#each STOPS as stop (stop)}
      {const allowed = $derived(settings.stops.includes(stop))}
      <label class="check han" lang="zh-Hant">
        <input
          type="checkbox"
          disabled={allowed && settings.stops.length === 1}
          bind:checked={() => allowed, (wanted) => allow(stop, wanted)}
        />{stop}
      </label>
    {/each}
  </div>
</fieldset>
<Choice
  label={t('Editor’s style')}
  options={[
    ['usual', t('Usual')],
    ['plain', t('Plain: mostly ， and 。')],
    ['full', t('Full: ； and ！ used freely')],
  ] as const}
  bind:value={() => settings.editor, (chosen) => editor.configure({ editor: chosen })}
/>
<label class="check">
  <input
    type="checkbox"
    bind:checked={() => settings.names, (names) => editor.configure({ names })}
  />{t('Suggest names (專名線)')}
</label>
{#if settings.names && editor.spot?.segment.suggestion && !editor.spot.segment.suggestion.names}
  <p class="faint">{t('This book’s model suggests no names.')}</p>
{/if}
<Choice
  label={t('Quotes')}
  options={quoteShapes()}
  bind:value={() => settings.quotes, (quotes) => editor.configure({ quotes })}
/>
<label class="check">
  <input
    type="checkbox"
    bind:checked={
      () => settings.shortNotesStopped,
      (shortNotesStopped) => editor.configure({ shortNotesStopped })
    }
  />{t('Short notes take a final stop')}
</label>
<Choice
  label={t('The source’s own marks')}
  options={existingMarks()}
  bind:value={() => settings.existing, (existing) => editor.configure({ existing })}
/>
{#if settings.existing === 'keep'}
  <Choice
    label={t('Suggest more marks')}
    options={[
      ['nowhere', t('Nowhere')],
      ['bare', t('Only in unmarked passages')],
      ['everywhere', t('Between the source’s own too')],
    ] as const}
    bind:value={() => settings.additions, (additions) => editor.configure({ additions })}
  />
{/if}
{#await engine.models() then models}
  {const usable = $derived(
    models.flatMap((model) =>
      model.manifest && model.manifest.kind !== 'classifier'
        ? [[model.id, titleOf(model)] as const]
        : [],
    ),
  )}
  <Choice
    label={t('Model')}
    options={[[null, t('The default')] as const, ...usable]}
    bind:value={() => settings.model, (model) => editor.configure({ model })}
  />
{/await}
<label class="check">
  <input
    type="checkbox"
    bind:checked={() => settings.follows, (follows) => editor.configure({ follows })}
  />{t('Suggestions follow my decisions in this book')}
</label>
<label class="field">
  {t('Names and terms never to split, one to a line')}
  <textarea
    class="han"
    rows="6"
    value={settings.terms.join('\n')}
    onchange={({ currentTarget }) => setTerms([currentTarget.value])}></textarea>
</label>
<button onclick={() => pick('file', importTerms)}>{t('Import a list…')}</button>

<style>
  fieldset {
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
  }
  fieldset .check {
    gap: 0;
    font-size: 17px;
  }
  fieldset .row {
    gap: 6px;
  }
</style>
