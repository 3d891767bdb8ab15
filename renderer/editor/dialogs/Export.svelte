<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import { askAuthorName } from '../../shell/authors.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { save } from '../../shell/files';
  import Choice from '../../shell/Choice.svelte';
  import Details from '../../shell/Details.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { markSets, quoteShapes, targets } from '../../shell/options';
  import { said, t, type Message } from '../../shell/words';
  import { exportText, type ExportChoices } from '../exporting';
  import type { EditorState } from '../state.svelte';
  import VolumeRange from './VolumeRange.svelte';

  type Data = Parameters<typeof engine.exportData>[1];

  const NOTHING_YET: Partial<Record<Data, Message>> = {
    decisions: 'Nothing has been decided yet.',
    names: 'No name has been confirmed or rejected yet.',
  };

  const { editor }: { editor: EditorState } = $props();
  let book = $state.raw<Result<'exportable'>>();
  let what = $state<'text' | Data>('text');
  let target = $state<ExportChoices['target']>('docx');
  const style = $state<ExportChoices['style']>({
    marks: 'all',
    quotes: untrack(() => editor.settings.quotes),
  });
  const layout = $state<ExportChoices['layout']>({
    vertical: app.preferences.vertical,
    collation: 'footnotes',
    commentary: 'inline',
    emendations: 'shown',
    leaves: false,
    simplified: false,
    names: untrack(() => editor.settings.names),
    titleLines: false,
    comments: false,
    nameIndex: false,
  });
  let suggestions = $state(true);
  let volumes = $state.raw<ExportChoices['volumes']>();
  // The source's own format gives the source back, unless the scholar asks otherwise.
  let throughout = $derived(target !== 'same');
  const period = $state({ since: '', until: '' });

  const hasPages = $derived(['docx', 'html', 'pdf'].includes(target));
  const hasLines = $derived(hasPages || target === 'tei');
  // The source's own format writes whole files.
  const takesRange = $derived(target !== 'same' || editor.view.opened.files.length > 1);
  const leftOut = $derived(target === 'pdf' ? null : book?.leftOut[target]);

  // The source's own format is offered first only where it would lose nothing.
  onMount(async () => {
    await editor.act(async () => (book = await engine.exportable(editor.id)));
    if (!book) app.dialog = null;
    else if (!book.leftOut.same) target = 'same';
  });

  async function exportData(data: Data): Promise<void> {
    const made = await engine.exportData(editor.id, data, {
      since: period.since || undefined,
      until: period.until || undefined,
    });
    if (made.bytes.length > 0) save(made);
    else app.complain(t(NOTHING_YET[data] ?? 'No passage is wholly confirmed yet.'));
  }

  async function onsubmit(): Promise<void> {
    const chosen = { target, style: { ...style, throughout }, layout: { ...layout }, suggestions };
    const data = what;
    if (data === 'book' && !(await askAuthorName())) return;
    app.dialog = null;
    if (data === 'text')
      void exportText(editor, { ...chosen, volumes: takesRange ? volumes : undefined });
    else void editor.start(() => exportData(data), 'Suggesting marks');
  }
</script>

{#snippet tick(
  option: 'leaves' | 'simplified' | 'names' | 'titleLines' | 'comments' | 'nameIndex',
  label: string,
)}
  <label class="check"><input type="checkbox" bind:checked={layout[option]} />{label}</label>
{/snippet}

{#if book}
  <Dialog title={t('Export')} action={t('Export')} {onsubmit}>
    <Choice
      label={t('What')}
      options={[
        ['text', t('The punctuated text')],
        ['book', t('The book with its decisions, for a colleague')],
        ['decisions', t('The record of my decisions')],
        ['gold', t('Confirmed passages, as data')],
        ['labels', t('Confirmed passages, a character to a line')],
        ['names', t('Passages with decided names, as data')],
      ] as const}
      bind:value={what}
    />
    {#if what === 'text'}
      <Choice
        label={t('Format')}
        options={[...targets(), ...(app.started?.desktop ? [['pdf', 'PDF'] as const] : [])]}
        bind:value={target}
      />
      <VolumeRange {editor} hidden={!takesRange} onchange={(chosen) => (volumes = chosen)} />
      {#if leftOut}<p class="problem" role="alert">{t('Note: {0}.', said(leftOut))}</p>{/if}
      <Choice
        label={t('Whose marks')}
        options={[
          [true, t('The source’s, mine and suggested')],
          [false, t('The source’s and my marks only')],
        ] as const}
        bind:value={suggestions}
      />
      {#if hasPages}
        <Choice
          label={t('Layout')}
          options={[
            [false, t('Horizontal')],
            [true, t('Vertical')],
          ] as const}
          bind:value={layout.vertical}
        />
      {/if}
      {#if hasPages && book.notes > 0}
        <Choice
          label={t('Emendations')}
          options={[
            ['shown', t('Shown as （誤）〔正〕')],
            ['made', t('Corrected, where a note explains it')],
          ] as const}
          bind:value={layout.emendations}
        />
      {/if}
      {#if target === 'docx' && book.notes > 0}
        <Choice
          label={t('Collation note (校勘記)')}
          options={[
            ['footnotes', t('As footnotes')],
            ['endnotes', t('At the end of each 卷')],
          ] as const}
          bind:value={layout.collation}
        />
      {/if}
      {#if target === 'docx' && (book.names > 0 || (layout.names && suggestions))}
        {@render tick('nameIndex', t('Add an index of names'))}
      {/if}
      {#if hasLines && book.comments > 0}
        {@render tick('comments', t('Include my private comments ({0})', book.comments))}
      {/if}
      <Details summary={t('More choices')}>
        <Choice label={t('Marks')} options={markSets()} bind:value={style.marks} />
        <Choice label={t('Quotes')} options={quoteShapes()} bind:value={style.quotes} />
        {#if hasPages}
          <Choice
            label={t('Commentary')}
            options={[
              ['inline', t('Inline, in small type')],
              ['after', t('Numbered after its paragraph')],
            ] as const}
            bind:value={layout.commentary}
          />
        {/if}
        <label class="check">
          <input type="checkbox" bind:checked={throughout} />{t(
            'The source’s own marks take this style too',
          )}
        </label>
        {#if hasPages}{@render tick('leaves', t('Show the base edition’s leaf numbers'))}{/if}
        {#if hasLines}
          {#if suggestions}{@render tick('names', t('Underline suggested names too (專名線)'))}{/if}
          {@render tick('titleLines', t('Wavy lines (書名線) in place of 《》'))}
        {/if}
        {#if target !== 'same'}{@render tick('simplified', t('In simplified script'))}{/if}
      </Details>
    {:else if what !== 'book'}
      <label class="field">{t('From')}<input type="date" bind:value={period.since} /></label>
      <label class="field">{t('Until')}<input type="date" bind:value={period.until} /></label>
    {/if}
    {#if book.comments > 0 && (what === 'book' || (what === 'text' && target === 'jsonl'))}
      <p class="faint">{t('This file will hold your private comments and queries too.')}</p>
    {/if}
  </Dialog>
{/if}
