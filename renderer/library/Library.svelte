<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import Unfinished from '../scans/Unfinished.svelte';
  import { app } from '../shell/app.svelte';
  import { command, commands } from '../shell/commands.svelte';
  import Details from '../shell/Details.svelte';
  import { engine, type Result } from '../shell/engine';
  import { openAsBook, openFolderAsBook, pick } from '../shell/files';
  import { hasWords } from '../shell/finding';
  import IconButton from '../shell/IconButton.svelte';
  import Screen from '../shell/Screen.svelte';
  import { percent, t, when } from '../shell/words';
  import Rename from './Rename.svelte';

  let books = $state.raw<Result<'books'>>();
  let typed = $state('');
  let search = $state<HTMLInputElement>();
  const matching = $derived(books?.filter(({ title }) => hasWords(title, typed)) ?? []);
  const removed = $derived(matching.filter(({ removedAt }) => removedAt));

  const change = (work?: () => Promise<unknown>): Promise<unknown> =>
    app.attempt(async () => (await work?.(), (books = await engine.books())));
  void change();

  async function remove(id: number, title: string): Promise<void> {
    if (await change(() => engine.removeBook(id, true)))
      app.say(t('Removed “{0}”.', title), () => change(() => engine.removeBook(id, false)));
  }

  $effect(() => {
    commands.ofScreen = () => [command('Edit', 'Search titles', 'Mod+f', () => search?.focus())];
    return () => (commands.ofScreen = () => []);
  });
</script>

<Screen title="Library">
  {#if app.started?.setAside}
    <div class="card row" role="alert">
      <div class="grow">
        <p class="problem">{t('The library was damaged, and has been set aside.')}</p>
        <Details><p class="faint">{app.started.setAside}</p></Details>
      </div>
      <button onclick={() => (app.dialog = 'backups')}>{t('Restore a backup…')}</button>
    </div>
  {/if}
  <div class="row">
    <button class="primary" onclick={() => pick('files', openAsBook)}>{t('Open…')}</button>
    <button onclick={() => pick('folder', openFolderAsBook)}>
      {t('Open a folder as one book…')}
    </button>
    <button onclick={() => app.askAbout()}>{t('Recognise a scan…')}</button>
    <button onclick={() => (app.dialog = 'paste')}>{t('Paste text…')}</button>
    <span class="grow"></span>
    {#if books?.length}<input
        type="search"
        aria-label={t('Search titles')}
        placeholder={t('Search titles')}
        bind:this={search}
        bind:value={typed}
      />{/if}
  </div>

  <Unfinished />

  {#if books?.every(({ removedAt }) => removedAt)}
    <div class="welcome card stack">
      <p class="han motto" lang="zh-Hant">離經辨志<mark>，</mark>敬業樂羣<mark>。</mark></p>
      <p class="faint">
        {t('Drop a text, Kanripo, TEI or Word file here, or a scan. Nothing leaves this computer.')}
      </p>
      <button onclick={() => app.attempt(async () => app.go('book', await engine.addSample()))}>
        {t('Try the sample')}
      </button>
    </div>
  {/if}

  <ul class="places">
    {#each matching.filter(({ removedAt }) => !removedAt) as { id, title, characters, decided, imported, openedAt } (id)}
      {const share = $derived(Math.min(decided / (characters || 1), 1))}
      <li class="book">
        <a class="grow" href="#/book/{id}">
          <span class="han">{title}</span>
          <span class="faint">
            {t('{0} characters', characters)} · {when(openedAt)}{imported
              ? ` · ${t('From a book file')}`
              : ''}
          </span>
        </a>
        <progress value={share} aria-label={t('Progress')}></progress>
        <span class="faint number share">{percent(Math.floor(100 * share) / 100)}</span>
        <IconButton
          icon={Pencil}
          label={t('Rename')}
          onclick={() => ([app.renaming, app.dialog] = [{ id, title }, 'rename'])}
        />
        <IconButton icon={Trash} label={t('Remove')} onclick={() => remove(id, title)} />
      </li>
    {/each}
  </ul>

  {#if books?.length && matching.length === 0}<p class="faint">
      {t('No title has these words.')}
    </p>{/if}

  {#if removed.length > 0}
    <Details summary={t('Removed books ({0})', removed.length)}>
      <ul class="places">
        {#each removed as { id, title, removedAt } (id)}
          <li class="book">
            <span class="grow han">{title}</span>
            <span class="faint">{when(removedAt!)}</span>
            <button class="quiet" onclick={() => change(() => engine.removeBook(id, false))}>
              {t('Put back')}
            </button>
          </li>
        {/each}
      </ul>
    </Details>
  {/if}
</Screen>

{#if app.dialog === 'rename'}<Rename onrenamed={change} />{/if}

<style>
  .welcome {
    align-items: center;
    padding: 56px 20px;
  }
  .motto {
    font-size: 30px;
    letter-spacing: 0.1em;
  }
  .book {
    gap: 10px;
    padding: 10px 4px;
  }
  a {
    display: flex;
    flex-direction: column;
    color: inherit;
    text-decoration: none;
  }
  a:hover .han {
    color: var(--vermilion);
  }
  a .han {
    font-size: 19px;
  }
  .share {
    width: 3em;
  }
</style>
