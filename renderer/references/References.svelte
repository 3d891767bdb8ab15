<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../shell/app.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { takeDrops } from '../shell/files';
  import IconButton from '../shell/IconButton.svelte';
  import Said from '../shell/Said.svelte';
  import Screen from '../shell/Screen.svelte';
  import { t } from '../shell/words';
  import Indexing from './Indexing.svelte';
  import Works from './Works.svelte';

  const MOST_FAILURES = 200;

  let held = $state.raw<Result<'references'>>();
  const version = $derived(app.references.version);
  const isWorking = $derived(app.references.share !== null);
  let asked = 0;

  async function read(): Promise<void> {
    const turn = ++asked;
    const answer = await app.attempt(() => engine.references());
    if (turn === asked) held = answer ?? held;
  }
  $effect(() => (void [version, isWorking], void read()));

  const change = (work: () => Promise<unknown>): unknown => app.attempt(work).then(read);
  const add = (): unknown =>
    change(async () => {
      const folder = await engine.chooseFolder();
      if (folder) await engine.addReferenceFolder(folder);
    });

  // A window is never told where a dropped folder is.
  takeDrops(() => app.say(t('Choose the folder with “Add a folder…”.')));
</script>

<Screen title="References">
  <p>
    {t(
      'Where your text quotes another book, Judou shows the source, borrows its marks and checks its wording. What you have confirmed in the library counts already. Add folders of punctuated books for more.',
    )}
  </p>
  <div class="card stack">
    {#if held?.folders.length}
      <ul class="places" aria-label={t('Folders')}>
        {#each held.folders as folder (folder)}
          <li>
            <span class="grow path">{folder}</span>
            <IconButton
              icon={Trash}
              label={t('Remove {0}', folder)}
              onclick={() => change(() => engine.removeReferenceFolder(folder))}
            />
          </li>
        {/each}
      </ul>
    {/if}
    <div class="row">
      <button class="primary" disabled={!app.started?.desktop} onclick={add}>
        {t('Add a folder…')}
      </button>
      {#if !app.started?.desktop}<span class="faint">{t('This needs the desktop app.')}</span>{/if}
      <span class="grow"></span>
      {#if held && held.folders.length + held.works.length > 0}
        <button disabled={isWorking} onclick={() => change(() => engine.indexReferences('scan'))}>
          {t('Look for changes')}
        </button>
        <button
          disabled={isWorking}
          onclick={() => change(() => engine.indexReferences('rebuild'))}
        >
          {t('Rebuild the index')}
        </button>
      {/if}
    </div>
    <Indexing />
    {#if held?.failures.length}
      <Details summary={t('Files that could not be read ({0})', held.failures.length)}>
        {#each held.failures.slice(0, MOST_FAILURES) as { message }, nth (nth)}
          <div class="problem"><Said phrase={message} /></div>
        {/each}
      </Details>
    {/if}
  </div>
  {#if held?.works.length}<Works works={held.works} />{/if}
</Screen>

<style>
  .path {
    overflow-wrap: anywhere;
  }
</style>
