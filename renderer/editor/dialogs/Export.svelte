<script lang="ts">
  import { untrack } from 'svelte';
  import { phrase } from '../../../core/messages/phrase';
  import { app } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { save } from '../../shell/files';
  import Choice from '../../shell/Choice.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { markSets, quoteShapes, targets } from '../../shell/options';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  let what = $state<'text' | Parameters<typeof engine.exportData>[1]>('text');
  let target = $state<Parameters<typeof engine.exportText>[1]>('same');
  const style = $state<Parameters<typeof engine.exportText>[2]>({
    marks: 'all',
    quotes: untrack(() => editor.settings.quotes),
  });
  const layout = $state<Parameters<typeof engine.exportText>[3]>({
    vertical: app.preferences.vertical,
    collation: 'footnotes',
    commentary: 'inline',
    emendations: 'shown',
    leaves: false,
    simplified: false,
    names: untrack(() => editor.settings.names),
    titleLines: false,
  });
  let suggestions = $state(true);
  // The source's own format gives the source back, unless the scholar asks otherwise.
  let throughout = $derived(target !== 'same');
  const period = $state({ since: '', until: '' });

  async function make(): Promise<void> {
    if (what === 'text') {
      const made = await engine.exportText(
        editor.id,
        target,
        { ...style, throughout },
        { ...layout },
        suggestions,
      );
      save(made);
      if (made.leftOut) app.complain(phrase('{0}: {1}', made.name, made.leftOut));
      if (made.setAside) app.say(phrase('{0}: {1}', made.name, made.setAside));
      return;
    }
    const made = await engine.exportData(editor.id, what, {
      since: period.since || undefined,
      until: period.until || undefined,
    });
    if (made.bytes.length > 0) save(made);
    else
      app.complain(
        t(
          what === 'decisions'
            ? 'Nothing has been decided yet.'
            : what === 'names'
              ? 'No name has been confirmed or rejected yet.'
              : 'No passage is wholly confirmed yet.',
        ),
      );
  }

  function onsubmit(): void {
    app.dialog = null;
    void editor.start(make, 'Suggesting marks');
  }
</script>

<Dialog title={t('Export…')} action={t('Export')} {onsubmit}>
  <Choice
    label={t('What')}
    options={[
      ['text', t('The punctuated text')],
      ['decisions', t('The log of decisions (JSONL)')],
      ['gold', t('Confirmed passages (JSONL)')],
      ['labels', t('Confirmed passages, a character to a line')],
      ['names', t('Passages with decided names (JSONL)')],
      ['book', t('The book with its decisions, for a colleague')],
    ] as const}
    bind:value={what}
  />
  {#if what === 'text'}
    <Choice
      label={t('Format')}
      options={[...targets(), ...(app.started?.desktop ? [['pdf', 'PDF'] as const] : [])]}
      bind:value={target}
    />
    <Choice
      label={t('Whose marks')}
      options={[
        [true, t('The source’s, mine and the suggested ones')],
        [false, t('The source’s and my marks only')],
      ] as const}
      bind:value={suggestions}
    />
    <Choice label={t('Marks')} options={markSets()} bind:value={style.marks} />
    <Choice label={t('Quotes')} options={quoteShapes()} bind:value={style.quotes} />
    <label class="check">
      <input type="checkbox" bind:checked={throughout} />{t(
        'The source’s own marks take this style too',
      )}
    </label>
    {#if ['docx', 'html', 'pdf'].includes(target)}
      <Choice
        label={t('Layout')}
        options={[
          [false, t('Horizontal')],
          [true, t('Vertical')],
        ] as const}
        bind:value={layout.vertical}
      />
      <Choice
        label={t('Commentary')}
        options={[
          ['inline', t('Inline, in small type')],
          ['after', t('Numbered after its paragraph')],
        ] as const}
        bind:value={layout.commentary}
      />
      <Choice
        label={t('Emendations')}
        options={[
          ['shown', t('Shown as （誤）〔正〕')],
          ['made', t('Corrected, where a note explains it')],
        ] as const}
        bind:value={layout.emendations}
      />
    {/if}
    {#if target === 'docx'}
      <Choice
        label={t('Collation note (校勘記)')}
        options={[
          ['footnotes', t('As footnotes')],
          ['endnotes', t('At the end of each 卷')],
        ] as const}
        bind:value={layout.collation}
      />
    {/if}
    {#if ['docx', 'html', 'pdf'].includes(target)}
      <label class="check">
        <input type="checkbox" bind:checked={layout.leaves} />{t(
          'Show the base edition’s leaf numbers',
        )}
      </label>
    {/if}
    {#if ['docx', 'html', 'pdf', 'tei'].includes(target)}
      {#if suggestions}
        <label class="check">
          <input type="checkbox" bind:checked={layout.names} />{t(
            'Underline suggested names too (專名線)',
          )}
        </label>
      {/if}
      <label class="check">
        <input type="checkbox" bind:checked={layout.titleLines} />{t(
          'Wavy lines (書名線) in place of 《》',
        )}
      </label>
    {/if}
    {#if target !== 'same'}
      <label class="check">
        <input type="checkbox" bind:checked={layout.simplified} />{t('In simplified script')}
      </label>
    {/if}
  {:else if what !== 'book'}
    <label class="field">{t('From')}<input type="date" bind:value={period.since} /></label>
    <label class="field">{t('Until')}<input type="date" bind:value={period.until} /></label>
  {/if}
</Dialog>
