<script lang="ts">
  import type { Proposal } from '../../../core/editions/regularise';
  import type { Standard } from '../../../core/text/forms';
  import { app } from '../../shell/app.svelte';
  import Choice from '../../shell/Choice.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { engine } from '../../shell/engine';
  import { t, type Message } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const GROUPS: Record<Proposal['why'], Message> = {
    form: 'Variant forms (異體字)',
    entity: 'Kanripo entities',
    own: 'Your own pairs',
    simplified: 'Short forms, which may be words of their own',
    earlier: 'Regularised earlier',
  };

  const { editor }: { editor: EditorState } = $props();
  /** Null until it is known which the book has. */
  let wanted = $state<Standard | null>(null);
  let shown = $state<Standard>('taiwan');
  let rows = $state<(Proposal & { chosen: boolean })[]>();
  const chosen = $derived(rows?.filter((row) => row.chosen) ?? []);

  $effect(() => {
    const asked = wanted;
    void app.attempt(async () => {
      const { standard, proposals } = await engine.regularForms(editor.id, asked);
      if (asked === wanted) [rows, shown] = [proposals, standard];
    });
  });

  function onsubmit(): void {
    if (!rows) return;
    const pairs = chosen.map(({ form, standard }) => [form, standard] as const);
    app.dialog = null;
    void editor.act(() => engine.regularise(editor.id, pairs, shown));
  }
</script>

<Dialog title={t('Regularise characters…')} action={t('Regularise')} wide {onsubmit}>
  <Choice
    label={t('Standard forms')}
    options={[
      ['taiwan', t('Taiwan (為 眾 裡)')],
      ['mainland', t('Mainland (爲 衆 裏)')],
    ] as const}
    bind:value={() => wanted ?? shown, (standard) => (wanted = standard)}
  />
  <div class="groups stack">
    {#each Object.entries(GROUPS) as [why, title] (why)}
      {const own = $derived(rows?.filter((row) => row.why === why) ?? [])}
      {#if own.length > 0}
        <label class="check">
          <input
            type="checkbox"
            checked={own.every((row) => row.chosen)}
            onchange={({ currentTarget }) =>
              own.forEach((row) => (row.chosen = currentTarget.checked))}
          />
          <b>{t(title)}</b>
        </label>
        <div class={['forms', why]}>
          {#each own as row (row.form)}
            <label class="check">
              <input type="checkbox" bind:checked={row.chosen} />
              <span class="han" lang={editor.view.opened.language}>
                {row.form}<span class="faint">→</span>{row.standard}
              </span>
              <span class="faint">{row.count}</span>
            </label>
          {/each}
        </div>
      {/if}
    {/each}
  </div>
  <p class="faint" role="status">
    {t(
      'Characters: {0}, in {1} places. The source stays as it is, and Undo takes this back.',
      chosen.length,
      chosen.reduce((sum, { count }) => sum + count, 0),
    )}
  </p>
</Dialog>

<style>
  .groups {
    max-height: 48vh;
    overflow: auto;
  }
  .forms {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
    gap: 2px 8px;
  }
  .forms.entity {
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
  }
  .han {
    font-size: 21px;
    white-space: nowrap;
  }
</style>
