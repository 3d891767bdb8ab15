<script lang="ts">
  import type { Snippet } from 'svelte';
  import { draftThroughout } from '../../../core/editions/draft';
  import { changeIn } from '../../../core/edits/correcting';
  import type { Address } from '../../../core/text/address';
  import { withoutMarks, wordsOf } from '../../../core/text/typed';
  import { app, screenOfBook } from '../../shell/app.svelte';
  import { engine } from '../../shell/engine';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';

  interface Props {
    editor: EditorState;
    searched: string;
    ticks: { all: boolean; exceptions: readonly Address[] };
    ticked: number;
    /** The box that ticks every place. */
    places: Snippet;
  }

  const { editor, searched, ticks, ticked, places }: Props = $props();
  let reading = $derived(withoutMarks(searched.trim()));
  let noted = $state(false);
  const phrase = $derived(wordsOf(searched.trim()).units);
  const change = $derived(changeIn({ phrase, reading: wordsOf(reading.trim()).units }));
  const base = $derived(phrase.slice(change.from, change.to).join(''));
  const changes = $derived(base !== change.words);
  const simplified = $derived(editor.view.opened.language === 'zh-Hans');
  let note = $derived(
    changes ? draftThroughout({ base, before: '', after: '', simplified }, change.words) : '',
  );

  async function onsubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (!changes || ticked === 0) return;
    const chosen = { all: ticks.all, exceptions: [...ticks.exceptions] };
    const made = await editor.start(
      () => engine.correctAll(editor.id, searched, reading, noted ? note.trim() : '', chosen),
      'Correct (徑改)',
    );
    if (!made) return;
    focusText();
    const done = t('Corrected: {0}. One Undo takes them all back.', made.corrected);
    const passed = t('Passed over, since an emendation with a note is there: {0}.', made.skipped);
    app.tell(made.skipped > 0 ? `${done} ${passed}` : done, screenOfBook(editor.id));
  }
</script>

<form class="stack" {onsubmit}>
  <label class="field">{t('Read instead')}<input class="han" bind:value={reading} /></label>
  <label class="check">
    <input type="checkbox" bind:checked={noted} />{t('One note, at the first place')}
  </label>
  {#if noted}
    <textarea class="han" rows="2" aria-label={t('Collation note (校勘記)')} bind:value={note}
    ></textarea>
  {/if}
  <div class="row">
    {@render places()}
    <button class="primary" disabled={!changes || ticked === 0}>{t('Correct {0}', ticked)}</button>
  </div>
</form>
