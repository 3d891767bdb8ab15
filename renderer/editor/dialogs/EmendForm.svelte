<script lang="ts" module>
  type Way = 'kept' | 'changed' | 'silent';
  type Notes = Record<'kept' | 'changed', string | undefined>;

  /** What was typed and could not be saved, as at 定稿. It is there again at the same place. */
  let unsaved:
    { place: string; way: Way; reading: string; lemma: string; notes: Notes } | undefined;
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { draftAdopted, draftKept, draftSuspected } from '../../../core/editions/draft';
  import { suppliesLate } from '../../../core/edits/rewording';
  import type { Ruling } from '../../../core/edits/settling';
  import { spell } from '../../../core/marks/excerpt';
  import { marksAt } from '../../../core/marks/proof';
  import { withoutMarks } from '../../../core/text/typed';
  import { unitsOf } from '../../../core/text/units';
  import { app } from '../../shell/app.svelte';
  import Choice from '../../shell/Choice.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { t } from '../../shell/words';
  import { carryOut, remarking } from '../deciding';
  import { subjectOf, type Earlier } from '../emending';
  import type { EditorState } from '../state.svelte';

  interface Props {
    editor: EditorState;
    old: Earlier | undefined;
    /** Goes from supplying words at the cursor to what is beside it already, and back. */
    turn: (() => unknown) | undefined;
  }

  const { editor, old: given, turn }: Props = $props();
  const [old, subject, { segment, gap }] = untrack(
    () => [given, subjectOf(editor, given), editor.spot!] as const,
  );
  const original = subject.base;
  /** What stands at the gap, which new words may go before or after. */
  const inGap = spell(marksAt(segment, gap)) + (segment.notes.has(gap) ? '（…）' : '');
  const hasSides = !old && !original && gap > 0 && inGap !== '';

  const was = old?.kind === 'variant' ? 'kept' : old?.silent ? 'silent' : 'changed';
  const place = untrack(() => JSON.stringify([editor.id, editor.selection, old]));
  const typed = unsaved?.place === place ? unsaved : undefined;
  let way = $state<Way>(typed?.way ?? was);
  let reading = $state(typed?.reading ?? (old?.kind === 'emendation' ? old.reading : ''));
  let lemma = $state(typed?.lemma ?? old?.lemma ?? '');
  let chosenSide = $state<boolean>();
  const whole = $derived(subject.stays[0] + reading.trim() + subject.stays[1]);
  const words = $derived(withoutMarks(whole));
  const late = $derived(chosenSide ?? suppliesLate(reading.trim()));
  /** A note on a change is false of a text that stays, so each has its own. */
  const notes = $state<Notes>(
    typed?.notes ?? {
      kept: was === 'kept' ? old?.collation : undefined,
      changed: was === 'kept' ? undefined : old?.collation,
    },
  );
  const noted = $derived(way === 'kept' ? 'kept' : 'changed');

  function stockNote(): string {
    const readings = old?.readings ?? [];
    if (way !== 'kept') return draftAdopted(subject, words, readings);
    return readings.length > 0 ? draftKept(subject, readings) : draftSuspected(subject, words);
  }

  let drafted = old?.collation ? untrack(stockNote) : '';
  const draft = (): unknown => (notes[noted] = drafted = stockNote());

  /** A note that the scholar has not reworded follows the reading. */
  function retype(text: string): void {
    reading = text;
    if (drafted && notes[noted] === drafted) draft();
  }

  function choose(chosen: Way): void {
    const hadNote = Boolean(notes[noted]);
    way = chosen;
    if (way !== 'kept' && !reading && was === 'kept') reading = old?.readings?.[0]?.text ?? '';
    if (hadNote && notes[noted] === undefined) draft();
  }

  /** Each press moves the place at which the two halves change over. */
  function transpose(): void {
    const [first = '', ...rest] = unitsOf(
      unitsOf(words).length === unitsOf(original).length ? words : original,
    );
    reading = rest.join('') + first;
    if (reading === original) reading = rest.slice(1).join('') + first + rest[0];
    if ((notes[noted] ?? '') === drafted) draft();
  }

  function verdictOf(): Ruling {
    const { readings, agreeing, long } = old ?? {};
    const heard = { readings, agreeing, long };
    const note = {
      lemma: withoutMarks(lemma.trim()) || undefined,
      collation: notes[noted]?.trim() ?? '',
    };
    if (way === 'kept') return { kind: 'variant', ...note, ...heard };
    const change = {
      kind: 'emendation',
      reading: reading.trim(),
      ...(hasSides && { late }),
      ...heard,
    } as const;
    return way === 'silent'
      ? { ...change, silent: true, collation: '', lemma: undefined }
      : { ...change, silent: undefined, ...note };
  }

  function save(): void {
    const verdict = verdictOf();
    app.dialog = null;
    unsaved = { place, way, reading, lemma, notes: { ...notes } };
    void editor.act(async () => {
      const made = await editor.send(
        old && old.kind !== verdict.kind
          ? { type: 'settle', from: old.from, to: old.to, verdict, instead: old }
          : remarking(editor, verdict, old),
      );
      if (made || app.dialog === 'replace') unsaved = undefined;
      if (made) editor.anchor = null;
    });
  }

  function remove(): void {
    app.dialog = null;
    void carryOut(editor, () => remarking(editor, null, old));
  }
</script>

<Dialog title={t('Emendation')} action={t('Save')} onsubmit={save}>
  <p class="han preview">
    {#if way === 'kept'}{original}
    {:else if hasSides}
      {subject.before}{late ? inGap : ''}<mark>〔{reading}〕</mark>{late
        ? ''
        : inGap}{subject.after}
    {:else}{original && `（${original}）`}<mark>{whole && `〔${whole}〕`}</mark>{/if}&nbsp;
  </p>
  <label class="field">
    {t(way === 'kept' ? 'Suspected reading' : original ? 'Read instead' : 'Supply')}<input
      class="han"
      required={!original && way !== 'kept'}
      placeholder={way === 'kept' ? '' : original && t('Leave empty to delete')}
      bind:value={() => reading, retype}
    />
  </label>
  {#if hasSides && way !== 'kept'}
    <Choice
      label={t('The words go')}
      options={[
        [false, t('Before {0}', inGap)],
        [true, t('After {0}', inGap)],
      ] as const}
      bind:value={() => late, (side) => (chosenSide = side)}
    />
  {/if}
  {#if way !== 'silent'}
    <label class="field">
      {t('Collation note (校勘記)')}<textarea
        class="han"
        rows="3"
        required={way === 'kept'}
        bind:value={notes[noted]}></textarea>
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
    bind:value={() => way, choose}
  />
  <div class="row">
    {#if way !== 'silent'}
      <button type="button" disabled={!original && !words} onclick={draft}>
        {t('Draft the note')}
      </button>
    {/if}
    {#if new Set(unitsOf(original)).size > 1 && !subject.stays.join('')}<button
        type="button"
        onclick={transpose}
      >
        {t('Transpose')}
      </button>{/if}
    {#if old}
      <button type="button" onclick={remove}>
        {t(old.kind === 'variant' ? 'Remove' : 'Restore the original')}
      </button>
    {/if}
    {#if turn}
      <button type="button" onclick={turn}>
        {t(old ? 'Supply words here instead' : 'Open the emendation beside the cursor')}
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
