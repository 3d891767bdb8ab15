<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { app } from '../../shell/app.svelte';
  import IconButton from '../../shell/IconButton.svelte';
  import { singleClick } from '../../shell/single-click';
  import { t } from '../../shell/words';
  import { focusText } from '../commands';
  import type { EditorState } from '../state.svelte';
  import Crop from './Crop.svelte';

  const { editor }: { editor: EditorState } = $props();
  const { alike, images } = $derived(editor.proofreading);
  const { shown, excepted, ticked } = $derived(alike);
</script>

{#if shown}
  {const { seen, reading, places, total } = $derived(shown)}
  {const hasMore = $derived(total > places.length)}
  <!-- A click here leaves the keyboard with the text. -->
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
  <aside
    class={{ beside: app.preferences.vertical }}
    aria-label={t('Make the same fix elsewhere')}
    onmousedown={(event) => event.preventDefault()}
    onmouseup={() => setTimeout(focusText)}
  >
    <div class="row">
      <span class="question" role="status">
        {t('{0} is doubtful here too. Is it {1}?', seen, reading)}
        {hasMore ? t('More places follow.') : ''}
      </span>
      <button disabled={ticked.length === 0 && !hasMore} onclick={singleClick(() => alike.apply())}>
        {ticked.length === 0 && hasMore
          ? t('Show the next places')
          : t('Fix {0}', ticked.length)}<kbd>Y</kbd>
      </button>
      <IconButton icon={X} label={t('Dismiss')} onclick={() => alike.dismiss()} />
    </div>
    <ul>
      {#each places as place (place.at)}
        {const { at, label } = $derived(place)}
        <li>
          <label class={{ excepted: excepted.has(at) }}>
            <input
              type="checkbox"
              bind:checked={
                () => !excepted.has(at), (on) => (on ? excepted.delete(at) : excepted.add(at))
              }
            />
            <Crop {images} {place} />
            <span class="words">
              <!-- prettier-ignore -->
              <span class="han" lang={editor.view.opened.language}>{place.before}<mark>{seen}</mark>{place.after}</span>
              <span class="faint">{label && t('Page {0}', label)}</span>
            </span>
          </label>
        </li>
      {/each}
    </ul>
  </aside>
{/if}

<style>
  aside {
    flex: none;
    padding: 6px 18px 8px;
    overflow: auto;
    border-top: 1px solid var(--rule);
    background: var(--card);
  }
  /* It begins level with the text, below any notice in the head margin. */
  .beside {
    width: 200px;
    padding: 68px 12px 8px;
    border-top: 0;
    border-right: 1px solid var(--rule);
  }
  /* The two characters in it may differ by one stroke. */
  .question {
    font-size: 16px;
  }
  .row > button {
    padding-block: 3px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(168px, 1fr));
    gap: 4px 10px;
    margin: 4px 0 0;
    padding: 0;
    list-style: none;
  }
  label {
    --side: 48px;
    display: flex;
    gap: 6px;
    align-items: center;
    cursor: pointer;
  }
  .excepted :global(.crop) {
    opacity: 0.45;
  }
  .words {
    display: flex;
    flex-direction: column;
    line-height: 1.3;
    white-space: nowrap;
  }
  .han {
    font-size: 16px;
  }
</style>
