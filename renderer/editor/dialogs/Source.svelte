<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { untrack } from 'svelte';
  import { phrase } from '../../../core/messages/phrase';
  import { ENCODINGS } from '../../../core/text/encodings';
  import { app } from '../../shell/app.svelte';
  import Choice from '../../shell/Choice.svelte';
  import Details from '../../shell/Details.svelte';
  import Dialog from '../../shell/Dialog.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { pick, uploadsOf } from '../../shell/files';
  import IconButton from '../../shell/IconButton.svelte';
  import { lineModes } from '../../shell/options';
  import { said, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';
  import Revised from './Revised.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { title, setAside } = $derived(editor.view.opened);
  const { files } = untrack(() => editor.view.opened);
  const first = files[0]!;
  const choices = [...new Set([...files.map(({ encoding }) => encoding), ...ENCODINGS])];
  const encodings = $state(files.map(({ encoding }) => encoding));
  // A file that is valid UTF-8 was not guessed at, so the choice for the book is for the others.
  const guessed = [...files.keys()].filter((at) => files[at]!.encoding !== 'UTF-8');
  const together = guessed.length > 0 ? guessed : [...files.keys()];
  let lines = $state(first.lines);
  let order = $state([...files.keys()]);
  let withEncodings = $state(false);
  let revised = $state.raw<Result<'updateSource'>>();

  async function revise(work: () => Promise<Result<'updateSource'>>): Promise<void> {
    editor.revising = true;
    const made = await editor.start(work, 'Aligning the editions');
    editor.revising = made !== undefined;
    const isPlain =
      made?.displaced.length === 0 && (made.replaced.length === 0 || files.length === 1);
    if (made && (isPlain || app.dialog !== 'source')) app.go('book', made.id);
    else revised = made;
  }

  // What was left as it was stays as each file has it.
  const readAgain = (): unknown =>
    revise(() =>
      engine.readAgain(
        editor.id,
        {
          encodings: [...encodings],
          lines: lines === first.lines ? undefined : lines,
        },
        [...order],
      ),
    );
  const swap = (at: number): unknown => order.splice(at, 2, order[at + 1]!, order[at]!);

  // However the dialog is closed, the revised book is the one to work in.
  $effect(() => () => void (revised && app.go('book', revised.id)));
</script>

{#if revised}
  <Revised {revised} />
{:else}
  <Dialog title={t('Source and encoding…')} action={t('Read again')} onsubmit={readAgain}>
    <ol class="places">
      {#each order as file, at (file)}
        {const { name, format } = files[file]!}
        <li>
          <span class="grow han">{name}</span>
          {#if withEncodings}<span class="faint">{format}</span>{/if}
          {#if order.length > 1}
            {#if withEncodings}
              <select aria-label={t('Encoding of {0}', name)} bind:value={encodings[file]}>
                {#each choices as choice (choice)}<option>{choice}</option>{/each}
              </select>
            {/if}
            <IconButton
              icon={ArrowUp}
              label={t('Move {0} up', name)}
              onclick={() => at > 0 && swap(at - 1)}
            />
            <IconButton
              icon={ArrowDown}
              label={t('Move {0} down', name)}
              onclick={() => at + 1 < order.length && swap(at)}
            />
          {/if}
        </li>
      {/each}
    </ol>
    {#if setAside}<p class="faint">{said(phrase('{0}: {1}', title, setAside))}</p>{/if}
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
    <Details summary={t('If the characters are garbled')} bind:open={withEncodings}>
      <Choice
        label={t(files.length > 1 ? 'Encoding of several files at once' : 'Encoding')}
        options={choices.map((name) => [name, name] as const)}
        bind:value={
          () => encodings[together[0]!]!,
          (chosen) => together.forEach((at) => (encodings[at] = chosen))
        }
      />
    </Details>
  </Dialog>
{/if}

<style>
  ol {
    max-height: 34vh;
    overflow: auto;
  }
  li {
    gap: 8px;
    min-height: 34px;
  }
</style>
