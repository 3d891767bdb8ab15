<script lang="ts">
  import { untrack } from 'svelte';
  import { draftAdopted, draftSuspected, unitsOf } from '../../../core/editions/draft';
  import type { Verdict } from '../../../core/edits/settling';
  import { app } from '../../shell/app.svelte';
  import Choice from '../../shell/Choice.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { carryOut, remarkAt, remarking } from '../deciding';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { old, subject } = untrack(() => {
    const old = remarkAt(editor, 'emendation') ?? remarkAt(editor, 'variant');
    const parts = old ? editor.view.partsOf(old) : editor.selected;
    const { segment, gap } = editor.spot!;
    const [first = { segment, from: gap }, last = { segment, to: gap }] = [parts[0], parts.at(-1)];
    const subject = {
      base: parts
        .map(({ segment, from, to }) => segment.passage.units.slice(from, to).join(''))
        .join(''),
      before: first.segment.passage.units[first.from - 1] ?? '',
      after: last.segment.passage.units[last.to] ?? '',
      simplified: editor.view.opened.language === 'zh-Hans',
    };
    return { old, subject };
  });
  const original = subject.base;

  const was = old?.kind === 'variant' ? 'kept' : old?.silent ? 'silent' : 'changed';
  let way = $state<typeof was>(was);
  let reading = $state(old?.kind === 'emendation' ? old.reading : '');
  let collation = $state(old?.collation ?? '');
  let lemma = $state(old?.lemma ?? '');
  let drafted = '';

  function draft(): void {
    collation = drafted =
      way === 'kept'
        ? draftSuspected(subject, reading.trim())
        : draftAdopted(subject, reading.trim(), old?.readings);
  }

  /** Each press moves the place at which the two halves change over. */
  function transpose(): void {
    const [first = '', ...rest] = unitsOf(
      unitsOf(reading).length === unitsOf(original).length ? reading : original,
    );
    reading = rest.join('') + first;
    if (reading === original) reading = rest.slice(1).join('') + first + rest[0];
    if (collation === drafted) draft();
  }

  function save(): void {
    const noted = { lemma: lemma.trim() || undefined, collation: collation.trim() };
    const { readings, agreeing, long } = old ?? {};
    const verdict: Verdict =
      way === 'kept'
        ? { kind: 'variant', ...noted, readings, agreeing, long }
        : way === 'silent'
          ? {
              kind: 'emendation',
              reading: reading.trim(),
              silent: true,
              collation: '',
              lemma: undefined,
              readings,
              agreeing,
              long,
            }
          : {
              kind: 'emendation',
              reading: reading.trim(),
              silent: undefined,
              ...noted,
              readings,
              agreeing,
              long,
            };
    app.dialog = null;
    void carryOut(editor, () =>
      old && old.kind !== verdict.kind
        ? { type: 'settle', from: old.from, to: old.to, verdict }
        : remarking(editor, verdict, old),
    );
  }

  function remove(): void {
    app.dialog = null;
    void carryOut(editor, () => remarking(editor, null, old));
  }
</script>

<Dialog title={t('Emendation')} action={t('Save')} onsubmit={save}>
  <p class="han preview">
    {#if way === 'kept'}{original}
    {:else}{original && `（${original}）`}<mark>{reading && `〔${reading}〕`}</mark>{/if}&nbsp;
  </p>
  <label class="field">
    {t(way === 'kept' ? 'Suspected reading' : original ? 'Read instead' : 'Supply')}<input
      class="han"
      required={!original && way !== 'kept'}
      placeholder={way === 'kept' ? '' : original && t('Leave empty to delete')}
      bind:value={reading}
    />
  </label>
  {#if way !== 'silent'}
    <label class="field">
      {t('Collation note (校勘記)')}<textarea
        class="han"
        rows="3"
        required={way === 'kept'}
        bind:value={collation}></textarea>
    </label>
    <label class="field">
      {t('Lemma')}<input
        class="han"
        placeholder={t('The clause, as it is printed')}
        bind:value={lemma}
      />
    </label>
  {/if}
  <Choice
    label={t('The text')}
    options={[
      ['changed', t('Is changed')],
      ['silent', t('Is corrected silently')],
      ['kept', t('Stays as it is, with a note')],
    ] as const}
    bind:value={way}
  />
  <div class="row">
    {#if way !== 'silent'}
      <button type="button" disabled={!original && !reading} onclick={draft}>
        {t('Draft the note')}
      </button>
    {/if}
    {#if new Set(unitsOf(original)).size > 1}<button type="button" onclick={transpose}>
        {t('Transpose')}
      </button>{/if}
    {#if old}
      <button type="button" onclick={remove}>
        {t(old.kind === 'variant' ? 'Remove' : 'Restore the original')}
      </button>
    {/if}
  </div>
</Dialog>

<style>
  .preview {
    font-size: 22px;
    text-align: center;
  }
</style>
