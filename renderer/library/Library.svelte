<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../shell/app.svelte';
  import { engine, type Result } from '../shell/engine';
  import { openAsBook, openFolderAsBook, pick } from '../shell/files';
  import Dialog from '../shell/Dialog.svelte';
  import IconButton from '../shell/IconButton.svelte';
  import Screen from '../shell/Screen.svelte';
  import { percent, t, when } from '../shell/words';

  let books = $state.raw<Result<'books'>>();
  let typed = $state('');
  let renaming = $state({ id: 0, title: '' });
  const matching = $derived(
    books?.filter(({ title }) => title.toLowerCase().includes(typed.trim().toLowerCase())) ?? [],
  );
  const removed = $derived(matching.filter(({ removedAt }) => removedAt));

  const change = (work?: () => Promise<unknown>): Promise<unknown> =>
    app.attempt(async () => (await work?.(), (books = await engine.books())));
  void change();

  async function remove(id: number, title: string): Promise<void> {
    if (await change(() => engine.removeBook(id, true)))
      app.say(t('Removed “{0}”.', title), () => change(() => engine.removeBook(id, false)));
  }

  function rename(): void {
    app.dialog = null;
    void change(() => engine.renameBook(renaming.id, renaming.title));
  }
</script>

<Screen title="Library">
  {#if app.started?.setAside}
    <div class="card row" role="alert">
      <p class="grow problem">
        {t('The library was damaged, and has been set aside as {0}.', app.started.setAside)}
      </p>
      <button onclick={() => (app.dialog = 'backups')}>{t('Restore a backup…')}</button>
    </div>
  {/if}
  <div class="row">
    <button class="primary" onclick={() => pick('files', openAsBook)}>{t('Open…')}</button>
    <button onclick={() => pick('folder', openFolderAsBook)}>
      {t('Open a folder as one book…')}
    </button>
    <button onclick={() => (app.dialog = 'paste')}>{t('Paste text…')}</button>
    <span class="grow"></span>
    {#if books?.length}<input
        type="search"
        aria-label={t('Search titles')}
        placeholder={t('Search titles')}
        bind:value={typed}
      />{/if}
  </div>

  {#if books?.every(({ removedAt }) => removedAt)}
    <div class="welcome card stack">
      <p class="han motto" lang="zh-Hant">離經辨志<mark>，</mark>敬業樂羣<mark>。</mark></p>
      <p class="faint">
        {t('Drop a text, Kanripo, TEI or Word file here. Nothing leaves this computer.')}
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
          onclick={() => ([renaming, app.dialog] = [{ id, title }, 'rename'])}
        />
        <IconButton icon={Trash} label={t('Remove')} onclick={() => remove(id, title)} />
      </li>
    {/each}
  </ul>

  {#if removed.length > 0}
    <details>
      <summary class="faint">{t('Removed books')} ({removed.length})</summary>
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
    </details>
  {/if}
</Screen>

{#if app.dialog === 'rename'}
  <Dialog title={t('Rename')} action={t('Rename')} onsubmit={rename}>
    <input
      class="han"
      aria-label={t('Title')}
      required
      pattern=".*\S.*"
      bind:value={renaming.title}
    />
  </Dialog>
{/if}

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
