<script lang="ts">
  import SettingsIcon from '@lucide/svelte/icons/settings';
  import type { Snippet } from 'svelte';
  import { app } from './app.svelte';
  import { t, type Message } from './words';
  import IconButton from './IconButton.svelte';
  import Notices from './Notices.svelte';

  const { title, children }: { title: Message; children: Snippet } = $props();
  const screens = {
    Library: '',
    References: 'references',
    Batch: 'batch',
    Analysis: 'analysis',
    Models: 'models',
  } as const;
</script>

<svelte:head><title>{t(title)} · Judou</title></svelte:head>

<header class="row">
  <span class="seal han" lang="zh-Hant">句讀</span>
  <nav class="row grow">
    {#each Object.entries(screens) as [name, route] (name)}
      <a href="#/{route}" aria-current={name === title ? 'page' : undefined}>
        {t(name as Message)}
      </a>
    {/each}
  </nav>
  <button class="quiet" onclick={() => (app.dialog = 'help')}>{t('Help')}</button>
  <IconButton icon={SettingsIcon} label={t('Settings')} onclick={() => (app.dialog = 'settings')} />
</header>
<main>
  <div class="stack">
    <h1>{t(title)}</h1>
    {@render children()}
  </div>
</main>
<Notices />

<style>
  header {
    gap: 20px;
    height: 48px;
    flex: none;
    padding: 0 14px 0 20px;
    border-bottom: 1px solid var(--rule);
  }
  .seal {
    color: var(--vermilion);
    font-size: 19px;
    font-weight: 700;
    letter-spacing: 0.1em;
  }
  a {
    padding: 12px 8px;
    border-bottom: 2px solid transparent;
    color: var(--faint);
    text-decoration: none;
  }
  a[aria-current] {
    border-color: var(--vermilion);
    color: var(--ink);
  }
  main {
    flex: 1;
    overflow: auto;
  }
  main > div {
    gap: 18px;
    max-width: 960px;
    margin: auto;
    padding: 32px 24px 64px;
  }
</style>
