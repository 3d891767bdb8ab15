<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../shell/app.svelte';
  import { engine, type Result } from '../../shell/engine';
  import { percent, t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const AT_ONCE = 100;
  /** The model answers many times a second, and the index need not follow so fast. */
  const FOLLOW_MS = 700;

  const { editor }: { editor: EditorState } = $props();
  let typed = $state('');
  let chosen = $state<string | null>(null);
  const most = $state({ names: AT_ONCE, places: AT_ONCE });
  let index = $state.raw<Result<'nameIndex'>>();
  let found = $state.raw<Result<'namePlaces'> & { text: string }>();
  const { tallies, suggested } = $derived(editor.view);
  let following: ReturnType<typeof setTimeout> | undefined;

  const read = (): unknown =>
    app.attempt(async () => {
      const text = chosen;
      index = await engine.nameIndex(editor.id, typed.trim(), most.names);
      if (text) found = { ...(await engine.namePlaces(editor.id, text, most.places)), text };
    });

  $effect(() => {
    void [typed, chosen, most.names, most.places];
    untrack(read);
  });
  $effect(() => {
    void [editor.edits, tallies, editor.settings];
    following ??= setTimeout(() => ((following = undefined), read()), FOLLOW_MS);
  });
  $effect(() => () => clearTimeout(following));

  const choose = (text: string): unknown =>
    ([chosen, most.places] = [chosen === text ? null : text, AT_ONCE]);
  const last = (text: string, count: number): string => Array.from(text).slice(-count).join('');
</script>

{#if !editor.settings.names}
  <button onclick={() => editor.configure({ names: true })}>{t('Suggest names (專名線)')}</button>
{/if}
<input
  type="search"
  class="han"
  aria-label={t('Find a name')}
  placeholder={t('Find a name')}
  bind:value={typed}
/>
{#if index}
  <p class="faint">
    {t('Names: {0}', index.total)}
    {#if editor.settings.names && suggested < 1}· {t('Suggesting: {0}', percent(suggested))}{/if}
  </p>
  <ul class="places names">
    {#each index.entries as { text, others, count, confirmed } (text)}
      <li>
        <button aria-expanded={text === chosen} onclick={() => choose(text)}>
          <span class="row">
            <span class="han grow">
              {text}<span class="faint">{others.map((one) => `\u3000${one}`).join('')}</span>
            </span>
            {#if confirmed > 0}<span class="faint">{t('{0} confirmed', confirmed)}</span>{/if}
            <span class="count">{count}</span>
          </span>
        </button>
      </li>
      {#if text === chosen && found?.text === text}
        {#each found.places as { from, to, text: spelling, state, page, before, after } (from)}
          <li class="place">
            <button aria-current={to === editor.cursor} onclick={() => editor.goTo(to, from)}>
              <span class="row">
                <span class="text grow" lang={editor.view.opened.language}>
                  {last(before, 5)}<span class="name starts ends {state}">{spelling}</span>{after}
                </span>
                <span class="faint">{page}</span>
              </span>
            </button>
          </li>
        {/each}
        {#if found.places.length < found.total}
          <li class="place">
            <button class="quiet" onclick={() => (most.places *= 4)}>{t('Show more')}</button>
          </li>
        {/if}
      {/if}
    {/each}
  </ul>
  {#if index.entries.length < index.total}
    <button onclick={() => (most.names *= 4)}>{t('Show more')}</button>
  {/if}
{/if}

<style>
  li {
    content-visibility: auto;
    contain-intrinsic-size: auto 35px;
  }
  li > button {
    min-width: 0;
  }
  .han,
  .text {
    font-size: 15px;
  }
  [aria-expanded='true'] .han {
    font-weight: 700;
  }
  .count {
    min-width: 2.5em;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .place {
    padding-left: 1em;
  }
  .place .text {
    overflow: hidden;
    line-height: 1.8;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .place .faint {
    font-size: 11px;
    white-space: nowrap;
  }
</style>
