<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { app } from '../../shell/app.svelte';
  import IconButton from '../../shell/IconButton.svelte';
  import { singleClick } from '../../shell/single-click';
  import { t } from '../../shell/words';
  import type { EditorState } from '../state.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { repeats } = $derived(editor);
  const { places, excepted, ticked, hasMore } = $derived(repeats);
  /** Of the widest place, near enough, so that they stand in columns. */
  const width = $derived(
    Math.max(
      ...places.map(
        ({ preview, page }) =>
          40 + 16 * [...preview.map(({ text }) => text).join('')].length + 8 * (page?.length ?? 0),
      ),
    ),
  );
</script>

<!-- A click here leaves the keyboard with the text. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<aside
  class={['repeats', { beside: app.preferences.vertical }]}
  aria-label={t('Make the same fix elsewhere')}
  onmousedown={(event) => event.preventDefault()}
>
  <div class="row">
    <span class="faint" role="status">
      {t('The same fix elsewhere?')}
      {hasMore ? t('More places follow.') : ''}
    </span>
    <button disabled={ticked.length === 0 && !hasMore} onclick={singleClick(() => repeats.apply())}>
      {ticked.length === 0 && hasMore
        ? t('Show the next places')
        : t('Fix {0}', ticked.length)}<kbd>Y</kbd>
    </button>
    <IconButton icon={X} label={t('Dismiss')} onclick={() => repeats.dismiss()} />
  </div>
  <ul style:--place="{width}px">
    {#each places as { address, page, preview }, nth (nth)}
      <li>
        <input
          type="checkbox"
          aria-labelledby="repeat-{nth}"
          bind:checked={
            () => !excepted.has(address),
            (on) => (on ? excepted.delete(address) : excepted.add(address))
          }
        />
        <button class="quiet" onclick={() => editor.goTo(address)}>
          <!-- prettier-ignore -->
          <span id="repeat-{nth}" class="han" lang={editor.view.opened.language}>{#each preview as { text, look }, at (at)}{#if look === 'put'}<mark>{text}</mark>{:else if look === 'taken'}<del>{text}</del>{:else}{text}{/if}{/each}</span>
          {#if page}<span class="faint">{page}</span>{/if}
        </button>
      </li>
    {/each}
  </ul>
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 4px;
    padding: 6px 18px;
    border-top: 1px solid var(--rule);
    background: var(--card);
  }
  .row {
    flex: none;
  }
  .row > button {
    padding-block: 3px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(var(--place), 100%), 1fr));
    gap: 0 14px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
  }
  li > button.quiet {
    flex: initial;
    align-items: baseline;
    padding: 0 4px;
    text-align: start;
    color: inherit;
  }
  .han {
    font-size: 16px;
  }
  mark {
    font-weight: 900;
  }
  del {
    background: linear-gradient(
        to top right,
        transparent 46%,
        var(--vermilion) 48% 52%,
        transparent 54%
      )
      center / 1em 1em no-repeat;
    color: var(--faint);
    text-decoration: none;
  }
  .beside {
    max-width: 40%;
    padding: 10px 12px;
    border-top: 0;
    border-right: 1px solid var(--rule);
  }
  .beside ul {
    grid-template-columns: auto;
  }
</style>
