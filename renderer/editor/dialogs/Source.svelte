<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import Choice from '../../shell/Choice.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { lineModes } from '../../shell/options';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Cited from '../panels/Cited.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { files } = untrack(() => editor.leaves.opened);
  const encodings = [files[0]!.encoding, 'UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5'].filter(
    (name, at, all) => all.indexOf(name) === at,
  );
  let encoding = $state(files[0]!.encoding);
  let lines = $state(files[0]!.lines);
  let revised = $state.raw<Result<'updateSource'>>();

  async function revise(work: () => Promise<Result<'updateSource'>>): Promise<void> {
    revised = await app.attempt(work, 'Aligning the editions');
    if (revised?.homeless.length === 0) app.go('book', revised.id);
  }

  // However the dialog is closed, the revised book is the one to work in.
  $effect(() => () => void (revised && app.go('book', revised.id)));
</script>

{#if revised}
  <Dialog
    title={t('Update source')}
    action={t('Open the revised book')}
    onsubmit={() => (app.dialog = null)}
  >
    <p>
      {t('These found no place in the new text. The old book is kept among the removed books.')}
    </p>
    <ul class="places">
      {#each revised.homeless as { annotation, ...citation }, at (at)}
        <li>
          <div class="grow">
            <Cited
              {...citation}
            />{#if annotation?.kind === 'comment'}{annotation.text}{:else if annotation?.kind === 'emendation'}〔{annotation.reading}〕{annotation.collation}{/if}
          </div>
        </li>
      {/each}
    </ul>
  </Dialog>
{:else}
  <Dialog
    title={t('Source and encoding…')}
    action={t('Read again')}
    onsubmit={() => revise(() => engine.readAgain(editor.id, { encoding, lines }))}
  >
    <p class="faint">
      {files
        .slice(0, 5)
        .map(({ name, format }) => `${name} (${format})`)
        .join(', ')}{files.length > 5 ? ' …' : ''}
    </p>
    <Choice
      label={t('Encoding')}
      options={encodings.map((name) => [name, name] as const)}
      bind:value={encoding}
    />
    <Choice label={t('Lines')} options={lineModes()} bind:value={lines} />
    <div class="field">
      {t('A revised source')}
      <button
        type="button"
        onclick={() =>
          pick('files', (chosen) =>
            revise(async () => engine.updateSource(editor.id, await uploadsOf(chosen))),
          )}
      >
        {t('Update source')}…
      </button>
    </div>
  </Dialog>
{/if}
