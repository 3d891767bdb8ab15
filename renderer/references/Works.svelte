<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Star from '@lucide/svelte/icons/star';
  import Trash from '@lucide/svelte/icons/trash';
  import { app } from '../shell/app.svelte';
  import Dialog from '../shell/Dialog.svelte';
  import { engine, type Result } from '../shell/engine';
  import { hasWords } from '../shell/finding';
  import IconButton from '../shell/IconButton.svelte';
  import { t, type Message } from '../shell/words';

  type Work = Result<'references'>['works'][number];

  /** A library may have tens of thousands of works, so only so many more are drawn at a time. */
  const PAGE = 100;
  const FILTERS = {
    'In use': ({ choice }) => !choice.removed,
    Preferred: ({ choice }) => !choice.removed && !!choice.preferred,
    Unpunctuated: ({ choice, punctuated }) => !choice.removed && punctuated === 0,
    'Taken out': ({ choice }) => !!choice.removed,
  } as const satisfies Partial<Record<Message, (work: Work) => boolean>>;
  type Filter = keyof typeof FILTERS;

  const { works }: { works: readonly Work[] } = $props();
  let typed = $state('');
  let filter = $state<Filter>('In use');
  let most = $derived((void [typed, filter], PAGE));
  let renaming = $state<{ work: Work; name: string }>();

  const nameOf = ({ title, choice }: Work): string => choice.name ?? title;
  const matching = $derived(
    works
      .filter(FILTERS[filter])
      .filter((work) => !typed || hasWords(`${work.choice.name ?? ''} ${work.title}`, typed)),
  );
  const characters = $derived(matching.reduce((sum, work) => sum + work.characters, 0));

  const choose = ({ title, choice }: Work, change: Work['choice']): Promise<unknown> =>
    app.attempt(() => engine.chooseWork(title, { ...choice, ...change }).then(() => true));

  async function remove(work: Work): Promise<void> {
    if (await choose(work, { removed: true }))
      app.say(t('Removed “{0}”.', nameOf(work)), () => choose(work, { removed: false }));
  }

  async function rename(): Promise<void> {
    const { work, name } = $state.snapshot(renaming!);
    if (await choose(work, { name: name.trim() || undefined })) app.dialog = null;
  }
</script>

<div class="row">
  <span class="grow faint" role="status">
    {t('Works: {0}', matching.length)} · {t('{0} characters', characters)}
  </span>
  <select aria-label={t('Which works')} bind:value={filter}>
    {#each Object.keys(FILTERS) as Filter[] as name (name)}<option value={name}>
        {t(name)}
      </option>{/each}
  </select>
  <input
    type="search"
    aria-label={t('Search titles')}
    placeholder={t('Search titles')}
    bind:value={typed}
  />
</div>

<ul class="places">
  {#each matching.slice(0, most) as work (work.title)}
    {const { title, choice, punctuated } = $derived(work)}
    <li class={{ preferred: choice.preferred }}>
      <span class="grow">
        <span class="han name">{nameOf(work)}</span>
        {#if nameOf(work) !== title}<span class="faint han">{title}</span>{/if}
      </span>
      {#if punctuated === 0}<span class="faint">{t('Unpunctuated: for wording only')}</span>
      {:else if 2 * punctuated < work.characters}<span class="faint">
          {t('Partly punctuated')}
        </span>{/if}
      <span class="faint number size">{t('{0} characters', work.characters)}</span>
      {#if choice.removed}
        <button class="quiet" onclick={() => choose(work, { removed: false })}>
          {t('Put back')}
        </button>
      {:else}
        <IconButton
          icon={Star}
          label={t('Prefer as a source')}
          pressed={!!choice.preferred}
          onclick={() => choose(work, { preferred: !choice.preferred })}
        />
        <IconButton
          icon={Pencil}
          label={t('Rename')}
          onclick={() => ([renaming, app.dialog] = [{ work, name: nameOf(work) }, 'renameWork'])}
        />
        <IconButton icon={Trash} label={t('Remove')} onclick={() => remove(work)} />
      {/if}
    </li>
  {/each}
</ul>
{#if matching.length > most}
  <button class="quiet" onclick={() => (most += PAGE)}>{t('Show more')}</button>
{:else if matching.length === 0 && typed}
  <p class="faint">{t('No title has these words.')}</p>
{/if}

{#if renaming && app.dialog === 'renameWork'}
  <Dialog title={t('Rename')} action={t('Rename')} onsubmit={rename}>
    <input
      class="han"
      aria-label={t('Title')}
      maxlength="30"
      placeholder={renaming.work.title}
      bind:value={renaming.name}
    />
    <p class="faint">{t('New notes cite the work by this name.')}</p>
  </Dialog>
{/if}

<style>
  li {
    gap: 6px;
    padding: 4px;
  }
  .name {
    margin-inline-end: 8px;
    font-size: 17px;
  }
  .size {
    min-width: 11em;
    margin-inline-end: 8px;
  }
  .preferred :global([aria-pressed] svg) {
    fill: currentcolor;
  }
</style>
